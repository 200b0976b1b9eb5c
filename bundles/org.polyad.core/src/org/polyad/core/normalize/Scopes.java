package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.model.Solver;
import org.polyad.core.usage.Lifetimes;

/**
 * Moves each local to the loop body that holds its values, where each iteration then has a copy of
 * its own.
 */
final class Scopes {
  private Scopes() {}

  /**
   * A local of a branch would be out of reach in the reverse sweep. Arrays move only out of all
   * loops, where that costs one allocation.
   */
  static List<Stmt> liftOutOfBranches(List<Stmt> block) {
    Set<Variable> changing = Stmts.changing(block);
    return lift(
        block,
        array ->
            array.knownExtents().stream()
                .allMatch(
                    extent ->
                        Integers.isHarmless(extent) && !Exprs.reads(extent, changing::contains)));
  }

  private static List<Stmt> lift(List<Stmt> block, Predicate<Variable> movableArrays) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Stmt rest =
          Stmts.mapBlocks(
              stmt,
              inner -> {
                if (!(stmt instanceof If)) {
                  return lift(inner, array -> false);
                }
                List<Stmt> staying = new ArrayList<>();
                lift(inner, movableArrays)
                    .forEach(
                        child ->
                            (child instanceof Declare declare
                                        && (declare.variable().isScalar()
                                            || movableArrays.test(declare.variable()))
                                    ? result
                                    : staying)
                                .add(child));
                return staying;
              });
      result.add(rest);
    }
    return result;
  }

  /** Declares variables again within loops; {@link Freshen} then tells the declarations apart. */
  static List<Stmt> privatize(Procedure procedure, Solver solver) {
    Flow liveness =
        Flow.backward(
            procedure.body(),
            new Variables(procedure.outputs()),
            (stmt, live) -> {
              live.removeReplacedBy(stmt);
              Stmts.readBy(stmt).forEach(live::add);
              if (stmt instanceof Increment increment) {
                live.add(increment.target().variable());
              }
            });
    Accesses accesses = new Accesses(procedure.body());
    Dataflow dataflow = new Dataflow(solver, accesses);
    Map<Stmt, List<Variable>> privates = new IdentityHashMap<>();
    for (Variable variable : accesses.writtenVariables()) {
      Collection<Stmt> loops = List.of();
      if (variable.isScalar() && !procedure.outputs().contains(variable)) {
        loops =
            accesses.writesTo(variable).stream()
                .flatMap(
                    write -> write.site().loops().stream().skip(accesses.privateDepth(variable)))
                .map(Frame::owner)
                .filter(loop -> !liveness.holdsAround(loop, variable))
                .toList();
      } else if (variable.rank() > 0 && accesses.declaration(variable).isPresent()) {
        loops =
            Stream.concat(
                    dataflow.loopsWithPrivate(variable).stream(), refilling(variable, accesses))
                .filter(loop -> isScratch(variable, loop))
                .toList();
      }
      loops.forEach(loop -> privates.computeIfAbsent(loop, key -> new ArrayList<>()).add(variable));
    }
    return declare(procedure.body(), privates);
  }

  /**
   * The loops that hold all uses of an array and start by filling it, whatever its other
   * subscripts.
   */
  private static Stream<Stmt> refilling(Variable array, Accesses accesses) {
    Site first = accesses.to(array).getFirst().site();
    return first.loops().stream()
        .limit(first.sharedLoops(accesses.to(array).getLast().site()))
        .skip(accesses.privateDepth(array))
        .map(Frame::owner)
        .filter(
            loop ->
                !Stmts.readBy(loop).contains(array)
                    && Lifetimes.isOverwritten(array, Stmts.blocks(loop).getFirst()));
  }

  /**
   * An array whose iterations use different elements needs no copies, and each would cost the
   * zeroing of the whole.
   */
  private static boolean isScratch(Variable array, Stmt loop) {
    return !(loop instanceof For counted)
        || new Accesses(counted.body())
            .writesTo(array).stream()
                .noneMatch(write -> Exprs.reads(write.load(), counted.counter()::equals));
  }

  private static List<Stmt> declare(List<Stmt> block, Map<Stmt, List<Variable>> privates) {
    return block.stream()
        .map(
            stmt ->
                Stmts.mapBlocks(
                    stmt,
                    inner ->
                        Stmts.concat(
                            privates.getOrDefault(stmt, List.of()).stream()
                                .distinct()
                                .map(variable -> new Declare(variable, stmt.span()))
                                .toList(),
                            declare(inner, privates))))
        .toList();
  }
}
