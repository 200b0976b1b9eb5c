package org.polyad.core.normalize;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;

/** Finds the width of the rows in subscripts such as {@code i * m + j}, and splits them by it. */
record Strides(List<Expr> factors, long multiple) {
  /** A subscript as {@code row * width + column}. */
  record Split(Expr row, Expr column) {}

  /**
   * The factors that are {@code stable} and common to all products of which some other factor is
   * not.
   */
  static Optional<Strides> of(List<Expr> subscripts, Predicate<Expr> stable) {
    return each(subscripts, stable).stream()
        .reduce(Strides::sharedWith)
        .filter(strides -> !strides.factors.isEmpty());
  }

  /** The stable factors of each such product. */
  static List<Strides> each(List<Expr> subscripts, Predicate<Expr> stable) {
    Set<Strides> found = new LinkedHashSet<>();
    for (Expr subscript : subscripts) {
      for (Map.Entry<Expr, Long> term : Linear.of(subscript).terms().entrySet()) {
        List<Expr> all = factors(term.getKey());
        List<Expr> fixed = all.stream().filter(stable).toList();
        if (!fixed.isEmpty() && fixed.size() < all.size()) {
          found.add(new Strides(fixed, Math.abs(term.getValue())));
        }
      }
    }
    return List.copyOf(found);
  }

  private Strides sharedWith(Strides other) {
    List<Expr> left = new ArrayList<>(other.factors);
    return new Strides(
        factors.stream().filter(left::remove).toList(),
        BigInteger.valueOf(multiple).gcd(BigInteger.valueOf(other.multiple)).longValue());
  }

  private static List<Expr> factors(Expr atom) {
    return atom instanceof Binary product
            && product.op() == BinaryOp.MULTIPLY
            && product.type().isExactInteger()
        ? Stream.of(product.left(), product.right())
            .flatMap(side -> factors(Linear.of(side).toExpr()).stream())
            .toList()
        : List.of(atom);
  }

  private static Expr product(List<Expr> factors) {
    return factors.stream()
        .reduce((left, right) -> Integers.apply(BinaryOp.MULTIPLY, left, right))
        .orElse(Exprs.integer(1));
  }

  Expr width() {
    return Integers.times(product(factors), multiple);
  }

  /**
   * That the width does not overflow, for subscripts that have multiplied its factors in 64 bits.
   */
  Expr fits() {
    return factors.size() < 2 || width().type() != Type.INT
        ? Exprs.TRUE
        : Exprs.binary(
            BinaryOp.LESS,
            factors.stream()
                .map(factor -> Exprs.cast(Type.DOUBLE, factor))
                .reduce((left, right) -> Exprs.binary(BinaryOp.MULTIPLY, left, right))
                .orElseThrow(),
            Exprs.constant(Integer.MAX_VALUE / multiple, Type.DOUBLE));
  }

  /** Moves every multiple of the width into the row, and then {@code shift} more. */
  Split split(Expr subscript, long shift) {
    Linear row = Linear.of(shift);
    Linear column = Linear.of(subscript);
    for (Map.Entry<Expr, Long> term : Linear.of(subscript).terms().entrySet()) {
      List<Expr> rest = new ArrayList<>(factors(term.getKey()));
      if (term.getValue() % multiple == 0 && factors.stream().allMatch(rest::remove)) {
        row = row.plus(Linear.of(product(rest)).times(term.getValue() / multiple));
        column = column.without(term.getKey());
      }
    }
    return new Split(row.toExpr(), column.minus(Linear.of(width()).times(shift)).toExpr());
  }
}
