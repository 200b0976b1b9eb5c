package org.polyad.core.ranges;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;

/**
 * Keeps the increments of a loop on threads inside the threads' copies of a parameter, which have
 * the size that C declares for it. Any other element is shared, and added to atomically.
 *
 * <pre>
 * ub[at[e]] += v;   becomes   if (at[e] &gt;= 0 &amp;&amp; at[e] &lt; n) ub[at[e]] += v; else atomic ub[at[e]] += v;
 * </pre>
 */
public final class ThreadCopies {
  private ThreadCopies() {}

  /** Afterwards, an atomic increment of one of a loop's sums means the array and not its copy. */
  public static Routine fit(Routine routine) {
    Set<Variable> loose = new HashSet<>();
    Family.all(routine).stream()
        .filter(family -> family.source().isDeclaredInC())
        .forEach(family -> loose.addAll(family.members()));
    return routine.withBody(
        Stmts.rewrite(
            routine.procedure().body(),
            stmt -> {
              if (!(stmt instanceof For loop
                  && loop.execution() instanceof Execution.Threads threads)) {
                return List.of(stmt);
              }
              For fitted = loop;
              for (Variable sum :
                  threads.sums().stream().distinct().filter(loose::contains).toList()) {
                fitted = fit(fitted, sum);
              }
              return List.of(fitted);
            }));
  }

  private static For fit(For loop, Variable array) {
    List<Expr> rows = array.knownExtents().subList(0, 1);
    Accesses accesses = new Accesses(List.of(loop));
    Optional<Box> box = Box.around(accesses.to(array), accesses::isStable);
    if (box.isPresent()) {
      return onThreadsIf(loop, Confinement.isInside(box.get().sides().subList(0, 1), rows));
    }
    return loop.withBody(
        Stmts.rewrite(
            loop.body(),
            stmt -> {
              if (!(stmt instanceof Increment add && add.target().variable().equals(array))) {
                return List.of(stmt);
              }
              Expr row = Sides.signed(add.target().subscripts().getFirst());
              return List.of(
                  new If(
                      Confinement.isInside(List.of(new Interval(row, row)), rows),
                      List.of(new Increment(add.target(), add.value(), add.span())),
                      List.of(new Increment(add.target(), add.value(), true, add.span())),
                      add.span()));
            }));
  }

  /** A loop on threads that keeps to one unless a condition holds. No threshold is negative. */
  static For onThreadsIf(For loop, Expr condition) {
    Execution.Threads threads = (Execution.Threads) loop.execution();
    return Exprs.is(condition, 1)
        ? loop
        : loop.run(
            new Execution.Threads(
                threads.sums(),
                Exprs.select(condition, threads.work(), Exprs.constant(-1, Type.DOUBLE)),
                threads.uneven(),
                threads.vouched()));
  }
}
