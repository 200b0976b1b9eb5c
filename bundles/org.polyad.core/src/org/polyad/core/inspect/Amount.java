package org.polyad.core.inspect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A sum of products of quantities that are not negative, such as {@code 8 * m * n + 16 * n}.
 *
 * @param terms the coefficient, above zero, of each sorted list of factors
 */
record Amount(Map<List<String>, Long> terms) {
  static final Amount NONE = new Amount(Map.of());

  static Amount of(long number) {
    return number > 0 ? new Amount(Map.of(List.of(), number)) : NONE;
  }

  /** The formula must bind as tightly as a factor. */
  static Amount of(String formula) {
    return new Amount(Map.of(List.of(formula), 1L));
  }

  /** What all have in common stands outside the maximum. */
  static Amount largest(List<Amount> amounts) {
    List<Amount> rivals = new ArrayList<>();
    for (Amount amount : amounts) {
      if (rivals.stream().noneMatch(amount::isWithin)) {
        rivals.removeIf(rival -> rival.isWithin(amount));
        rivals.add(amount);
      }
    }
    Amount common =
        rivals.stream().reduce((one, other) -> one.minus(one.minus(other))).orElse(NONE);
    return rivals.size() < 2
        ? common
        : common.plus(
            of(
                rivals.stream()
                    .map(rival -> rival.minus(common).toString())
                    .reduce((one, other) -> "max(" + one + ", " + other + ")")
                    .orElseThrow()));
  }

  Amount plus(Amount other) {
    Map<List<String>, Long> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((factors, times) -> sum.merge(factors, times, Long::sum));
    return new Amount(sum);
  }

  Amount times(Amount other) {
    Map<List<String>, Long> product = new LinkedHashMap<>();
    terms.forEach(
        (own, times) ->
            other.terms.forEach(
                (factors, more) ->
                    product.merge(
                        Stream.concat(own.stream(), factors.stream()).sorted().toList(),
                        times * more,
                        Long::sum)));
    return new Amount(product);
  }

  /** Term by term, and down to zero at most. */
  private Amount minus(Amount other) {
    Map<List<String>, Long> rest = new LinkedHashMap<>(terms);
    other.terms.forEach((factors, times) -> rest.merge(factors, -times, Long::sum));
    rest.values().removeIf(times -> times <= 0);
    return new Amount(rest);
  }

  private boolean isWithin(Amount other) {
    return minus(other).terms.isEmpty();
  }

  /** The terms with the most factors come first. */
  @Override
  public String toString() {
    return terms.isEmpty()
        ? "0"
        : terms.entrySet().stream()
            .sorted(Comparator.comparingInt(term -> -term.getKey().size()))
            .map(
                term ->
                    Stream.concat(Stream.of(term.getValue().toString()), term.getKey().stream())
                        .collect(Collectors.joining(" * "))
                        .replaceFirst("^1 \\* ", ""))
            .collect(Collectors.joining(" + "));
  }
}
