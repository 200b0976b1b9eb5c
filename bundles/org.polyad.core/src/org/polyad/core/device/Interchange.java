package org.polyad.core.device;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.usage.Usage;
import org.polyad.core.verify.Reordering;
import org.polyad.core.verify.Verifier;

/**
 * Sinks a loop that is sequential, or needs copies of arrays, below the parallel loop inside it. A
 * thread then runs it for the elements that it owns, with neither launches nor barriers in between.
 *
 * <pre>
 * for k                          parallel for j
 *   parallel for j       to        for k
 *     c[j] += a[k] * b[k][j]         c[j] += a[k] * b[k][j]
 * </pre>
 */
record Interchange(Verifier verifier) {
  List<Stmt> apply(List<Stmt> body) {
    return Stmts.rewrite(body, stmt -> List.of(stmt instanceof For loop ? sink(loop) : stmt));
  }

  private For sink(For outer) {
    if (Loops.isParallel(outer) && Loops.sums(outer).stream().allMatch(Variable::isScalar)) {
      return outer;
    }
    Optional<For> inner =
        Loops.soleLoop(outer.body()).filter(loop -> Loops.isParallel(loop) && mayLead(loop, outer));
    if (inner.isEmpty()) {
      return outer;
    }
    Reordering.NewLoops exchange = exchange(outer, inner.get());
    For leading = (For) exchange.after().getFirst();
    return verifier.accepts("interchange", List.of(exchange))
        ? leading.withBody(List.of(sink((For) leading.body().getFirst())))
        : outer;
  }

  /** Each iteration of the inner loop first repeats the scalar work that prepared for that loop. */
  static Reordering.NewLoops exchange(For outer, For inner) {
    List<Stmt> body = Loops.replace(outer.body(), inner, inner.body());
    For sunk = outer.withBody(body).run(Execution.IN_ORDER);
    // What was vouched for its iterations does not hold of larger ones.
    For leading = inner.run(inner.execution().vouching(Vouched.NOTHING));
    return new Reordering.NewLoops(
        List.of(),
        List.of(sunk.withBody(List.of(leading.withBody(body)))),
        List.of(leading.withBody(List.of(sunk))));
  }

  /** Whether the inner loop's iterations stay independent over all iterations of the outer one. */
  private static boolean mayLead(For inner, For outer) {
    Set<Variable> changing = Stmts.changing(List.of(outer));
    List<Variable> sums = Loops.sums(inner);
    List<Load> accesses = Usage.accesses(List.of(outer));
    return List.of(inner.first(), inner.last()).stream()
            .allMatch(
                bound -> Integers.isHarmless(bound) && !Exprs.reads(bound, changing::contains))
        && Loops.outputs(List.of(outer)).stream()
            .allMatch(
                output ->
                    output.isScalar()
                        ? sums.contains(output)
                        : isOwned(
                            accesses.stream()
                                .filter(access -> access.variable().equals(output))
                                .toList(),
                            inner.counter(),
                            changing));
  }

  /**
   * Whether some subscript is the same in all accesses to an array, and tells the counter's values
   * apart.
   */
  private static boolean isOwned(List<Load> accesses, Variable counter, Set<Variable> changing) {
    Expr value = Exprs.load(counter);
    return IntStream.range(0, accesses.getFirst().variable().rank())
        .mapToObj(
            dimension ->
                accesses.stream()
                    .map(access -> Linear.of(access.subscripts().get(dimension)))
                    .distinct()
                    .toList())
        .anyMatch(
            forms ->
                forms.size() == 1
                    && forms.getFirst().terms().containsKey(value)
                    && forms.getFirst().without(value).terms().keySet().stream()
                        .noneMatch(atom -> Exprs.reads(atom, changing::contains)));
  }
}
