package org.polyad.core.lower.loops;

import java.util.Optional;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;

/** How far a loop moves its variable in each iteration. */
public record Stride(boolean up, Expr amount) {
  /** Of a statement such as {@code i += k} or {@code i = i - k}, in the type of its target. */
  public static Optional<Stride> of(Stmt stmt) {
    return switch (stmt) {
      case Stmt.Increment add -> Optional.of(new Stride(true, add.value()));
      case Stmt.Assign assign
          when assign.value() instanceof Expr.Binary sum
              && sum.left().equals(assign.target())
              && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT) ->
          Optional.of(new Stride(sum.op() == BinaryOp.ADD, sum.right()));
      default -> Optional.empty();
    };
  }
}
