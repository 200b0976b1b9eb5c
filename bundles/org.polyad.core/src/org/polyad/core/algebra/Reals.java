package org.polyad.core.algebra;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/** Builds the real arithmetic of derivatives, with units left out and signs drawn to the front. */
public final class Reals {
  private Reals() {}

  public static Expr zero(Type type) {
    return Exprs.constant(0, type);
  }

  public static Expr negate(Expr value) {
    if (value instanceof RealConst real) {
      return real.value() == 0 ? zero(real.type()) : real.negated();
    }
    return magnitude(value).orElseGet(() -> new Unary(UnaryOp.NEGATE, value));
  }

  /** The x of an expression that is written as -x. */
  private static Optional<Expr> magnitude(Expr value) {
    return switch (value) {
      case Unary unary when unary.op() == UnaryOp.NEGATE -> Optional.of(unary.operand());
      case RealConst real when real.value() < 0 -> Optional.of(real.negated());
      default -> Optional.empty();
    };
  }

  public static Expr plus(Expr left, Expr right) {
    if (Exprs.is(left, 0) || Exprs.is(right, 0)) {
      return Exprs.is(left, 0) ? right : left;
    }
    if (left instanceof RealConst a
        && right instanceof RealConst b
        && folds(a, b, a.value() + b.value())) {
      return Exprs.constant(a.value() + b.value(), Exprs.common(a.type(), b.type()));
    }
    if (left.equals(right)) {
      return times(Exprs.constant(2, left.type()), left);
    }
    return magnitude(right)
        .map(size -> Exprs.binary(BinaryOp.SUBTRACT, left, size))
        .orElseGet(() -> Exprs.binary(BinaryOp.ADD, left, right));
  }

  public static Expr minus(Expr left, Expr right) {
    return plus(left, negate(right));
  }

  /**
   * Whether the result of an operation on two constants may take their place. It must be a normal
   * number, and exact for a long double, since it was computed with a double's digits.
   */
  private static boolean folds(RealConst left, RealConst right, double result) {
    double size = Math.abs(result);
    return switch (Exprs.common(left.type(), right.type())) {
      case LONG_DOUBLE -> isWhole(left) && isWhole(right) && size < 1L << Double.PRECISION;
      case FLOAT -> size <= Float.MAX_VALUE && (size >= Float.MIN_NORMAL || vanishes(left, right));
      default -> size <= Double.MAX_VALUE && (size >= Double.MIN_NORMAL || vanishes(left, right));
    };
  }

  private static boolean isWhole(RealConst real) {
    return real.isExact() && real.value() % 1 == 0;
  }

  /** Whether a result of zero is the exact one, be it a product or a sum of ordinary numbers. */
  private static boolean vanishes(RealConst left, RealConst right) {
    return left.value() == 0 || right.value() == 0 || left.value() == -right.value();
  }

  public static Expr times(Expr left, Expr right) {
    if (magnitude(left).isPresent()) {
      return negate(times(negate(left), right));
    }
    if (magnitude(right).isPresent()) {
      return negate(times(left, negate(right)));
    }
    if (Exprs.is(left, 1) || Exprs.is(right, 1)) {
      return Exprs.is(left, 1) ? right : left;
    }
    if (left instanceof RealConst a
        && right instanceof RealConst b
        && folds(a, b, a.value() * b.value())) {
      return Exprs.constant(a.value() * b.value(), Exprs.common(a.type(), b.type()));
    }
    if (right instanceof Binary quotient && isInverse(right)) {
      return over(left, quotient.right());
    }
    if (left instanceof Binary quotient && isInverse(left)) {
      return over(right, quotient.right());
    }
    if (right instanceof RealConst && !(left instanceof RealConst)) {
      return times(right, left);
    }
    if (left instanceof RealConst factor
        && right instanceof Binary product
        && product.op() == BinaryOp.MULTIPLY
        && (product.left() instanceof RealConst inner
            ? folds(factor, inner, factor.value() * inner.value())
            : Magnitudes.isModest(factor.value()))) {
      return times(times(left, product.left()), product.right());
    }
    return Exprs.binary(BinaryOp.MULTIPLY, left, right);
  }

