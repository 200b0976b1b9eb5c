package org.polyad.core.derive.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Knows the values that cannot be negative, such as sums of squares. Where one is zero, so is its
 * gradient.
 */
final class Squares {
  private final Set<Variable> locals;

  Squares(List<Stmt> body) {
    this.locals = new HashSet<>(Stmts.declared(body));
    List<Stmt> all = Stmts.all(body);
    for (int known = Integer.MAX_VALUE; known > locals.size(); ) {
      known = locals.size();
      for (Stmt stmt : all) {
        boolean keeps =
            (stmt instanceof Assign || stmt instanceof Increment)
                && include(Stmts.operands(stmt).getFirst());
        if (!keeps) {
          Stmts.targets(stmt).forEach(target -> locals.remove(target.variable()));
        }
      }
    }
  }

  boolean include(Expr value) {
    return Reals.isNeverNegative(value, locals::contains);
  }
}
