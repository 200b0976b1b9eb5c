package org.polyad.core.emit.text;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/** Ways to write an expression as a person would, without changing its value. */
public final class Idioms {
  private Idioms() {}

  /** The expression without its leading minus sign, if it has one. */
  public static Optional<Expr> withoutMinus(Expr expr) {
    if (expr.type().isUnsigned()) {
      return Optional.empty();
    }
    return switch (expr) {
      case Unary unary when unary.op() == UnaryOp.NEGATE -> Optional.of(unary.operand());
      case RealConst real when Double.compare(real.value(), 0.0) < 0 -> Optional.of(real.negated());
      case IntConst whole when whole.value() < 0 && whole.value() > Integer.MIN_VALUE ->
          Optional.of(new IntConst(-whole.value(), whole.type()));
      case Binary product when passesSign(product) ->
          withoutMinus(product.left()).map(left -> new Binary(product.op(), left, product.right()));
      default -> Optional.empty();
    };
  }

  private static boolean passesSign(Binary binary) {
    return binary.op() == BinaryOp.MULTIPLY
        || binary.op().isGuarded()
        || binary.op() == BinaryOp.DIVIDE && binary.type().isReal();
  }

  /** One more than a whole number, where that is no longer to write: n for n - 1. */
  public static Optional<Expr> successor(Expr expr) {
    if (!expr.type().isExactInteger()) {
      return Optional.empty();
    }
    return switch (expr) {
      case IntConst whole when whole.value() < Integer.MAX_VALUE ->
          Optional.of(new IntConst(whole.value() + 1, whole.type()));
      case Cast cast when widens(cast) ->
          successor(cast.operand()).map(next -> Exprs.cast(cast.type(), next));
      case Binary binary when binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX ->
          successor(binary.left())
              .flatMap(
                  left ->
                      successor(binary.right()).map(right -> new Binary(binary.op(), left, right)));
      case Binary binary ->
          subtracted(binary)
              .map(
                  amount ->
                      amount == 1
                          ? binary.left()
                          : new Binary(
                              BinaryOp.SUBTRACT,
                              binary.left(),
                              new IntConst(amount - 1, binary.type())));
      default -> Optional.empty();
    };
  }

  private static Optional<Long> subtracted(Binary binary) {
    if (!(binary.right() instanceof IntConst whole) || whole.value() <= Integer.MIN_VALUE) {
      return Optional.empty();
    }
    long amount =
        binary.op() == BinaryOp.SUBTRACT
            ? whole.value()
            : binary.op() == BinaryOp.ADD ? -whole.value() : 0;
    return amount > 0 ? Optional.of(amount) : Optional.empty();
  }

  /** One more than a whole number. */
  public static Expr plusOne(Expr expr) {
    return successor(expr)
        .orElseGet(
            () ->
                expr instanceof Binary sum
                        && sum.op() == BinaryOp.ADD
                        && sum.right() instanceof IntConst whole
                        && whole.value() < Integer.MAX_VALUE
                    ? new Binary(
                        BinaryOp.ADD, sum.left(), new IntConst(whole.value() + 1, whole.type()))
                    : Exprs.binary(BinaryOp.ADD, expr, Exprs.integer(1)));
  }

  /**
   * Whether a conversion between integers keeps every value, and draws no warning if it is left
   * out.
   */
  static boolean widens(Cast cast) {
    Type from = cast.operand().type();
    Type to = cast.type();
    if (from.isReal() || to.isReal() || to.bytes() < Integer.BYTES) {
      return false;
    }
    return to.isUnsigned()
        ? from.isUnsigned() && from.bytes() >= Integer.BYTES && from.bytes() <= to.bytes()
        : from.bytes() < to.bytes() || from.isExactInteger() && from.bytes() == to.bytes();
  }

  /** What to write where the language converts to the expression's type by itself. */
  public static Expr unconverted(Expr expr) {
    return switch (expr) {
      case Cast cast when widens(cast) -> unconverted(cast.operand());
      case Cast cast
          when cast.type().isReal()
              && cast.operand().type().compareTo(cast.type()) < 0
              && !(cast.operand() instanceof IntConst) ->
          unconverted(cast.operand());
      case IntConst whole
          when whole.type() != Type.BOOL
              && whole.value() == (int) whole.value()
              && (whole.value() >= 0 || !whole.type().isUnsigned()) ->
          new IntConst(whole.value(), Type.INT);
      case RealConst real when !Double.isFinite(real.value()) ->
          new RealConst(real.value(), Type.FLOAT);
      default -> expr;
    };
  }

  /** Two operands of one type, without the conversions that the language makes by itself. */
  static List<Expr> unconverted(Expr left, Expr right) {
    Expr bareLeft = unconverted(left);
    Expr bareRight = unconverted(right);
    for (List<Expr> pair :
        List.of(List.of(bareLeft, bareRight), List.of(left, bareRight), List.of(bareLeft, right))) {
      if (Exprs.common(pair.get(0).type(), pair.get(1).type()) == left.type()) {
        return pair;
      }
    }
    return List.of(left, right);
  }

  /**
   * A comparison in its plainest form: i &lt; n for i &lt;= n - 1, and no test of an unsigned
   * number's sign.
   */
  static Expr comparison(Binary test) {
    Expr left = test.left();
    Expr right = test.right();
    Expr bare = unconverted(left);
    if (Exprs.is(right, 0) && !left.type().isReal() && bare.type().isUnsigned()) {
      return test.op() == BinaryOp.LESS
          ? Exprs.FALSE
          : test.op() == BinaryOp.GREATER_EQUAL ? Exprs.TRUE : test;
    }
    if (test.op() == BinaryOp.LESS_EQUAL && !(right instanceof IntConst)) {
      return successor(right).<Expr>map(end -> new Binary(BinaryOp.LESS, left, end)).orElse(test);
    }
    if (test.op() == BinaryOp.GREATER_EQUAL
        && right instanceof Binary sum
        && sum.type().isExactInteger()
        && sum.op() == BinaryOp.ADD
        && Exprs.is(sum.right(), 1)) {
      return new Binary(BinaryOp.GREATER, left, sum.left());
    }
    return test;
  }

  /** The opposite of a condition. That of an ordering of reals stays as it is, for NaN's sake. */
  public static Expr not(Expr condition) {
    if (condition instanceof Unary unary && unary.op() == UnaryOp.NOT) {
      return unary.operand();
    }
    if (condition instanceof Binary test
        && test.op().isComparison()
        && !test.left().type().isReal()) {
      return new Binary(test.op().opposite(), test.left(), test.right());
    }
    return new Unary(UnaryOp.NOT, condition);
  }
}
