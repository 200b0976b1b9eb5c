package org.polyad.core.derive.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Finds where the result of a steep function, which may have overflowed, can end up. */
public final class Overflows {
  private Overflows() {}

  public static Set<Variable> reached(List<Stmt> body) {
    return reached(body, Partials::isSteep);
  }

  /** Likewise for the results of other operations. */
  static Set<Variable> reached(List<Stmt> body, Predicate<Expr> source) {
    Set<Variable> found = new HashSet<>();
    Flow.forward(
        body,
        new Variables(Set.of()),
        (stmt, holding) -> {
          boolean passes =
              Carriers.inputs(stmt).stream().map(Load::variable).anyMatch(holding::contains)
                  || Stmts.blocks(stmt).isEmpty()
                      && Stmts.operands(stmt).stream()
                          .anyMatch(operand -> Exprs.contains(operand, source));
          holding.removeReplacedBy(stmt);
          for (Load target : passes ? Stmts.targets(stmt) : List.<Load>of()) {
            holding.add(target.variable());
            found.add(target.variable());
          }
        });
    return found;
  }

  /**
   * A quotient of zero has no slope in its divisor, even if that has overflowed as in 1 / (1 +
   * exp(1000)).
   */
  public static boolean dividesByCall(Expr expr, int operand) {
    return operand == 1
        && expr instanceof Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && Exprs.contains(quotient.right(), Call.class::isInstance);
  }
}
