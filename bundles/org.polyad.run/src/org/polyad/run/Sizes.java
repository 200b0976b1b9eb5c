package org.polyad.run;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Chooses values for the integer scalars that the user left open. */
final class Sizes {
  private static final int SEARCH_STEPS = 300_000;
  private static final int CANDIDATES = 600;
  private static final double SMALL_WORK = 2e6;
  private static final long MEDIUM_FACTOR = 20;
  private static final double MEDIUM_WORK = 1e5;
  private static final double MEDIUM_ELEMENTS = 2e4;
  private static final double TIMED_WORK = 5e7;
  private static final double TIMED_ELEMENTS = 6e6;
  private static final long LARGEST = 10_000_000;
  private static final long[] FIRST_CHOICES = {6, 5, 7, 4, 8};

  private final Procedure procedure;
  private final Map<Variable, Long> given;
  private final List<Variable> open;
  private final List<Variable> lengths;

  /** Whether some sizes agree with the files that the user has given. */
  private final Predicate<Survey> suitable;

  Sizes(
      Procedure procedure,
      List<Slot> slots,
      List<Variable> lengths,
      Map<Variable, Long> given,
      Predicate<Survey> suitable) {
    this.suitable = suitable;
    this.lengths = lengths;
    this.procedure = procedure;
    this.given = given;
    this.open = all(slots, lengths).stream().filter(size -> !given.containsKey(size)).toList();
  }

  /** The integer scalars, and then the lengths of Java's arrays. */
  static List<Variable> all(List<Slot> slots, List<Variable> lengths) {
    return Stream.concat(slots.stream().filter(Slot::isSize).map(Slot::variable), lengths.stream())
        .toList();
  }

  boolean hasOpen() {
    return !open.isEmpty();
  }

  /** Small sizes, best first: those that seem valid and make the most of the function run. */
  List<Survey> small() {
    Random random = new Random(1);
    List<Long> constants = constants();
    Map<Map<Variable, Long>, Survey> surveys = new LinkedHashMap<>();
    int steps = 0;
    for (int round = 0; round < CANDIDATES && steps < SEARCH_STEPS; round++) {
      steps +=
          surveys
              .computeIfAbsent(
                  candidate(round, random, constants), sizes -> new Survey(procedure, sizes))
              .steps();
    }
    if (surveys.values().stream().anyMatch(suitable)) {
      surveys.values().removeIf(suitable.negate());
    }
    int most =
        surveys.values().stream().mapToInt(survey -> survey.covered().size()).max().orElse(0);
    return surveys.values().stream()
        .sorted(
            Comparator.comparing(Survey::isSuspect)
                .thenComparing(survey -> survey.work() > SMALL_WORK)
                .thenComparingInt(survey -> most - survey.covered().size()))
        .toList();
  }

  /** Sizes that take long enough to time: small ones, scaled up. */
  Survey large() {
    return scaled(small().getFirst(), LARGEST, TIMED_WORK, TIMED_ELEMENTS);
  }

  /** Sizes with which each thread's share of a loop fills vector lanes, and that still run fast. */
  Survey medium(Survey base) {
    return scaled(base, MEDIUM_FACTOR, MEDIUM_WORK, MEDIUM_ELEMENTS);
  }

  /** The open sizes times a factor, for a function whose work only running it can tell. */
  Optional<Survey> times(Survey base, long factor) {
    Map<Variable, Long> sizes = new LinkedHashMap<>(base.sizes());
    open.forEach(
        size ->
            sizes.computeIfPresent(
                size,
                (any, value) -> value > 1 && fits(value * factor, size) ? value * factor : value));
    return Optional.of(new Survey(procedure, sizes))
        .filter(next -> !sizes.equals(base.sizes()) && suitable.test(next));
  }

  private Survey scaled(Survey base, long mostFactor, double work, double mostElements) {
    Survey best = base;
    for (long factor = 2; factor < mostFactor && best.work() < work; factor += factor / 5 + 1) {
      Map<Variable, Long> sizes = new LinkedHashMap<>(base.sizes());
      for (Variable size : open) {
        long value = sizes.getOrDefault(size, 0L);
        sizes.put(
            size,
            value > 1 && fits(value * factor, size)
                ? value * factor
                : best.sizes().getOrDefault(size, value));
      }
      Survey next = new Survey(procedure, sizes);
      if (elements(next) > mostElements || next.work() > 4 * work) {
        break;
      }
      if (!next.isSuspect() && suitable.test(next) && next.work() > best.work()) {
        best = next;
      }
    }
    return best;
  }

  /** A global of fixed size takes its room whatever the sizes. */
  private double elements(Survey survey) {
    return Stream.concat(
            procedure.parts().stream(),
            procedure.externs().stream()
                .filter(
                    global -> global.variable().knownExtents().size() < global.variable().rank())
                .map(Global.Extern::part))
        .mapToDouble(part -> Shape.guess(part.variable(), Optional.empty(), survey).count())
        .sum();
  }

  private Map<Variable, Long> candidate(int round, Random random, List<Long> constants) {
    Map<Variable, Long> sizes = new LinkedHashMap<>(given);
    for (int at = 0; at < open.size(); at++) {
      long value =
          round == 0 ? FIRST_CHOICES[at % FIRST_CHOICES.length] : draw(round, random, constants);
      sizes.put(open.get(at), fits(value, open.get(at)) ? value : value & 1);
    }
    if (round % 3 == 0) {
      // Methods often need arrays of one length, which may be an argument too.
      sizes.values().stream()
          .findFirst()
          .map(first -> Math.max(0, first))
          .ifPresent(
              first ->
                  lengths.stream()
                      .filter(open::contains)
                      .forEach(length -> sizes.put(length, first)));
    }
    if (round % 2 == 0) {
      // A leading dimension below a row's length is seldom what the author meant.
      long widest = sizes.values().stream().reduce(0L, Math::max) + 1;
      open.stream()
          .filter(size -> size.name().matches("(?i)ld.?|.*(stride|pitch)") && fits(widest, size))
          .forEach(size -> sizes.put(size, widest));
    }
    return sizes;
  }

  /**
   * Later rounds go further afield, and at last to the constants that the function compares its
   * sizes with.
   */
  private static long draw(int round, Random random, List<Long> constants) {
    if (round < 30) {
      return random.nextLong(3, 10);
    }
    if (round < CANDIDATES / 2 && round % 3 != 0) {
      return random.nextLong(0, 13);
    }
    if (random.nextBoolean() || constants.isEmpty()) {
      return random.nextLong(1, round < CANDIDATES / 2 ? 20 : 40);
    }
    long constant = constants.get(random.nextInt(constants.size()));
    long[] near = {constant, constant + 1, constant + 4, 2 * constant + 4, 3 * constant};
    return near[random.nextInt(near.length)];
  }

  private List<Long> constants() {
    Set<Long> found = new TreeSet<>();
    Stmts.walk(
        procedure.body(),
        stmt ->
            Stmts.operands(stmt)
                .forEach(
                    operand ->
                        Exprs.walk(
                            operand,
                            expr -> {
                              if (expr instanceof Expr.IntConst constant
                                  && constant.value() > 2
                                  && constant.value() <= 100_000) {
                                found.add(constant.value());
                              }
                            })));
    return List.copyOf(found);
  }

  static boolean fits(long value, Variable size) {
    return Constants.wrap(value, size.type()) == value && (value >= 0 || !size.type().isUnsigned());
  }
}
