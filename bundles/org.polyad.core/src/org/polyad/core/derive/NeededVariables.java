package org.polyad.core.derive;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Finds the variables whose values a derivative needs. */
public final class NeededVariables {
  private NeededVariables() {}

  public static Set<Variable> of(List<Stmt> body, Activity activity) {
    Set<Variable> needed = new HashSet<>();
    UnaryOperator<Expr> note =
        value -> {
          Exprs.loads(value).forEach(load -> needed.add(load.variable()));
          return value;
        };
    Stmts.walk(
        body,
        stmt -> {
          if (stmt instanceof Invoke && activity.isActive(stmt)
              || !Stmts.blocks(stmt).isEmpty()
                  && Stmts.all(List.of(stmt)).stream().anyMatch(activity::isActive)) {
            Stmts.operands(stmt).forEach(note::apply);
          } else if (activity.isActive(stmt)) {
            visit(Stmts.operands(stmt).getFirst(), new Varied(activity, stmt), note);
          }
        });
    return needed;
  }

  private static void visit(Expr expr, Varied varied, UnaryOperator<Expr> note) {
    Optional<Select> choice = Carriers.asChoice(expr);
    choice.filter(varied::test).ifPresent(select -> note.apply(select.condition()));
    for (int operand : varied.operands(expr)) {
      if (choice.isEmpty()) {
        Partials.slope(expr, operand, note);
        Partials.sharedFactor(expr, note);
      }
      visit(Carriers.operands(expr).get(operand), varied, note);
    }
  }
}
