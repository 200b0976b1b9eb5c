package org.polyad.lang.c.integers;

import java.util.OptionalLong;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;

/** Evaluates constant integer expressions as C does. */
public final class Constants {
  private Constants() {}

  /**
   * The value, or for a 64-bit unsigned type its bits. Nothing if it is not constant or not
   * defined.
   */
  public static OptionalLong value(Expr expr) {
    OptionalLong value =
        switch (expr) {
          case IntConst constant -> OptionalLong.of(constant.value());
          case Cast cast
              when cast.operand() instanceof RealConst real
                  && real.isExact()
                  && Math.abs(real.value()) < Integer.MAX_VALUE ->
              OptionalLong.of((long) real.value());
          case Cast cast -> value(cast.operand());
          case Unary unary -> unary(unary);
          case Binary binary when !binary.left().type().isReal() -> binary(binary);
          case Select select -> {
            OptionalLong condition = value(select.condition());
            yield condition.isEmpty()
                ? condition
                : value(condition.getAsLong() == 0 ? select.whenFalse() : select.whenTrue());
          }
          default -> OptionalLong.empty();
        };
    return value.isEmpty() || expr.type().isReal()
        ? OptionalLong.empty()
        : OptionalLong.of(wrap(value.getAsLong(), expr.type()));
  }

  /** Whether the expression has this constant value. */
  public static boolean is(Expr expr, long value) {
    return value(expr).equals(OptionalLong.of(value));
  }

  /** Drops the constant operands of ||, which comparisons of pointers leave behind. */
  public static Expr shortCircuit(Expr expr) {
    Expr inner = Exprs.mapChildren(expr, Constants::shortCircuit);
    if (inner instanceof Binary either && either.op() == BinaryOp.OR) {
      return is(either.right(), 0) ? either.left() : is(either.left(), 0) ? either.right() : either;
    }
    return inner;
  }

  private static long wrap(long value, Type type) {
    if (type == Type.BOOL) {
      return value == 0 ? 0 : 1;
    }
    int unused = Long.SIZE - Byte.SIZE * type.bytes();
    return type.isUnsigned() ? value << unused >>> unused : value << unused >> unused;
  }

  private static OptionalLong unary(Unary unary) {
    return value(unary.operand()).stream()
        .map(
            value ->
                switch (unary.op()) {
                  case NEGATE -> -value;
                  case NOT -> value == 0 ? 1 : 0;
                  case COMPLEMENT -> ~value;
                })
        .findFirst();
  }

  private static OptionalLong binary(Binary binary) {
    OptionalLong first = value(binary.left());
    if (first.isEmpty()
        || binary.op() == BinaryOp.AND && first.getAsLong() == 0
        || binary.op() == BinaryOp.OR && first.getAsLong() != 0) {
      return first;
    }
    OptionalLong second = value(binary.right());
    if (second.isEmpty()) {
      return second;
    }
    try {
      return OptionalLong.of(
          apply(
              binary.op(),
              first.getAsLong(),
              second.getAsLong(),
              binary.left().type().isUnsigned()));
    } catch (ArithmeticException divisionByZero) {
      return OptionalLong.empty();
    }
  }

  private static long apply(BinaryOp op, long left, long right, boolean unsigned) {
    int order = unsigned ? Long.compareUnsigned(left, right) : Long.compare(left, right);
    return switch (op) {
      case ADD -> left + right;
      case SUBTRACT -> left - right;
      case MULTIPLY, SCALE -> left * right;
      case DIVIDE, OVER -> unsigned ? Long.divideUnsigned(left, right) : left / right;
      case REMAINDER -> unsigned ? Long.remainderUnsigned(left, right) : left % right;
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case FLOOR_MODULO -> Math.floorMod(left, right);
      case MIN -> order < 0 ? left : right;
      case MAX -> order > 0 ? left : right;
      case LESS -> order < 0 ? 1 : 0;
      case LESS_EQUAL -> order <= 0 ? 1 : 0;
      case GREATER -> order > 0 ? 1 : 0;
      case GREATER_EQUAL -> order >= 0 ? 1 : 0;
      case EQUAL -> order == 0 ? 1 : 0;
      case NOT_EQUAL -> order != 0 ? 1 : 0;
      case AND, OR -> right;
      case BIT_AND -> left & right;
      case BIT_OR -> left | right;
      case BIT_XOR -> left ^ right;
      case SHIFT_LEFT -> left << right;
      case SHIFT_RIGHT -> unsigned ? left >>> right : left >> right;
    };
  }
}
