package org.polyad.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Slopes of a weighted sum of the original's outputs, each with its uncertainty.
 *
 * <p>The step shrinks until only rounding is left, and central differences are extrapolated
 * (Richardson). The uncertainty adds up the change between two extrapolations, the rounding of the
 * outputs that move, and the gap between the slopes to the left and to the right, which stays open
 * at a kink.
 */
final class Differences {
  /** The central difference at one step, and how much the one-sided ones differ. */
  private record Sample(double step, double central, double gap) {
    /** The error of a central difference goes with the square of its step. */
    double slopeWith(Sample wider) {
      double ratio = wider.step / step;
      return central + (central - wider.central) / (ratio * ratio - 1);
    }

    /** The part of the gap that does not shrink with the step. */
    double kinkWith(Sample wider) {
      return gap + (gap - wider.gap) / (wider.step / step - 1);
    }
  }

  /** Transcendental, so that no period divides several steps, as it might if they were halved. */
  private static final double RATIO = Math.exp(0.75);

  /** The smallest step, in units of the last digit of what it changes. */
  private static final double LEAST_DIGITS = 16;

  private static final double GOOD_ENOUGH = 1e-3;

  /** The largest step for a faint slope. A larger one would change the sign of its input. */
  private static final double WIDEST = 0.5;

  private final Harness harness;
  private final Point point;
  private final WeightedSum sum;
  private final Precision precision;
  private final double largestTerm;
  private boolean hangsFarOff;

  Differences(Harness harness, Point point, WeightedSum sum, Precision precision) {
    this.harness = harness;
    this.point = point;
    this.sum = sum;
    this.precision = precision;
    this.largestTerm =
        IntStream.range(0, sum.weights().length).mapToDouble(sum::term).max().orElse(0);
  }

  /** A power of two that is a fitting unit for changes of a value. */
  static double unit(double value) {
    double size = Math.abs(value);
    return size == 0 || size > 0x1p-10 && size < 1 ? 1 : Math.scalb(1.0, Math.getExponent(size));
  }

  double largestTerm() {
    return largestTerm;
  }

  /** The direction's entries are the units of their inputs, with either sign, or zero. */
  Ladder along(double[] direction) {
    List<Ladder.Rung> rungs = new ArrayList<>();
    List<Sample> samples = new ArrayList<>();
    BitSet moving = new BitSet();
    double least = Double.POSITIVE_INFINITY;
    boolean settled = false;
    double digit = 2 * precision.epsilon();
    for (double step = precision.firstStep(); step >= LEAST_DIGITS * digit; step /= RATIO) {
      try {
        // Whole last digits are added without rounding.
        samples.addFirst(sample(direction, Math.rint(step / digit) * digit, moving));
      } catch (Mishap mishap) {
        if (mishap.isHang()) {
          break;
        }
        samples.clear();
      }
      if (samples.size() >= 3) {
        Ladder.Rung rung = rung(samples, mass(moving));
        rungs.add(rung);
        least = Math.min(least, rung.error());
        boolean exact = rung.error() <= GOOD_ENOUGH * precision.relative() * Math.abs(rung.slope());
        settled = exact || rung.isAllRounding();
        if (exact || settled && 2 * rung.noise() >= least) {
          break;
        }
      }
    }
    Ladder ladder = Ladder.of(rungs, settled, precision.rough() * mass(moving));
    return ladder.isDrowned(precision.sharp()) && !hangsFarOff
        ? ladder.continued(wider(direction, moving))
        : ladder;
  }

  /** Rungs above the first step, the smallest first, for a slope that barely moves the outputs. */
  private List<Ladder.Rung> wider(double[] direction, BitSet moving) {
    List<Ladder.Rung> rungs = new ArrayList<>();
    List<Sample> samples = new ArrayList<>();
    double digit = 2 * precision.epsilon();
    try {
      if (moving.isEmpty()) {
        sample(direction, WIDEST, moving);
      }
      for (double step = precision.firstStep() / RATIO;
          step <= WIDEST && !moving.isEmpty();
          step *= RATIO) {
        samples.add(sample(direction, Math.rint(step / digit) * digit, moving));
        if (samples.size() >= 3) {
          rungs.add(rung(samples.subList(samples.size() - 3, samples.size()), mass(moving)));
        }
      }
    } catch (Mishap mishap) {
      hangsFarOff = mishap.isHang();
    }
    return rungs;
  }

  /** The samples have the smallest step first. */
  private Ladder.Rung rung(List<Sample> samples, double mass) {
    Sample last = samples.get(0);
    double slope = last.slopeWith(samples.get(1));
    double noise = precision.epsilon() * (mass + 2 * Math.abs(slope)) / last.step();
    double error =
        Math.abs(slope - samples.get(1).slopeWith(samples.get(2)))
            + Math.abs(last.kinkWith(samples.get(1)))
            + noise;
    return new Ladder.Rung(last.step(), slope, error, noise);
  }

  /** Subtracts before it sums, so that outputs which stay put add no rounding. */
  private Sample sample(double[] direction, double step, BitSet moving) throws Mishap {
    double[] weights = sum.weights();
    double[] ahead = displaced(direction, step);
    double[] behind = displaced(direction, -step);
    double central = 0;
    double gap = 0;
    for (int at = 0; at < weights.length; at++) {
      double rise = ahead[at] - point.outputs()[at];
      double fall = point.outputs()[at] - behind[at];
      if (weights[at] != 0 && (rise != 0 || fall != 0)) {
        moving.set(at);
        central += weights[at] * (rise + fall) / (2 * step);
        gap += weights[at] * (rise - fall) / step;
      }
    }
    if (!Double.isFinite(central) || !Double.isFinite(gap)) {
      throw new Mishap("is not finite nearby");
    }
    return new Sample(step, central, gap);
  }

  private double[] displaced(double[] direction, double step) throws Mishap {
    double[] inputs = new double[direction.length];
    Arrays.setAll(inputs, at -> point.inputs()[at] + step * direction[at]);
    return harness.original(inputs);
  }

  /** If nothing moves, a slope may still hide below the last digit of any output. */
  private double mass(BitSet moving) {
    return moving.isEmpty() ? largestTerm : moving.stream().mapToDouble(sum::term).sum();
  }
}
