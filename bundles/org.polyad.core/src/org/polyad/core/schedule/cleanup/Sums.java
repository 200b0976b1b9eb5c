package org.polyad.core.schedule.cleanup;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;

/**
 * Joins neighbouring increments of one element into one statement. None of their values may read
 * that element.
 */
public final class Sums {
  private Sums() {}

  public static List<Stmt> merge(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    int start = 0;
    while (start < block.size()) {
      Optional<Load> target = term(block.get(start)).map(Increment::target);
      int end = start + 1;
      while (target.isPresent()
          && end < block.size()
          && term(block.get(end)).map(Increment::target).equals(target)) {
        end++;
      }
      List<Stmt> run = block.subList(start, end);
      // Where every term is under a test, the element may not even exist.
      if (run.size() > 1 && run.stream().anyMatch(Increment.class::isInstance)) {
        List<Increment> terms = run.stream().flatMap(stmt -> term(stmt).stream()).toList();
        result.add(
            new Increment(
                target.orElseThrow(),
                sum(terms.stream().map(Increment::value).toList()),
                terms.stream().anyMatch(Increment::atomic),
                terms.getFirst().span()));
      } else {
        run.forEach(stmt -> result.add(Stmts.mapBlocks(stmt, Sums::merge)));
      }
      start = end;
    }
    return result;
  }

  /** An increment, also one that stands alone under a test on data. */
  private static Optional<Increment> term(Stmt stmt) {
    if (stmt instanceof If branch
        && branch.whenFalse().isEmpty()
        && branch.whenTrue().size() == 1
        && branch.whenTrue().getFirst() instanceof Increment add
        && Exprs.reads(branch.condition(), variable -> !variable.isScalar())) {
      return Optional.of(
          new Increment(
              add.target(),
              new Select(branch.condition(), add.value(), Exprs.constant(0, add.target().type())),
              add.atomic(),
              add.span()));
    }
    return stmt instanceof Increment increment ? Optional.of(increment) : Optional.empty();
  }

  /** Terms with one constant weight share a multiplication. */
  private static Expr sum(List<Expr> terms) {
    Type type = terms.getFirst().type();
    if (!type.isReal()) {
      return Exprs.cast(
          type,
          terms.stream()
              .reduce((left, right) -> Exprs.binary(BinaryOp.ADD, left, right))
              .orElseThrow());
    }
    Map<Expr, Expr> byWeight = new LinkedHashMap<>();
    for (Expr term : terms) {
      if (term instanceof Binary product
          && product.op() == BinaryOp.MULTIPLY
          && product.left() instanceof RealConst) {
        byWeight.merge(product.left(), product.right(), Reals::plus);
      } else {
        byWeight.merge(Exprs.constant(1, type), term, Reals::plus);
      }
    }
    return byWeight.entrySet().stream()
        .map(entry -> Reals.times(entry.getKey(), entry.getValue()))
        .reduce(Reals::plus)
        .orElseThrow();
  }
}
