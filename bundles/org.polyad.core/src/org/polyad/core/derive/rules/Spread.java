package org.polyad.core.derive.rules;

import java.util.List;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;

/** What the rule for a statement needs of the reverse sweep. */
@FunctionalInterface
public interface Spread {
  /** Adds a seed, times the slopes of an expression, to the adjoints of what that reads. */
  List<Stmt> spread(Expr value, Expr seed);
}
