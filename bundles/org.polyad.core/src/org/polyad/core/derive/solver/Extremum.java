package org.polyad.core.derive.solver;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;

/**
 * A choice between an element as it is and a better candidate, as in {@code u = fmin(u, next)} or
 * {@code if (next < u) u = next}.
 *
 * @param least whether the smaller one wins
 */
record Extremum(Load kept, boolean least) {
  /** Those that a statement surely makes. */
  static List<Extremum> in(Stmt stmt) {
    return switch (stmt) {
      case Assign assign -> in(assign.value()).toList();
      case If branch
          when branch.whenTrue().size() == 1
              && branch.whenFalse().size() == 1
              && branch.whenTrue().getFirst() instanceof Assign one
              && branch.whenFalse().getFirst() instanceof Assign other
              && one.target().equals(other.target()) ->
          either(branch.condition(), one.value(), other.value()).toList();
      case If branch ->
          branch.whenTrue().stream()
              .flatMap(
                  inner ->
                      inner instanceof Assign assign
                          ? between(assign.value(), assign.target(), branch.condition()).stream()
                          : Stream.empty())
              .toList();
      default -> List.of();
    };
  }

  private static Stream<Extremum> in(Expr value) {
    if (value instanceof Select choice) {
      return either(choice.condition(), choice.whenTrue(), choice.whenFalse());
    }
    if (!(value instanceof Call call)) {
      return Stream.empty();
    }
    return switch (call.function()) {
      case FMIN, FMINIMUM -> among(call, true);
      case FMAX, FMAXIMUM -> among(call, false);
      default -> Stream.empty();
    };
  }

  private static Stream<Extremum> either(Expr test, Expr whenTrue, Expr whenFalse) {
    return Stream.of(
            between(whenTrue, whenFalse, test), between(whenFalse, whenTrue, Integers.not(test)))
        .flatMap(Optional::stream);
  }

  private static Stream<Extremum> among(Call call, boolean least) {
    return call.arguments().stream()
        .flatMap(one -> one instanceof Load kept ? Stream.of(new Extremum(kept, least)) : in(one));
  }

  /**
   * @param wins whether the candidate is taken
   */
  private static Optional<Extremum> between(Expr candidate, Expr other, Expr wins) {
    Expr test = wins instanceof Expr.Unary not ? not.operand() : wins;
    if (!(other instanceof Load kept
        && kept.type().isReal()
        && test instanceof Binary order
        && order.op().isComparison()
        && order.op() != BinaryOp.EQUAL
        && order.op() != BinaryOp.NOT_EQUAL
        && Exprs.children(order).containsAll(List.of(candidate, other)))) {
      return Optional.empty();
    }
    boolean less = order.op() == BinaryOp.LESS || order.op() == BinaryOp.LESS_EQUAL;
    return Optional.of(new Extremum(kept, less ^ order.left().equals(kept) ^ !test.equals(wins)));
  }
}
