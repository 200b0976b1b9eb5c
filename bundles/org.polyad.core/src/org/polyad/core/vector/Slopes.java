package org.polyad.core.vector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Splits a run of statements in two: the uniform work, and then the work of one direction, which
 * finds its slopes in scalars.
 *
 * <pre>
 * yd = cos(x) * xd      slope = cos(x)
 * x = 2 * x        to   x = 2 * x
 *                       for each direction: yd = slope * xd
 * </pre>
 */
final class Slopes {
  /** Makes the least positive number of any type a normal one. */
  private static final double LIFT = 0x1p64;

  private final Varying varying;
  private final List<Stmt> once = new ArrayList<>();
  private final List<Stmt> each = new ArrayList<>();
  private final Map<Expr, Load> named = new HashMap<>();

  /** For each uniform variable, the place of the last statement of the run that writes it. */
  private final Map<Variable, Integer> lastWrite = new HashMap<>();

  private int place;
  private Span span = Span.NONE;

  /** Its varying statements must be assignments and increments that pass {@link #accepts}. */
  Slopes(List<Stmt> run, Varying varying) {
    this.varying = varying;
    for (int at = 0; at < run.size(); at++) {
      for (Variable written : Stmts.written(List.of(run.get(at)))) {
        lastWrite.put(written, at);
      }
    }
    for (Stmt stmt : run) {
      span = stmt.span();
      if (varying.isIn(stmt)) {
        each.add(Stmts.mapOperands(stmt, operand -> split(operand, Exprs.TRUE)));
      } else {
        Set<Variable> written = Stmts.written(List.of(stmt));
        named.keySet().removeIf(value -> Exprs.reads(value, written::contains));
        once.add(stmt);
      }
      place++;
    }
  }

  /** Whether the uniform parts of a varying statement can be computed without its direction. */
  static boolean accepts(Stmt stmt, Varying varying) {
    return (stmt instanceof Assign || stmt instanceof Increment)
        && Stmts.operands(stmt).stream()
            .noneMatch(
                operand ->
                    Exprs.contains(
                        operand, part -> part.type() == Type.BOOL && varying.isIn(part)));
  }

  List<Stmt> once() {
    return once;
  }

  List<Stmt> each() {
    return each;
  }

  /** The guard says when the statement would evaluate the expression at all. */
  private Expr split(Expr expr, Expr guard) {
    if (!varying.isIn(expr)) {
      return isWorthAName(expr) ? name(expr, guard) : expr;
    }
    if (expr instanceof Select choice) {
      Expr test = split(choice.condition(), guard);
      return new Select(
          test,
          split(choice.whenTrue(), Integers.all(List.of(guard, test))),
          split(choice.whenFalse(), Integers.all(List.of(guard, Integers.not(test)))));
    }
    if (expr instanceof Binary quotient
        && Reals.divides(quotient)
        && !varying.isIn(quotient.right())
        && !(quotient.right() instanceof RealConst)) {
      return asProduct(quotient, guard);
    }
    return Exprs.mapChildren(expr, child -> split(child, guard));
  }

  /**
   * Divides once for all directions. The inverse of a tiny divisor would overflow, so that is first
   * lifted by a power of two, as the product then is.
   */
  private Expr asProduct(Binary quotient, Expr guard) {
    BinaryOp op = quotient.op().isGuarded() ? BinaryOp.SCALE : BinaryOp.MULTIPLY;
    Expr dividend = split(quotient.left(), guard);
    if (Magnitudes.hasSafeInverse(quotient.right())) {
      return new Binary(op, dividend, name(Reals.inverse(quotient.right()), guard));
    }
    Type type = quotient.type();
    Expr divisor = split(quotient.right(), guard);
    Expr tiny =
        new Binary(
            BinaryOp.LESS,
            Exprs.call(MathFunction.FABS, type, List.of(divisor)),
            Exprs.constant(1 / LIFT, type));
    Expr lift =
        name(new Select(tiny, Exprs.constant(LIFT, type), Exprs.constant(1, type)), guard, "lift");
    Expr inverse = name(Reals.inverse(Reals.times(lift, divisor)), guard);
    return new Binary(BinaryOp.MULTIPLY, new Binary(op, dividend, inverse), lift);
  }

  private boolean isWorthAName(Expr uniform) {
    return (uniform.type().isReal() || uniform.type() == Type.BOOL) && Reals.cost(uniform) > 0
        || Exprs.reads(uniform, variable -> lastWrite.getOrDefault(variable, -1) > place);
  }

  private Load name(Expr uniform, Expr guard) {
    Type type = uniform.type();
    return name(uniform, guard, type == Type.BOOL ? "chosen" : type.isReal() ? "slope" : "index");
  }

  private Load name(Expr uniform, Expr guard, String name) {
    Type type = uniform.type();
    Expr value;
    if (Exprs.is(guard, 1)) {
      value = uniform;
    } else if (type == Type.BOOL) {
      value = new Binary(BinaryOp.AND, guard, uniform);
    } else {
      value = new Select(guard, uniform, Exprs.constant(0, type));
    }
    return named.computeIfAbsent(
        value,
        key -> {
          Variable scalar = Variable.scalar(name, type, Span.NONE);
          once.addAll(Stmts.define(scalar, value, span));
          return Exprs.load(scalar);
        });
  }
}
