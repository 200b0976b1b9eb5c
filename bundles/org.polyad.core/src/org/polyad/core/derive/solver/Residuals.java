package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Finds the values whose signs some tests ask for. */
final class Residuals {
  private Residuals() {}

  /**
   * Lists of candidates, the likeliest first: what the tests compare; its factors, since a product
   * with the residual at one end only sets the sign; and what the code in front has compared to
   * make a sign for them.
   */
  static List<List<Expr>> behind(List<Expr> tests, List<Stmt> before) {
    List<Expr> compared = tests.stream().flatMap(Residuals::compared).distinct().toList();
    Influence influence = Influence.of(before);
    Set<Variable> sources = new HashSet<>();
    tests.forEach(test -> sources.addAll(influence.sources(test)));
    List<Expr> inner = new ArrayList<>(tests);
    addOperands(before, sources, inner);
    return List.of(
        compared,
        compared.stream().flatMap(Residuals::factors).distinct().toList(),
        inner.stream().flatMap(Residuals::anywhere).distinct().toList());
  }

  /** Not those in loops, whose counters are gone by the time of the test. */
  private static void addOperands(List<Stmt> block, Set<Variable> sources, List<Expr> found) {
    for (Stmt stmt : block) {
      if ((stmt instanceof If || stmt instanceof Assign)
          && !Collections.disjoint(Stmts.written(List.of(stmt)), sources)) {
        found.addAll(Stmts.operands(stmt));
        Stmts.blocks(stmt).forEach(arm -> addOperands(arm, sources, found));
      }
    }
  }

  private static Stream<Expr> compared(Expr test) {
    return signOf(test)
        .map(Stream::of)
        .orElseGet(
            () ->
                Exprs.children(test).stream()
                    .filter(part -> !part.type().isReal())
                    .flatMap(Residuals::compared));
  }

  private static Stream<Expr> anywhere(Expr value) {
    return Stream.concat(
        signOf(value).stream(), Exprs.children(value).stream().flatMap(Residuals::anywhere));
  }

  /** The value whose sign an operation takes. */
  private static Optional<Expr> signOf(Expr operation) {
    return switch (operation) {
      case Binary order when order.op().isComparison() && order.left().type().isReal() ->
          Optional.of(
              Exprs.is(order.right(), 0)
                  ? order.left()
                  : Exprs.is(order.left(), 0)
                      ? order.right()
                      : Terms.minus(order.left(), order.right()));
      case Call call
          when call.function() == MathFunction.SIGNBIT
              || call.function() == MathFunction.COPYSIGN ->
          Optional.of(call.arguments().getLast());
      default -> Optional.empty();
    };
  }

  private static Stream<Expr> factors(Expr value) {
    return value instanceof Binary product && product.op() == BinaryOp.MULTIPLY
        ? Exprs.children(product).stream().flatMap(Residuals::factors)
        : Stream.of(value);
  }
}
