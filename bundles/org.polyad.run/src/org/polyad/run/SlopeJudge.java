package org.polyad.run;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * Decides which slopes are wrong. Each is taken per unit of its input, so that the slope of 1e-13
 * in a parameter of 1e13 counts as much as a slope of 1 in a parameter of 1.
 */
final class SlopeJudge {
  /** A reference that is known to this fraction can show a gross error, though not a slight one. */
  private static final double ROUGHLY = 0.1;

  /** How far beyond what is allowed a gross error lies. */
  private static final double GROSS = 4;

  /** Rounding may move a claim this many times as far as it has been seen to. */
  private static final double WOBBLES = 64;

  private static final int MOST_NAMES = 6;

  /**
   * One slope per unit, as the derivative claims it and as differences give it.
   *
   * @param wobble how far rounding has been seen to move the claim; infinite if that is not known
   * @param spread how much larger than one element's its errors may be
   */
  record Comparison(
      String name,
      double claimed,
      double wobble,
      Ladder.Rung reference,
      double unit,
      double spread) {}

  private final List<Comparison> all;
  private final Precision precision;
  private final boolean allZero;

  /** The largest slope per unit, against which smaller ones are negligible. */
  private final double scale;

  /** The largest slope as it stands. */
  private final double steepest;

  /** What the derivative's own rounding may add to a slope. */
  private final double floor;

  SlopeJudge(List<Comparison> all, Precision precision, double largestTerm) {
    this.all = all;
    this.precision = precision;
    this.allZero = all.stream().noneMatch(one -> one.reference().resolves(1));
    double size = largestTerm > 0 ? largestTerm : 1;
    this.scale = largest(Comparison::spread).orElse(Math.min(1, size));
    this.steepest = largest(one -> one.spread() * one.unit()).orElse(1.0);
    this.floor = precision.floor() * Math.min(scale, size);
  }

  private Optional<Double> largest(ToDoubleFunction<Comparison> divisor) {
    return all.stream()
        .filter(one -> one.reference().resolves(1))
        .map(one -> Math.abs(one.reference().slope()) / divisor.applyAsDouble(one))
        .max(Double::compare);
  }

  Verdict judge(String scope) {
    List<Comparison> judged =
        all.stream()
            .filter(
                one ->
                    isSharp(one, scale) || one.reference().resolves(ROUGHLY) && excess(one) > GROSS)
            .toList();
    long wrong = judged.stream().filter(one -> excess(one) > 1).count();
    long unsure = all.stream().filter(one -> !counts(one)).count();
    long faint = all.stream().filter(one -> counts(one) && isFaint(one)).count();
    List<String> open =
        all.stream()
            .filter(one -> !(judged.contains(one) && excess(one) > 1) && !isConfirmed(one))
            .map(Comparison::name)
            .distinct()
            .toList();
    String summary =
        "slopes: "
            + scope
            + (allZero && unsure < all.size() ? ", all zero" : "")
            + tally(unsure, "left out, where the original has a kink or too much rounding")
            + tally(faint, "too small beside the others to be checked closely")
            + tally(wrong, "wrong");
    Verdict.Kind ifNoneWrong =
        2 * unsure <= all.size() ? Verdict.Kind.AGREES : Verdict.Kind.UNDECIDED;
    Verdict.Kind kind = wrong > 0 ? Verdict.Kind.DIFFERS : ifNoneWrong;
    // Where a slope is all but zero, a relative difference would alarm without cause.
    Verdict verdict =
        judged.stream()
            .max(
                Comparator.comparing(
                        (Comparison one) -> excess(one) > 1 || one.reference().resolves(1))
                    .thenComparingDouble(this::excess))
            .map(worst -> Verdict.of(kind, summary, "worst element: " + contrast(worst)))
            .orElse(Verdict.of(kind, summary));
    return open.isEmpty() ? verdict : verdict.and(undecided(open));
  }

  private static Verdict undecided(List<String> names) {
    int rest = names.size() - MOST_NAMES;
    return Verdict.of(
        Verdict.Kind.AGREES_IN_PART,
        (names.size() == 1 ? "undecided: the slope in " : "undecided: the slopes in ")
            + String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMES)))
            + (rest > 0 ? " and " + rest + " more" : ""));
  }

  /** Whether the reference bears a claim out, and does not merely fail to refute it. */
  private boolean isConfirmed(Comparison one) {
    return counts(one)
        && (isNil(one) || one.reference().resolves(ROUGHLY) && excess(one, 0) <= GROSS);
  }

  /** Whether both are lost in the last digit of the largest slope. */
  private boolean isNil(Comparison one) {
    return Math.abs(one.claimed()) + Math.abs(one.reference().slope())
        <= precision.epsilon() * scale;
  }

  /** A tiny input may be one that happens to be near zero, whose slope matters all the same. */
  private boolean counts(Comparison one) {
    return isSharp(one, one.unit() < 1 ? Math.min(scale, steepest * one.unit()) : scale);
  }

  private boolean isSharp(Comparison one, double largest) {
    return one.reference().resolves(precision.sharp())
        || Ladder.MARGIN * one.reference().error()
            <= precision.sharp() * largest * one.spread() / 10;
  }

  private boolean isFaint(Comparison one) {
    return !isNil(one) && !one.reference().resolves(precision.sharp());
  }

  /**
   * The difference as a multiple of what is allowed. A gross error in a tiny slope is excused only
   * by rounding that the derivative really has.
   */
  private double excess(Comparison one) {
    double most = floor * one.spread();
    double strict = excess(one, Math.min(most, WOBBLES * one.wobble()));
    return one.reference().resolves(ROUGHLY) && strict > GROSS ? strict : excess(one, most);
  }

  private double excess(Comparison one, double rounding) {
    Ladder.Rung reference = one.reference();
    double allowed =
        Ladder.MARGIN * reference.error()
            + precision.relative() * Math.abs(reference.slope())
            + rounding;
    return Double.isFinite(one.claimed())
        ? Math.abs(one.claimed() - reference.slope()) / allowed
        : Double.POSITIVE_INFINITY;
  }

  private static String contrast(Comparison one) {
    return Verdict.contrast(
        "the slope in " + one.name(),
        one.claimed() / one.unit(),
        one.reference().slope() / one.unit());
  }

  private static String tally(long count, String what) {
    return count > 0 ? "; " + count + " " + what : "";
  }
}