  public static Expr over(Expr left, Expr right) {
    if (magnitude(left).isPresent()) {
      return negate(over(negate(left), right));
    }
    return Exprs.is(right, 1) ? left : Exprs.binary(BinaryOp.DIVIDE, left, right);
  }

  /** The product of a derivative and a slope that is zero wherever the derivative is. */
  public static Expr scale(Expr derivative, Expr slope) {
    if (Exprs.is(derivative, 1) && derivative.type() == slope.type()) {
      return slope;
    }
    if (!Exprs.contains(
        slope,
        part ->
            part instanceof Load load && load.type().isReal()
                || part instanceof Call
                || part instanceof RealConst real && !Double.isFinite(real.value())
                || part instanceof Binary binary
                    && binary.op() == BinaryOp.DIVIDE
                    && !(binary.right() instanceof RealConst))) {
      return times(slope, derivative);
    }
    if (slope instanceof Binary inverse
        && isInverse(slope)
        && !Magnitudes.hasSafeInverse(inverse.right())) {
      return Exprs.binary(BinaryOp.OVER, derivative, inverse.right());
    }
    return magnitude(slope)
        .map(size -> negate(scale(derivative, size)))
        .orElseGet(() -> Exprs.binary(BinaryOp.SCALE, derivative, slope));
  }

  public static Expr inverse(Expr value) {
    return over(Exprs.constant(1, value.type()), value);
  }

  /** Builds products and signs anew, after substitution has nested them. */
  public static Expr tidy(Expr original) {
    Expr expr =
        original.type().isReal() && !(original instanceof Load)
            ? Exprs.mapChildren(original, Reals::tidy)
            : original;
    return switch (expr) {
      case Unary unary when unary.type().isReal() -> negate(unary.operand());
      case Binary product when product.type().isReal() && product.op() == BinaryOp.MULTIPLY ->
          times(product.left(), product.right());
      default -> expr;
    };
  }

  private static boolean isInverse(Expr expr) {
    return expr instanceof Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && Exprs.is(quotient.left(), 1);
  }

  /** Whether a value is a positive constant plus terms that cannot be negative. */
  public static boolean staysAboveZero(Expr value) {
    return value instanceof RealConst real && real.value() >= Float.MIN_NORMAL
        || value instanceof Binary sum
            && sum.op() == BinaryOp.ADD
            && isNeverNegative(sum, variable -> false)
            && (staysAboveZero(sum.left()) || staysAboveZero(sum.right()));
  }

  /** Given some variables that are never negative. */
  public static boolean isNeverNegative(Expr value, Predicate<Variable> known) {
    return switch (value) {
      case RealConst real -> real.value() >= 0;
      case Expr.Load load -> load.type().isReal() && known.test(load.variable());
      case Binary binary when binary.type().isReal() && binary.op() == BinaryOp.ADD ->
          isNeverNegative(binary.left(), known) && isNeverNegative(binary.right(), known);
      case Binary binary when binary.type().isReal() && binary.op() == BinaryOp.MULTIPLY -> {
        List<Expr> factors = Integers.operands(binary, BinaryOp.MULTIPLY);
        yield factors.stream()
            .allMatch(
                factor ->
                    Collections.frequency(factors, factor) % 2 == 0
                        || isNeverNegative(factor, known));
      }
      case Call call ->
          call.function() == MathFunction.FABS
              || call.function() == MathFunction.EXP
              || call.function() == MathFunction.POW && Exprs.is(call.arguments().getLast(), 2);
      default -> false;
    };
  }

  /** Whether it is a quotient of reals, guarded or not. */
  public static boolean divides(Binary binary) {
    return binary.op() == BinaryOp.OVER || binary.op() == BinaryOp.DIVIDE && binary.type().isReal();
  }

  /** About how many additions an expression costs. Subscripts are free. */
  public static int cost(Expr expr) {
    int own =
        switch (expr) {
          case Call call -> call.function() == MathFunction.FABS ? 1 : 20;
          case Binary binary -> divides(binary) ? 8 : 1;
          case Select select -> 1;
          default -> 0;
        };
    return expr instanceof Load
        ? 0
        : own + Exprs.children(expr).stream().mapToInt(Reals::cost).sum();
  }
}
