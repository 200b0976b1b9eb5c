package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.tidy.Freshen;

/**
 * Writes out loops over a few components, such as three coordinates, and gives each component of a
 * small local array a scalar. The loop around them is then innermost, and can have vector lanes.
 */
public final class ShortLoops {
  /** More would give isl a long stencil to gather, where a product does better. */
  private static final int MOST_STATEMENTS = 100;

  /** The limit where local arrays turn into scalars, as in a finite element. */
  private static final int MOST_WITH_ARRAYS = 600;

  private ShortLoops() {}

  public static List<Stmt> writeOut(List<Stmt> block) {
    return block.stream()
        .map(
            stmt ->
                stmt instanceof For loop && gains(loop)
                    ? withoutInnerLoops(loop)
                    : Stmts.mapBlocks(stmt, ShortLoops::writeOut))
        .toList();
  }

  /** A perfect nest is left to {@code Products}, and a user's word on a loop is about its text. */
  private static boolean gains(For loop) {
    return loop.body().size() > 1
        && loop.execution() instanceof Execution.InOrder
        && !Work.hasFewIterations(loop)
        && !Work.isInnermost(loop)
        && Work.depth(loop.body()) == 0
        && Stmts.all(loop.body()).stream()
            .noneMatch(
                stmt ->
                    stmt instanceof While
                        || stmt instanceof Invoke
                        || stmt instanceof Push
                        || stmt instanceof Pop
                        || stmt instanceof Declare declare
                            && !declare.variable().knownExtents().stream()
                                .allMatch(IntConst.class::isInstance))
        && size(loop.body())
            <= (Stmts.declared(loop.body()).stream().allMatch(Variable::isScalar)
                ? MOST_STATEMENTS
                : MOST_WITH_ARRAYS);
  }

  private static long trips(For loop) {
    return Math.max(0, ((IntConst) Integers.trips(loop)).value());
  }

  private static long size(List<Stmt> block) {
    long size = 0;
    for (Stmt stmt : block) {
      long inner = Stmts.blocks(stmt).stream().mapToLong(ShortLoops::size).sum();
      size += stmt instanceof For loop ? trips(loop) * inner : 1 + inner;
    }
    return Math.min(size, MOST_WITH_ARRAYS + 1L);
  }

  private static For withoutInnerLoops(For loop) {
    List<Stmt> body =
        Stmts.rewrite(
            loop.body(), stmt -> stmt instanceof For inner ? iterations(inner) : List.of(stmt));
    return loop.withBody(Declarations.tidy(inScalars(Freshen.apply(body, List.of()))));
  }

  /** The iterations of a loop that has few, one after the other. */
  public static List<Stmt> iterations(For loop) {
    return LongStream.range(0, trips(loop))
        .mapToObj(
            at ->
                Counters.substitute(
                    loop.body(),
                    Map.of(loop.counter(), Integers.plus(loop.first(), at * loop.step()))))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Stmt> inScalars(List<Stmt> body) {
    Accesses accesses = new Accesses(body);
    Map<Load, Variable> scalars = new LinkedHashMap<>();
    for (Variable array : Stmts.declared(body)) {
      List<Load> elements = accesses.to(array).stream().map(Access::load).distinct().toList();
      // A flat table may be reached as one long row, so that two lists of subscripts mean one
      // element.
      if (array.rank() > 0
          && (array.rank() == 1 || array.layout() == Variable.Layout.NESTED)
          && elements.stream()
              .flatMap(load -> load.subscripts().stream())
              .allMatch(ShortLoops::isPlain)) {
        elements.forEach(
            load -> scalars.put(load, Variable.scalar(name(load), load.type(), array.span())));
      }
    }
    Map<Variable, List<Stmt>> declarations = new HashMap<>();
    scalars.forEach(
        (load, scalar) ->
            declarations
                .computeIfAbsent(load.variable(), key -> new ArrayList<>())
                .add(new Declare(scalar, load.span())));
    return Stmts.rewrite(
        Stmts.mapLoads(
            body, load -> scalars.containsKey(load) ? Exprs.load(scalars.get(load)) : load),
        stmt ->
            stmt instanceof Declare declare
                ? declarations.getOrDefault(declare.variable(), List.of(stmt))
                : List.of(stmt));
  }

  /** Equal subscripts must be equal trees. */
  private static boolean isPlain(Expr subscript) {
    return subscript instanceof IntConst whole && whole.type() == Type.INT && whole.value() >= 0;
  }

  private static String name(Load element) {
    return element.subscripts().stream()
        .map(subscript -> "_" + ((IntConst) subscript).value())
        .collect(Collectors.joining("", element.variable().name(), ""));
  }
}
