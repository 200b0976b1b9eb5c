package org.polyad.core.analysis;

import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Solver;

/**
 * Finds the statements whose every value surely reaches a dependent. Any other may compute an
 * infinity that the program then discards, so its adjoint must let a zero seed win over the slope.
 */
public final class Discards {
  private static final Set<MathFunction> BOUNDED =
      EnumSet.of(
          MathFunction.SIN,
          MathFunction.COS,
          MathFunction.TANH,
          MathFunction.ATAN,
          MathFunction.FABS,
          MathFunction.FMAX,
          MathFunction.FMIN);

  private Discards() {}

  /** A greatest fixed point, since a loop hands its values round in a circle. */
  public static Predicate<Stmt> kept(Accesses accesses, Activity activity, Solver solver) {
    Dataflow dataflow = new Dataflow(solver, accesses);
    Map<Stmt, List<List<Access>>> kept = new IdentityHashMap<>();
    for (Variable variable : accesses.writtenVariables()) {
      if (activity.isActive(variable)) {
        dataflow
            .consumers(variable, activity.isDependent(variable), Discards::passesOn)
            .forEach((write, groups) -> kept.put(write.site().stmt(), groups));
      }
    }
    boolean shrank = true;
    while (shrank) {
      List<Stmt> lost =
          kept.entrySet().stream()
              .filter(
                  entry ->
                      entry.getValue().stream()
                          .noneMatch(
                              group ->
                                  group.stream()
                                      .allMatch(read -> kept.containsKey(read.site().stmt()))))
              .map(Map.Entry::getKey)
              .toList();
      lost.forEach(kept::remove);
      shrank = !lost.isEmpty();
    }
    return kept::containsKey;
  }

  /** Whether a block may make an infinity or NaN of ordinary numbers. */
  public static boolean mayLeaveRange(List<Stmt> block) {
    return Stmts.all(block).stream()
        .flatMap(stmt -> Stmts.operands(stmt).stream())
        .anyMatch(operand -> Exprs.contains(operand, Discards::isUnbounded));
  }

  private static boolean isUnbounded(Expr expr) {
    return switch (expr) {
      case Expr.RealConst constant -> !Double.isFinite(constant.value());
      case Expr.Call call -> !BOUNDED.contains(call.function());
      case Expr.Binary binary ->
          binary.type().isReal() && Reals.divides(binary) && !Reals.staysAboveZero(binary.right());
      default -> false;
    };
  }

  private static boolean passesOn(Access read) {
    return switch (read.site().stmt()) {
      case Assign assign -> Carriers.sureLoads(assign.value()).contains(read.load());
      case Increment increment ->
          read.writes() || Carriers.sureLoads(increment.value()).contains(read.load());
      default -> false;
    };
  }
}
