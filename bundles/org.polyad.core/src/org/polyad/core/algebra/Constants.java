package org.polyad.core.algebra;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/** Evaluates integers and conditions, each in the width of its type. */
public final class Constants {
  private Constants() {}

  /**
   * The value, or for a 64-bit unsigned type its bits. Nothing if it is not constant or not
   * defined.
   */
  public static OptionalLong value(Expr expr) {
    return value(expr, Map.of());
  }

  /** The same, where the values of some variables are known. */
  public static OptionalLong value(Expr expr, Map<Variable, Long> known) {
    OptionalLong value =
        switch (expr) {
          case IntConst constant -> OptionalLong.of(constant.value());
          case Load load when known.containsKey(load.variable()) ->
              OptionalLong.of(known.getOrDefault(load.variable(), 0L));
          case Cast cast
              when cast.operand() instanceof RealConst real
                  && real.isExact()
                  && Math.abs(real.value()) < Integer.MAX_VALUE ->
              OptionalLong.of((long) real.value());
          case Cast cast -> value(cast.operand(), known);
          case Unary unary -> unary(unary, known);
          case Binary binary when !binary.left().type().isReal() -> binary(binary, known);
          case Select select -> {
            OptionalLong condition = value(select.condition(), known);
            yield condition.isEmpty()
                ? condition
                : value(condition.getAsLong() == 0 ? select.whenFalse() : select.whenTrue(), known);
          }
          default -> OptionalLong.empty();
        };
    return value.isEmpty() || expr.type().isReal()
        ? OptionalLong.empty()
        : OptionalLong.of(wrap(value.getAsLong(), expr.type()));
  }

  /** That {@link #value(Expr, Map) value}, for a chain of optional steps. */
  public static Optional<Long> evaluate(Expr expr, Map<Variable, Long> known) {
    return value(expr, known).stream().boxed().findFirst();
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

  /** The value after conversion to a type. */
  public static long wrap(long value, Type type) {
    if (type == Type.BOOL) {
      return value == 0 ? 0 : 1;
    }
    int unused = Long.SIZE - Byte.SIZE * type.bytes();
    return type.isUnsigned() ? value << unused >>> unused : value << unused >> unused;
  }

  private static OptionalLong unary(Unary unary, Map<Variable, Long> known) {
    return value(unary.operand(), known).stream()
        .map(
            value ->
                switch (unary.op()) {
                  case NEGATE -> -value;
                  case NOT -> value == 0 ? 1 : 0;
                  case COMPLEMENT -> ~value;
                })
        .findFirst();
  }

  private static OptionalLong binary(Binary binary, Map<Variable, Long> known) {
    OptionalLong left = value(binary.left(), known);
    if (binary.op() == BinaryOp.AND || binary.op() == BinaryOp.OR) {
      OptionalLong decisive = OptionalLong.of(binary.op() == BinaryOp.OR ? 1 : 0);
      OptionalLong right = left.equals(decisive) ? left : value(binary.right(), known);
      return left.isPresent() || right.equals(decisive) ? right : left;
    }
    OptionalLong right = left.isEmpty() ? left : value(binary.right(), known);
    return right.isEmpty() || Integers.divides(binary) && right.getAsLong() == 0
        ? OptionalLong.empty()
        : OptionalLong.of(
            compute(
                binary.op(),
                left.getAsLong(),
                right.getAsLong(),
                binary.left().type().isUnsigned()));
  }

  /** An operation on two numbers of 64 bits, with truth as 1. Dividing by zero throws. */
  public static long compute(BinaryOp op, long left, long right, boolean unsigned) {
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
      case AND -> left != 0 && right != 0 ? 1 : 0;
      case OR -> left != 0 || right != 0 ? 1 : 0;
      case BIT_AND -> left & right;
      case BIT_OR -> left | right;
      case BIT_XOR -> left ^ right;
      case SHIFT_LEFT -> left << right;
      case SHIFT_RIGHT -> unsigned ? left >>> right : left >> right;
    };
  }
}
