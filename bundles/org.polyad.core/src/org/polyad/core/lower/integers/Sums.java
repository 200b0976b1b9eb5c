package org.polyad.core.lower.integers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;

/**
 * Builds and takes apart signed sums and products, such as offsets. What it combines, it combines
 * in 64 bits.
 */
public final class Sums {

  private Sums() {}

  /** One term of a sum. */
  public record Term(Expr value, boolean negative) {}

  /** A number that is {@code quotient * divisor + rest}. */
  public record Split(Expr quotient, Expr rest) {}

  public static Expr plus(Expr left, Expr right) {
    if (Constants.is(left, 0)) {
      return right;
    }
    OptionalLong constant = Constants.value(right);
    return constant.isPresent()
        ? shifted(left, constant.getAsLong())
        : Exprs.binary(BinaryOp.ADD, wide(left), right);
  }

  public static Expr minus(Expr left, Expr right) {
    OptionalLong constant = Constants.value(right);
    if (constant.isPresent()) {
      return shifted(left, -constant.getAsLong());
    }
    return Constants.is(left, 0)
        ? Exprs.unary(UnaryOp.NEGATE, wide(right))
        : Exprs.binary(BinaryOp.SUBTRACT, wide(left), right);
  }

  /** Adds a constant in the expression's own type, merging it with one at the end. */
  public static Expr shifted(Expr expr, long amount) {
    if (amount == 0) {
      return expr;
    }
    OptionalLong constant = Constants.value(expr);
    if (constant.isPresent()) {
      return Exprs.integer(constant.getAsLong() + amount);
    }
    if (expr instanceof Binary sum
        && sum.right() instanceof IntConst last
        && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)) {
      return shifted(
          sum.left(), amount + (sum.op() == BinaryOp.ADD ? last.value() : -last.value()));
    }
    return Exprs.binary(
        amount > 0 ? BinaryOp.ADD : BinaryOp.SUBTRACT, expr, Exprs.integer(Math.abs(amount)));
  }

  public static Expr times(Expr left, Expr right) {
    if (Constants.is(left, 0) || Constants.is(right, 1)) {
      return left;
    }
    if (Constants.is(right, 0) || Constants.is(left, 1)) {
      return right;
    }
    Expr product = Exprs.binary(BinaryOp.MULTIPLY, wide(left), right);
    OptionalLong constant = Constants.value(product);
    return constant.isPresent() ? Exprs.integer(constant.getAsLong()) : product;
  }

  public static Expr product(List<Expr> factors) {
    return factors.stream().reduce(Integers.ONE, Sums::times);
  }

  public static Expr floorDivide(Expr dividend, Expr divisor) {
    return Constants.is(divisor, 1)
        ? dividend
        : Exprs.binary(BinaryOp.FLOOR_DIVIDE, dividend, divisor);
  }

  private static Expr wide(Expr expr) {
    return Exprs.cast(Type.LONG, expr);
  }

  /** Strips conversions from one signed type to another that is no narrower. */
  public static Expr bare(Expr expr) {
    return expr instanceof Cast cast && Linear.widens(cast) ? bare(cast.operand()) : expr;
  }

  /** The linear form, in which a constant counts however it is written. */
  public static Linear linear(Expr expr) {
    return Linear.of(folded(expr));
  }

  private static Expr folded(Expr expr) {
    OptionalLong value = Constants.value(expr);
    if (value.isPresent()) {
      return Exprs.integer(value.getAsLong());
    }
    Expr bare = bare(expr);
    if (!bare.type().isExactInteger()) {
      return bare;
    }
    return switch (bare) {
      case Binary ring when ring.op().isRing() ->
          Exprs.binary(ring.op(), folded(ring.left()), folded(ring.right()));
      case Unary negation when negation.op() == UnaryOp.NEGATE ->
          Exprs.unary(UnaryOp.NEGATE, folded(negation.operand()));
      default -> bare;
    };
  }

  /** Whether two signed expressions are visibly equal. */
  public static boolean same(Expr left, Expr right) {
    return left.equals(right) || linear(left).equals(linear(right));
  }

  public static List<Term> terms(Expr expr) {
    List<Term> terms = new ArrayList<>();
    collect(expr, false, terms);
    return terms;
  }

  private static void collect(Expr expr, boolean negative, List<Term> terms) {
    Expr bare = bare(expr);
    if (bare instanceof Binary sum
        && sum.type().isExactInteger()
        && (sum.op() == BinaryOp.ADD || sum.op() == BinaryOp.SUBTRACT)) {
      collect(sum.left(), negative, terms);
      collect(sum.right(), negative ^ sum.op() == BinaryOp.SUBTRACT, terms);
    } else if (bare instanceof Unary negation
        && negation.type().isExactInteger()
        && negation.op() == UnaryOp.NEGATE) {
      collect(negation.operand(), !negative, terms);
    } else {
      terms.add(new Term(bare, negative));
    }
  }

  public static Expr add(Expr sum, Term term) {
    return term.negative() ? minus(sum, term.value()) : plus(sum, term.value());
  }

  /** Divides the terms that are visibly multiples of the divisor, and keeps the others. */
  public static Split split(Expr dividend, Expr divisor) {
    Expr quotient = Integers.ZERO;
    Expr rest = Integers.ZERO;
    for (Term term : terms(dividend)) {
      Optional<Expr> part = divideTerm(term.value(), bare(divisor));
      if (part.isPresent()) {
        quotient = add(quotient, new Term(part.get(), term.negative()));
      } else {
        rest = add(rest, term);
      }
    }
    return new Split(quotient, rest);
  }

  /** The quotient, if the dividend is visibly a multiple of the divisor. */
  public static Optional<Expr> divide(Expr dividend, Expr divisor) {
    if (Constants.is(divisor, 1)) {
      return Optional.of(dividend);
    }
    if (same(dividend, divisor)) {
      return Optional.of(Integers.ONE);
    }
    Split split = split(dividend, divisor);
    return Constants.is(split.rest(), 0) ? Optional.of(split.quotient()) : Optional.empty();
  }

  private static Optional<Expr> divideTerm(Expr term, Expr divisor) {
    OptionalLong number = Constants.value(term);
    long by = Constants.value(divisor).orElse(0);
    if (number.isPresent()) {
      long value = number.getAsLong();
      return value == 0
          ? Optional.of(Integers.ZERO)
          : by != 0 && value % by == 0 ? Optional.of(Exprs.integer(value / by)) : Optional.empty();
    }
    if (same(term, divisor)) {
      return Optional.of(Integers.ONE);
    }
    if (term instanceof Binary product
        && product.op() == BinaryOp.MULTIPLY
        && product.type().isExactInteger()) {
      return divide(product.right(), divisor)
          .map(part -> times(bare(product.left()), part))
          .or(
              () ->
                  divide(product.left(), divisor).map(part -> times(part, bare(product.right()))));
    }
    return Optional.empty();
  }
}
