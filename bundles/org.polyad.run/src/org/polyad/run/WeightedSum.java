package org.polyad.run;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyad.core.Routine;
import org.polyad.core.ir.Stmts;

/**
 * The sum of the outputs whose gradient is checked. Its weights are random, and larger for small
 * outputs, so that an error in one of those does not drown in the rounding of a large one.
 *
 * @param scales for each output, the size of which its rounding error is a part in epsilon. That
 *     exceeds its own size if it is a difference of larger numbers.
 */
record WeightedSum(double[] weights, double[] scales) {
  /** An output that is all rounding takes few values, so it may stay put in several shakes. */
  private static final int SHAKES = 12;

  /** Outputs within this many binary digits of the largest need no help. */
  private static final int SAME_ORDER = 4;

  static WeightedSum of(Harness harness, Routine routine, Point point, Precision precision) {
    double[] weights = point.weights(routine);
    double[] scales = scales(harness, point, precision);
    if (Stmts.all(routine.original().body()).stream().anyMatch(Stmts::isFixedPoint)) {
      point.layout().slots().forEach(slot -> shareScale(scales, point.layout(), slot));
    }
    int[] outputs =
        IntStream.range(0, weights.length)
            .filter(at -> weights[at] != 0 && scales[at] > 0)
            .toArray();
    int largest = Arrays.stream(outputs).map(at -> Math.getExponent(scales[at])).max().orElse(0);
    for (int at : outputs) {
      int lack = largest - Math.getExponent(scales[at]) - SAME_ORDER;
      weights[at] = Math.scalb(weights[at], Math.clamp(lack, 0, precision.headroom()));
    }
    return new WeightedSum(weights, scales);
  }

  /**
   * A solver leaves an error in each element that goes with the largest. A far smaller one is only
   * what remains of the first guess, and its differences say nothing of the solution's slopes.
   */
  private static void shareScale(double[] scales, Layout layout, Slot slot) {
    int start = layout.start(slot);
    int end = start + layout.count(slot);
    Arrays.fill(scales, start, end, Arrays.stream(scales, start, end).max().orElse(0));
  }

  /** The scale of one output's term in the sum. */
  double term(int place) {
    return Math.abs(weights[place]) * scales[place];
  }

  private static double[] scales(Harness harness, Point point, Precision precision) {
    double[] outputs = point.outputs();
    double[] scales = Arrays.stream(outputs).map(Math::abs).toArray();
    // More than this is no rounding but a jump, as where the data sit on a test for equality.
    double jump =
        Math.sqrt(precision.epsilon())
            * IntStream.concat(
                    point.layout().places(Slot::isReal), IntStream.of(point.layout().result()))
                .mapToDouble(at -> Math.max(scales[at], Math.abs(point.inputs()[at])))
                .max()
                .orElse(0);
    Random random = new Random(3);
    try {
      for (int shake = 0; shake < SHAKES; shake++) {
        double[] shaken = harness.original(point.shaken(random, precision));
        for (int at = 0; at < scales.length; at++) {
          double shift = Math.abs(shaken[at] - outputs[at]);
          if (shift <= jump) {
            scales[at] = Math.max(scales[at], shift / (Point.SHAKE * precision.epsilon()));
          }
        }
      }
    } catch (Mishap ignored) {
      // The point is on the edge of what the original takes, and the shakes so far must do.
    }
    return scales;
  }
}
