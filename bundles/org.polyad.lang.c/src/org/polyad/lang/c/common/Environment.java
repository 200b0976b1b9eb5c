package org.polyad.lang.c.common;

import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** Refuses the uses of fenv.h through which a derivative could differ from its original. */
public final class Environment {
  private static final Set<String> REPORTERS =
      Set.of("printf", "fprintf", "puts", "fputs", "perror", "fflush", "exit", "_Exit", "abort");

  private Environment() {}

  /** Why a call of this function is refused, unless it {@link #onlyReports}. */
  public static Optional<Rejection> refusal(String function, Span span) {
    return switch (function) {
      case "fetestexcept" ->
          Optional.of(
              Rejection.at(
                  span,
                  "slopes raise flags of their own, so fetestexcept could steer the derivative elsewhere",
                  "test the values with isnan or isinf, or only print and exit where a flag is set"));
      case "fesetround", "fesetenv", "feupdateenv" ->
          Optional.of(
              Rejection.at(
                  span,
                  function
                      + " may change the rounding, and the derivative computes some values again later",
                  "set the rounding in the caller, or round with floor and ceil"));
      default -> Optional.empty();
    };
  }

  /**
   * Whether a call's result decides only whether to print or to stop, through the library's own
   * functions.
   */
  public static boolean onlyReports(
      IASTFunctionCallExpression source, Predicate<IASTName> isUsers) {
    IASTNode user = source.getParent();
    while (user instanceof IASTUnaryExpression
        || user instanceof IASTBinaryExpression test
            && Syntax.isPure(
                test.getOperand1().contains(source) ? test.getOperand2() : test.getOperand1())
            && !Uses.isAssignment(test.getOperator())) {
      user = user.getParent();
    }
    return switch (user) {
      case IASTIfStatement branch ->
          branch.getElseClause() == null
              && Syntax.statements(branch.getThenClause()).stream()
                  .allMatch(statement -> reports(statement, isUsers));
      case IASTFunctionCallExpression call ->
          "__polyad_assert".equals(Syntax.subject(call.getFunctionNameExpression()));
      default -> false;
    };
  }

  private static boolean reports(IASTStatement statement, Predicate<IASTName> isUsers) {
    return statement instanceof IASTExpressionStatement plain
        && plain.getExpression() instanceof IASTFunctionCallExpression call
        && call.getFunctionNameExpression() instanceof IASTIdExpression name
        && REPORTERS.contains(name.getName().toString())
        && !isUsers.test(name.getName())
        && Stream.of(call.getArguments())
            .allMatch(argument -> Syntax.isPure((IASTExpression) argument));
  }
}
