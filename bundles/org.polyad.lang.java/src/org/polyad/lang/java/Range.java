package org.polyad.lang.java;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Type;

/**
 * Where the exact value of an integer expression lies, in terms of sizes that are known before its
 * loops start.
 *
 * @param lows the value is at least the least of these
 * @param highs it is at most the greatest of these
 */
record Range(List<Linear> lows, List<Linear> highs) {
  /** Stands for any larger number, and leaves room for a sum of two. */
  private static final long FAR = 1L << 61;

  private static final int MOST_ENDS = 16;

  static final Range UNKNOWN = new Range(List.of(Linear.of(-FAR)), List.of(Linear.of(FAR)));

  static Range between(long low, long high) {
    return of(Stream.of(Linear.of(low)), Stream.of(Linear.of(high)));
  }

  static Range exactly(Expr value) {
    List<Linear> size = List.of(new Linear(Map.of(value, 1L), 0));
    return value instanceof Expr.IntConst known
        ? between(known.value(), known.value())
        : new Range(size, size);
  }

  static Range ofType(Type type) {
    return type == Type.INT ? between(Integer.MIN_VALUE, Integer.MAX_VALUE) : UNKNOWN;
  }

  private static Range of(Stream<Linear> lows, Stream<Linear> highs) {
    Comparator<Linear> order = Comparator.comparingLong(Linear::constant);
    Range range = new Range(outermost(lows, order.reversed()), outermost(highs, order));
    return range.ends().count() > MOST_ENDS || range.isUnknown() ? UNKNOWN : range;
  }

  /** Of the ends that differ only in their constants, it keeps the last in an order. */
  private static List<Linear> outermost(Stream<Linear> ends, Comparator<Linear> order) {
    Map<Map<Expr, Long>, Linear> byTerms = new LinkedHashMap<>();
    ends.forEach(end -> byTerms.merge(end.terms(), end, BinaryOperator.maxBy(order)));
    return List.copyOf(byTerms.values());
  }

  private Stream<Linear> ends() {
    return Stream.concat(lows.stream(), highs.stream());
  }

  private double largestNumber() {
    return ends()
        .flatMap(end -> Stream.concat(end.terms().values().stream(), Stream.of(end.constant())))
        .mapToDouble(number -> Math.abs((double) number))
        .max()
        .orElse(0);
  }

  boolean isUnknown() {
    return largestNumber() >= FAR;
  }

  /** Whether it is one value, which no loop moves. */
  boolean isFixed() {
    return lows.size() == 1 && lows.equals(highs);
  }

  boolean isNumeric() {
    return ends().allMatch(Linear::isConstant);
  }

  boolean uses(Predicate<Expr> sizes) {
    return ends().flatMap(end -> end.terms().keySet().stream()).anyMatch(sizes);
  }

  /** The values of a counter that starts in this range and ends in another above it. */
  Range upTo(Range other) {
    return of(lows.stream(), other.highs.stream());
  }

  Range hull(Range other) {
    return of(
        Stream.concat(lows.stream(), other.lows.stream()),
        Stream.concat(highs.stream(), other.highs.stream()));
  }

  Range plus(Range other) {
    return isUnknown() || other.isUnknown()
        ? UNKNOWN
        : of(
            lows.stream().flatMap(end -> other.lows.stream().map(end::plus)),
            highs.stream().flatMap(end -> other.highs.stream().map(end::plus)));
  }

  Range times(long factor) {
    return largestNumber() * Math.abs((double) factor) >= FAR
        ? UNKNOWN
        : of(
            (factor < 0 ? highs : lows).stream().map(end -> end.times(factor)),
            (factor < 0 ? lows : highs).stream().map(end -> end.times(factor)));
  }

  /** Unknown unless one factor lies between numbers. */
  Range times(Range other) {
    if (!other.isNumeric()) {
      return isNumeric() ? other.times(this) : UNKNOWN;
    }
    return other.ends().map(end -> times(end.constant())).reduce(Range::hull).orElseThrow();
  }
}
