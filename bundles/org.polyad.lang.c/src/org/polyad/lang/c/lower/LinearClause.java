package org.polyad.lang.c.lower;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.source.Rejection;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/**
 * A variable that OpenMP's {@code linear} moves by a step in each iteration.
 *
 * @param body that of the loop
 */
record LinearClause(IBinding variable, Expr step, IASTStatement body) {
  /** Whether the body itself plainly does the same, so that the clause changes nothing. */
  boolean isIdle(Function<String, Expr> evaluate) {
    List<IASTIdExpression> changes =
        Syntax.find(body, IASTIdExpression.class).stream()
            .filter(use -> !Uses.in(List.of(use)).leaves(variable))
            .toList();
    if (changes.size() != 1
        || !(changes.getFirst().getParent() instanceof IASTExpression change)
        || Syntax.continuesLoop(body)
        || !alwaysRuns(change)) {
      return false;
    }
    return Step.of(change)
        .flatMap(
            own ->
                amount(own, evaluate)
                    .map(by -> own.up() ? Integers.minus(step, by) : Integers.plus(step, by)))
        .filter(difference -> Exprs.is(difference, 0))
        .isPresent();
  }

  private Optional<Expr> amount(Step own, Function<String, Expr> evaluate) {
    if (own.amount().isEmpty()) {
      return Optional.of(Integers.ONE);
    }
    Uses uses = Uses.in(List.of(body));
    boolean fixed =
        Syntax.find(own.amount().get(), IASTIdExpression.class).stream()
            .allMatch(use -> uses.leaves(use.getName().resolveBinding()));
    try {
      return Optional.of(evaluate.apply(own.amount().get().getRawSignature())).filter(any -> fixed);
    } catch (Rejection unreadable) {
      return Optional.empty();
    }
  }

  private boolean alwaysRuns(IASTNode part) {
    IASTNode parent = part.getParent();
    return part == body
        || (parent instanceof IASTCompoundStatement
                || parent instanceof IASTExpressionStatement
                || parent instanceof IASTArraySubscriptExpression
                || parent instanceof IASTUnaryExpression
                || parent instanceof IASTExpressionList
                || parent instanceof IASTBinaryExpression binary
                    && binary.getOperator() != IASTBinaryExpression.op_logicalAnd
                    && binary.getOperator() != IASTBinaryExpression.op_logicalOr)
            && alwaysRuns(parent);
  }
}
