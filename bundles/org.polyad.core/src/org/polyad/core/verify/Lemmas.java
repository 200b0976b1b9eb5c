package org.polyad.core.verify;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Facts;

/**
 * What is true of the products of unknowns in some facts, which isl takes for further unknowns. Two
 * products {@code x * w} and {@code y * w} are equal or at least {@code w} apart. That is all it
 * takes to tell tiles of any size apart.
 */
final class Lemmas {
  /** Each multiplies the cases. */
  private static final int MOST = 12;

  /** A value that is {@code count * width}. */
  private record Multiple(Expr value, Expr count, Expr width) {}

  private final List<Expr> certain = new ArrayList<>();

  /** Each is a list of cases, of which one holds. */
  private final List<List<List<Expr>>> lemmas = new ArrayList<>();

  /** The last facts are taken to matter most. */
  Lemmas(List<Expr> facts, Predicate<Variable> positive) {
    Set<Expr> parts = new LinkedHashSet<>();
    facts.reversed().forEach(fact -> Exprs.walk(fact, parts::add));
    List<Multiple> multiples = new ArrayList<>();
    for (Expr part : parts) {
      if (part instanceof Load load && positive.test(load.variable())) {
        certain.add(test(load, BinaryOp.GREATER, Integers.ZERO));
      } else if (part instanceof Binary product && isProduct(product)) {
        multiples.add(new Multiple(product, product.left(), product.right()));
        multiples.add(new Multiple(product, product.right(), product.left()));
        long divisor = commonFactor(product.left()) * commonFactor(product.right());
        if (divisor > 1) {
          certain.add(
              test(
                  Exprs.binary(BinaryOp.FLOOR_MODULO, product, Exprs.integer(divisor)),
                  BinaryOp.EQUAL,
                  Integers.ZERO));
        }
      }
    }
    for (int last = 0; last < multiples.size(); last++) {
      for (Multiple first : multiples.subList(0, last)) {
        Multiple second = multiples.get(last);
        if (!first.value.equals(second.value)
            && Linear.of(first.width).equals(Linear.of(second.width))) {
          lemmas.add(ordered(first, second));
        }
      }
    }
    multiples.forEach(
        multiple ->
            lemmas.add(
                ordered(multiple, new Multiple(Integers.ZERO, Integers.ZERO, multiple.width))));
    List<Cast> narrowings = parts.stream().filter(Lemmas::narrows).map(Cast.class::cast).toList();
    lemmas.addAll(0, narrowings.stream().map(Lemmas::narrowed).toList());
    if (!narrowings.isEmpty()) {
      parts.stream()
          .filter(part -> part.type() == Type.INT && !(part instanceof IntConst))
          .forEach(part -> certain.addAll(fitsInt(part)));
    }
  }

  static boolean isProduct(Binary binary) {
    return binary.op() == BinaryOp.MULTIPLY
        && binary.type().isExactInteger()
        && !Linear.of(binary.left()).isConstant()
        && !Linear.of(binary.right()).isConstant();
  }

  private static long commonFactor(Expr expr) {
    Linear form = Linear.of(expr);
    return form.terms().values().stream()
        .map(BigInteger::valueOf)
        .reduce(BigInteger.valueOf(form.constant()), BigInteger::gcd)
        .longValue();
  }

  /** Whether an expression makes an INT of a wider number. */
  static boolean narrows(Expr expr) {
    return expr instanceof Cast cast
        && cast.type() == Type.INT
        && cast.operand().type().isExactInteger();
  }

  private static List<Expr> fitsInt(Expr value) {
    return List.of(
        test(value, BinaryOp.GREATER_EQUAL, Exprs.integer(Integer.MIN_VALUE)),
        test(value, BinaryOp.LESS_EQUAL, Exprs.integer(Integer.MAX_VALUE)));
  }

  private static List<List<Expr>> narrowed(Cast cast) {
    Expr wide = cast.operand();
    return List.of(
        List.of(test(wide, BinaryOp.EQUAL, cast)),
        List.of(test(wide, BinaryOp.GREATER, Exprs.integer(Integer.MAX_VALUE))),
        List.of(test(wide, BinaryOp.LESS, Exprs.integer(Integer.MIN_VALUE))));
  }

  private static List<List<Expr>> ordered(Multiple one, Multiple other) {
    Expr width = one.width;
    BiFunction<Multiple, Multiple, List<Expr>> below =
        (low, high) ->
            List.of(
                test(width, BinaryOp.GREATER_EQUAL, Integers.ZERO),
                test(low.count, BinaryOp.LESS, high.count),
                test(Integers.plus(low.value, width), BinaryOp.LESS_EQUAL, high.value));
    return List.of(
        List.of(
            test(one.count, BinaryOp.EQUAL, other.count),
            test(one.value, BinaryOp.EQUAL, other.value)),
        below.apply(one, other),
        below.apply(other, one),
        List.of(test(width, BinaryOp.LESS, Integers.ZERO)));
  }

  private static Expr test(Expr left, BinaryOp op, Expr right) {
    return Exprs.binary(op, left, right);
  }

  /** Whether the facts cannot all hold. */
  boolean refute(Facts facts) {
    return refute(facts.and(certain), 0);
  }

  private boolean refute(Facts facts, int used) {
    return facts.areContradictory()
        || used < Math.min(lemmas.size(), MOST)
            && lemmas.get(used).stream()
                .allMatch(conditions -> refute(facts.and(conditions), used + 1));
  }
}
