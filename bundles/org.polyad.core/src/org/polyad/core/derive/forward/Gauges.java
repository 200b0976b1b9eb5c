package org.polyad.core.derive.forward;

import java.util.List;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** The tangent's rule for {@link Variable.Use#GAUGE}. */
record Gauges(Derivatives derivatives) {
  static boolean isAssignedBy(Stmt stmt) {
    return Stmts.targets(stmt).stream()
        .anyMatch(target -> target.variable().use() == Variable.Use.GAUGE);
  }

  /** The statement, after one that measures the tangents in the same way, if there are any. */
  List<Stmt> tangent(Stmt stmt) {
    Variable gauge = Stmts.targets(stmt).getFirst().variable();
    boolean measures =
        gauge.isCount()
            ? Stmts.readBy(stmt).stream().anyMatch(derivatives::has)
            : derivatives.has(gauge);
    return measures
        ? Stmts.concat(Stmts.mapLoads(List.of(stmt), this::twin), List.of(stmt))
        : List.of(stmt);
  }

  private Expr twin(Load load) {
    if (!load.type().isReal() || load.variable().use() == Variable.Use.FROZEN) {
      return load;
    }
    return derivatives.has(load.variable()) ? derivatives.of(load) : Reals.zero(load.type());
  }
}
