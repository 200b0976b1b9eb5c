package org.polyad.core.ranges;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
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
  private final Map<Variable, Family> loose = new HashMap<>();
  private final Function<Family, Optional<Interval>> hulls;
  private final BiFunction<Family, Interval, List<Stmt>> outside;

  /**
   * @param hulls the rows that a family uses, where they are known on entry. One test then does,
   *     and a loop that would leave the copies keeps to one thread.
   * @param outside what else to do at a row outside the copies
   */
  ThreadCopies(
      Routine routine,
      Function<Family, Optional<Interval>> hulls,
      BiFunction<Family, Interval, List<Stmt>> outside) {
    this.hulls = hulls;
    this.outside = outside;
    Family.all(routine).stream()
        .filter(family -> family.source().isDeclaredInC())
        .forEach(family -> family.members().forEach(member -> loose.put(member, family)));
  }

  /** Afterwards, an atomic increment of one of a loop's sums means the array and not its copy. */
  List<Stmt> fit(List<Stmt> body) {
    return Stmts.rewrite(
        body,
        stmt -> {
          if (!(stmt instanceof For loop
              && loop.execution() instanceof Execution.Threads threads)) {
            return List.of(stmt);
          }
          For fitted = loop;
          for (Variable sum :
              threads.sums().stream().distinct().filter(loose::containsKey).toList()) {
            fitted = fit(fitted, sum, Objects.requireNonNull(loose.get(sum)));
          }
          return List.of(fitted);
        });
  }

  private For fit(For loop, Variable array, Family family) {
    List<Expr> rows = array.knownExtents().subList(0, 1);
    Accesses accesses = new Accesses(List.of(loop));
    Optional<Interval> used =
        Box.around(accesses.to(array), accesses::isStable)
            .map(box -> box.sides().getFirst())
            .or(() -> hulls.apply(family));
    if (used.isPresent()) {
      return onThreadsIf(loop, Confinement.isInside(List.of(used.get()), rows));
    }
    return loop.withBody(
        Stmts.rewrite(
            loop.body(),
            stmt -> {
              if (!(stmt instanceof Increment add && add.target().variable().equals(array))) {
                return List.of(stmt);
              }
              Expr subscript = Sides.signed(add.target().subscripts().getFirst());
              Interval row = new Interval(subscript, subscript);
              return List.of(
                  new If(
                      Confinement.isInside(List.of(row), rows),
                      List.of(new Increment(add.target(), add.value(), add.span())),
                      Stmts.concat(
                          outside.apply(family, row),
                          List.of(new Increment(add.target(), add.value(), true, add.span()))),
                      add.span()));
            }));
  }

  /** A loop on threads that keeps to one unless a condition holds. No threshold is negative. */
  static For onThreadsIf(For loop, Expr condition) {
    Execution.Threads threads = (Execution.Threads) loop.execution();
    return Exprs.is(condition, 1)
        ? loop
        : loop.run(
            threads.withWork(
                Exprs.select(condition, threads.work(), Exprs.constant(-1, Type.DOUBLE))));
  }
}
