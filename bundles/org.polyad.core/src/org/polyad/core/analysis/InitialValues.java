package org.polyad.core.analysis;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.Normalizer;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;

/**
 * Tells scratch from state among variables that keep their values between calls.
 *
 * <pre>
 * t = x * x; y = t + 1;      t is written before it is read
 * calls += 1;                nothing depends on calls
 * s = s * x; y = s;          s is needed
 * </pre>
 */
public final class InitialValues {
  private InitialValues() {}

  /**
   * Those candidates whose values on entry may reach an output, a check or a call.
   *
   * @param saved all that the body uses without declaring them, apart from its parameters and
   *     globals. Those that are no candidates are outputs.
   */
  public static Set<Variable> needed(
      Procedure procedure, Collection<Variable> candidates, Collection<Variable> saved) {
    Procedure normal =
        Normalizer.normalize(
            procedure.withMore(
                saved.stream().<Global>map(one -> new Global.Extern(one, false)).toList()),
            new Solver(0));
    Set<Variable> outputs = normal.outputs();
    candidates.forEach(outputs::remove);
    List<Stmt> live = DeadCode.remove(normal.body(), outputs);
    // An assignment on entry stays only if the value that it stands for may be read.
    List<Stmt> entry = candidates.stream().map(InitialValues::assignment).toList();
    List<Stmt> probed = DeadCode.remove(Stmts.concat(entry, live), outputs);
    Set<Variable> needed =
        new HashSet<>(Stmts.written(entry.stream().filter(probed::contains).toList()));
    Solver solver = new Solver(Request.DEFAULT_BUDGET, Normalizer.assumptions(procedure));
    needed.removeIf(variable -> !variable.isScalar() && readsOnlyOwnValues(live, variable, solver));
    handedOut(live).stream().filter(candidates::contains).forEach(needed::add);
    return needed;
  }

  private static Stmt assignment(Variable variable) {
    return new Assign(
        Exprs.load(variable, Collections.nCopies(variable.rank(), Integers.ZERO)),
        Exprs.constant(0, variable.type()),
        Span.NONE);
  }

  /** Within a loop or a branch that isl cannot follow, it may still follow each block. */
  private static boolean readsOnlyOwnValues(List<Stmt> block, Variable array, Solver solver) {
    Accesses accesses = new Accesses(block);
    return accesses.to(array).stream().noneMatch(Access::reads)
        || new Dataflow(solver, accesses).readsOnlyOwnValues(array)
        || block.stream()
            .allMatch(
                stmt ->
                    accesses.of(stmt).stream()
                            .noneMatch(access -> access.variable().equals(array) && access.reads())
                        && Stmts.blocks(stmt).stream()
                            .allMatch(inner -> readsOnlyOwnValues(inner, array, solver)));
  }

  /** A function without a body may keep an address, and read there after the call has ended. */
  private static Set<Variable> handedOut(List<Stmt> body) {
    return Stmts.all(body).stream()
        .filter(stmt -> stmt instanceof Invoke call && call.callee().touchesGlobals())
        .flatMap(call -> Stmts.addresses((Invoke) call).stream())
        .map(address -> address.start().variable())
        .collect(Collectors.toSet());
  }
}
