package org.polyad.core.schedule.common;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** Moves code into other loops. */
public final class Counters {
  private Counters() {}

  /** With one value for each counter. */
  public static List<Stmt> substitute(List<Stmt> code, List<Variable> counters, List<Expr> values) {
    return substitute(
        code,
        IntStream.range(0, counters.size())
            .boxed()
            .collect(Collectors.toMap(counters::get, values::get)));
  }

  /**
   * Replaces counters by their values. A wider value widens the arithmetic around it, as narrowing
   * it would hide it from the model. A narrower one does not narrow it, as it could overflow.
   */
  public static List<Stmt> substitute(List<Stmt> code, Map<Variable, Expr> values) {
    UnaryOperator<Expr> keepingType = expr -> Exprs.cast(expr.type(), substitute(expr, values));
    return Simplifier.simplify(
        Stmts.rewrite(
            code,
            stmt ->
                List.of(
                    Stmts.mapExprs(
                        stmt, keepingType, target -> (Load) substitute(target, values)))));
  }

  private static Expr substitute(Expr expr, Map<Variable, Expr> values) {
    return switch (expr) {
      case Load load ->
          values.containsKey(load.variable())
              ? values.get(load.variable())
              : Exprs.mapChildren(load, subscript -> substitute(subscript, values));
      case Binary binary -> {
        Expr left = substitute(binary.left(), values);
        yield Exprs.binary(
            binary.op(),
            binary.type() == Type.LONG ? Exprs.cast(Type.LONG, left) : left,
            substitute(binary.right(), values));
      }
      case Select select ->
          Exprs.select(
              substitute(select.condition(), values),
              substitute(select.whenTrue(), values),
              substitute(select.whenFalse(), values));
      case Call call ->
          Exprs.mapChildren(
              call, argument -> Exprs.cast(argument.type(), substitute(argument, values)));
      default -> Exprs.mapChildren(expr, child -> substitute(child, values));
    };
  }
}
