package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * A sum that is not zero has had a term. So an update that a sum's test guards touches its element
 * only under the conditions of those terms, which is where the check for races should see it.
 *
 * <pre>
 * real s                             real s
 * for j: if k == i: s += e     as    for j: if k == i: { s += e; a[k] += s }
 * if s != 0: a[k] += s
 * </pre>
 *
 * The result touches at least the elements that the code does, but is not meant to be run.
 */
final class SumOrigins {
  private SumOrigins() {}

  static List<Stmt> trace(List<Stmt> block) {
    List<Stmt> done = new ArrayList<>();
    for (Stmt stmt : block) {
      Optional<Increment> update = guardedUpdate(stmt);
      int start = update.map(found -> start(found, done)).orElse(-1);
      if (start < 0) {
        done.add(Stmts.mapBlocks(stmt, SumOrigins::trace));
      } else {
        List<Stmt> summing = done.subList(start, done.size());
        List<Stmt> traced = withUpdates(summing, update.orElseThrow());
        summing.clear();
        done.addAll(traced);
      }
    }
    return done;
  }

  private static Optional<Increment> guardedUpdate(Stmt stmt) {
    return stmt instanceof If test
            && test.whenFalse().isEmpty()
            && test.whenTrue().size() == 1
            && test.whenTrue().getFirst() instanceof Increment update
            && update.value() instanceof Load sum
            && sum.variable().isScalar()
            && test.condition().equals(Exprs.cast(Type.BOOL, sum))
        ? Optional.of(update)
        : Optional.empty();
  }

  private static Variable sum(Increment update) {
    return ((Load) update.value()).variable();
  }

  /** Where the sum is declared, if since then it is only added to and the element stays; or -1. */
  private static int start(Increment update, List<Stmt> before) {
    int at = before.size() - 1;
    while (at >= 0
        && !(before.get(at) instanceof Declare(Variable local, Span span)
            && local.equals(sum(update)))) {
      at--;
    }
    if (at < 0) {
      return at;
    }
    List<Stmt> since = before.subList(at, before.size());
    Set<Variable> changing = Stmts.changing(since);
    boolean onlyAdded =
        Stmts.all(since).stream()
            .filter(stmt -> Stmts.targets(stmt).contains(Exprs.load(sum(update))))
            .allMatch(Increment.class::isInstance);
    return onlyAdded
            && update.target().subscripts().stream()
                .noneMatch(subscript -> Exprs.reads(subscript, changing::contains))
        ? at
        : -1;
  }

  private static List<Stmt> withUpdates(List<Stmt> summing, Increment update) {
    return Stmts.rewrite(
        summing,
        stmt ->
            stmt instanceof Increment term && term.target().variable().equals(sum(update))
                ? List.of(
                    term,
                    new Increment(update.target(), update.value(), update.atomic(), update.span()))
                : List.of(stmt));
  }
}
