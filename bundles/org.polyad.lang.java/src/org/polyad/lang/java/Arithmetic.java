package org.polyad.lang.java;

import java.util.List;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/**
 * Java's binary operators. The compiler takes int and long for whole numbers, which is what makes
 * subscripts affine. Arithmetic that looks meant to overflow, as in a hash or a random generator,
 * is therefore done in the unsigned types, where it wraps around as it does in Java. {@link
 * Wraparound} sees to the rest.
 */
final class Arithmetic {
  private static final long LARGE_FACTOR = 1 << 16;
  private static final long LARGE_TERM = 1 << 30;

  private Arithmetic() {}

  static Expr apply(String operator, Expr left, Expr right) {
    if (">>>".equals(operator)) {
      return wrapping(BinaryOp.SHIFT_RIGHT, left, distance(left, right));
    }
    BinaryOp op = BinaryOp.of(operator);
    if (left.type() == Type.BOOL) {
      return Exprs.binary(
          op == BinaryOp.BIT_AND
              ? BinaryOp.AND
              : op == BinaryOp.BIT_OR
                  ? BinaryOp.OR
                  : op == BinaryOp.BIT_XOR ? BinaryOp.NOT_EQUAL : op,
          left,
          right);
    }
    Type type = Exprs.common(left.type(), right.type());
    long large = op == BinaryOp.MULTIPLY ? LARGE_FACTOR : LARGE_TERM;
    return switch (op) {
      case SHIFT_LEFT -> wrapping(op, left, distance(left, right));
      case SHIFT_RIGHT -> Exprs.binary(op, left, distance(left, right));
      case REMAINDER ->
          type.isReal()
              ? Exprs.call(MathFunction.FMOD, type, List.of(left, right))
              : Exprs.binary(op, left, right);
      case ADD, SUBTRACT, MULTIPLY ->
          !type.isReal()
                  && (mayOverflow(left, large)
                      || mayOverflow(right, large)
                      || compounds(op, left, right))
              ? wrapping(
                  op, Exprs.cast(type, left), Exprs.cast(unsigned(type), Exprs.cast(type, right)))
              : Exprs.binary(op, left, right);
      default -> Exprs.binary(op, left, right);
    };
  }

  private static boolean mayOverflow(Expr operand, long large) {
    return operand instanceof Expr.IntConst constant
            && (constant.value() >= large || constant.value() <= -large)
        || operand instanceof Expr.Cast cast && cast.operand().type().isUnsigned();
  }

  /** Whether constant factors add up to a large one, as in i * 256 * 256. */
  private static boolean compounds(BinaryOp op, Expr left, Expr right) {
    return op == BinaryOp.MULTIPLY
        && (double) largestFactor(left) * largestFactor(right) >= LARGE_FACTOR;
  }

  private static long largestFactor(Expr operand) {
    Linear form = Linear.of(operand);
    return form.terms().values().stream()
        .mapToLong(Math::abs)
        .max()
        .orElse(Math.abs(form.constant()));
  }

  /** The same number, which no analysis takes for the exact result of its arithmetic. */
  static Expr wrapped(Expr value) {
    return new Expr.Cast(value.type(), new Expr.Cast(unsigned(value.type()), value));
  }

  private static Expr wrapping(BinaryOp op, Expr left, Expr right) {
    return Exprs.cast(
        left.type(), Exprs.binary(op, Exprs.cast(unsigned(left.type()), left), right));
  }

  private static Type unsigned(Type type) {
    return type == Type.INT ? Type.UINT : Type.ULONG;
  }

  /** Java uses only the low bits of a shift's distance. */
  private static Expr distance(Expr shifted, Expr distance) {
    int mask = shifted.type().bytes() * Byte.SIZE - 1;
    return distance instanceof Expr.IntConst constant
        ? Exprs.integer(constant.value() & mask)
        : Exprs.binary(BinaryOp.BIT_AND, Exprs.cast(Type.INT, distance), Exprs.integer(mask));
  }
}
