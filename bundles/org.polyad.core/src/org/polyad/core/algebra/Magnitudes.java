package org.polyad.core.algebra;

import java.util.List;
import java.util.OptionalInt;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** Says when constants and inverses may be regrouped without leaving the range of their type. */
public final class Magnitudes {
  private static final int LONG_DOUBLE_EXPONENT = 16_383;
  private static final int MODEST_EXPONENT = 16;

  private Magnitudes() {}

  /** Whether a factor of two to this power leaves half of a type's range to the other factors. */
  public static boolean leavesRoom(int exponent, Type type) {
    int largest =
        switch (type) {
          case FLOAT -> Float.MAX_EXPONENT;
          case LONG_DOUBLE -> LONG_DOUBLE_EXPONENT;
          default -> Double.MAX_EXPONENT;
        };
    return Math.abs(exponent) <= largest / 2;
  }

  /** Whether a factor is so near to one that its place in a product does not matter. */
  public static boolean isModest(double factor) {
    return Math.abs(Math.getExponent(factor)) <= MODEST_EXPONENT;
  }

  /** About the binary logarithm of a product or quotient of literals. Nothing for anything else. */
  public static OptionalInt exponent(Expr expr) {
    return switch (expr) {
      case RealConst real -> OptionalInt.of(exponent(real));
      case Unary negation -> exponent(negation.operand());
      case Cast cast -> exponent(cast.operand());
      case Binary binary when isProduct(binary) -> {
        OptionalInt left = exponent(binary.left());
        OptionalInt right = left.isEmpty() ? left : exponent(binary.right());
        int sign = binary.op() == BinaryOp.MULTIPLY ? 1 : -1;
        yield right.isEmpty() ? right : OptionalInt.of(left.getAsInt() + sign * right.getAsInt());
      }
      default -> OptionalInt.empty();
    };
  }

  private static int exponent(RealConst real) {
    double size = Math.abs(real.value());
    if (!real.isExact() && (size < Double.MIN_NORMAL || size == Double.MAX_VALUE)) {
      return size < 1 ? -LONG_DOUBLE_EXPONENT / 2 : LONG_DOUBLE_EXPONENT / 2;
    }
    return size == 0 || !Double.isFinite(size) ? 0 : Math.getExponent(size);
  }

  private static boolean isProduct(Binary binary) {
    return binary.op() == BinaryOp.MULTIPLY || binary.op() == BinaryOp.DIVIDE;
  }

  /**
   * Whether some of the constant factors and divisors in these expressions, taken together, may
   * leave no room in the narrowest type that they use.
   */
  public static boolean areExtreme(List<Expr> exprs) {
    Tally tally = new Tally();
    exprs.forEach(tally::visit);
    return !leavesRoom(tally.small, tally.narrowest) || !leavesRoom(tally.large, tally.narrowest);
  }

  /** The exponents of the small and of the large factors, each summed. */
  private static final class Tally {
    private int small;
    private int large;
    private Type narrowest = Type.LONG_DOUBLE;

    void visit(Expr expr) {
      if (!expr.type().isReal()) {
        return;
      }
      if (expr.type().bytes() < narrowest.bytes()) {
        narrowest = expr.type();
      }
      if (expr instanceof Binary product && isProduct(product)) {
        factor(product.left(), 1);
        factor(product.right(), product.op() == BinaryOp.MULTIPLY ? 1 : -1);
      } else {
        Exprs.children(expr).forEach(this::visit);
      }
    }

    private void factor(Expr expr, int sign) {
      exponent(expr)
          .ifPresentOrElse(
              own -> {
                small += Math.min(0, sign * own);
                large += Math.max(0, sign * own);
              },
              () -> visit(expr));
    }
  }

  /** Whether the inverse of a divisor is finite unless the divisor is zero. */
  public static boolean hasSafeInverse(Expr divisor) {
    return switch (divisor) {
      case Call call when call.function() == MathFunction.SQRT -> true;
      case Cast cast when !cast.operand().type().isReal() -> true;
      default -> Reals.staysAboveZero(divisor);
    };
  }
}
