package org.polyad.core.normalize;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/** Recognises {@code x = x + e}, wherever in the sum the x stands. */
final class Increments {
  private Increments() {}

  static List<Stmt> recognize(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                stmt instanceof Assign assign
                    ? addend(assign.value(), assign.target())
                        .<Stmt>map(value -> new Increment(assign.target(), value, assign.span()))
                        .orElse(stmt)
                    : stmt instanceof For loop ? withSharedSums(loop) : stmt));
  }

  /** An increment that other iterations may repeat must not become a read and an assignment. */
  private static For withSharedSums(For loop) {
    Set<Variable> summed = loop.execution().vouched().summed();
    return summed.isEmpty()
        ? loop
        : loop.withBody(
            Stmts.rewrite(
                loop.body(),
                stmt ->
                    List.of(
                        stmt instanceof Increment add && summed.contains(add.target().variable())
                            ? new Increment(add.target(), add.value(), true, add.span())
                            : stmt)));
  }

  /** The rest of a sum, if it is free of the target. */
  private static Optional<Expr> addend(Expr value, Load target) {
    return rest(value, target).filter(rest -> !Exprs.contains(rest, target::equals));
  }

  private static Optional<Expr> rest(Expr value, Load target) {
    if (!(value instanceof Binary sum)
        || sum.op() != BinaryOp.ADD && sum.op() != BinaryOp.SUBTRACT) {
      return Optional.empty();
    }
    boolean adds = sum.op() == BinaryOp.ADD;
    if (sum.left().equals(target)) {
      return Optional.of(adds ? sum.right() : new Unary(UnaryOp.NEGATE, sum.right()));
    }
    if (adds && sum.right().equals(target)) {
      return Optional.of(sum.left());
    }
    // Only a lone term is split off an integer sum, whose parts could overflow in another order.
    return value.type().isReal()
        ? rest(sum.left(), target).map(left -> new Binary(sum.op(), left, sum.right()))
        : Optional.empty();
  }
}
