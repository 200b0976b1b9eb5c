package org.polyad.run;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyad.core.Request;
import org.polyad.core.Routine;

/**
 * Arguments with which the original runs inside its arrays and gives finite outputs.
 *
 * @param sizes for people, such as "n=6 m=5"
 */
record Point(String sizes, Layout layout, double[] inputs, double[] outputs) {
  /** By how many units in the last place a shake changes an input at most. */
  static final int SHAKE = 4;

  /** The inputs with other last digits, which show how well the outputs are determined. */
  double[] shaken(Random random, Precision precision) {
    double[] shaken = inputs.clone();
    layout
        .places(Slot::isReal)
        .forEach(at -> shaken[at] *= 1 + random.nextInt(-SHAKE, SHAKE + 1) * precision.epsilon());
    return shaken;
  }

  /** Whether another run of the original has left the same, but for rounding. */
  boolean isRepeatedBy(double[] again, Precision precision) {
    double largest = Arrays.stream(outputs).map(Math::abs).max().orElse(0);
    return IntStream.range(0, outputs.length)
        .allMatch(at -> Math.abs(again[at] - outputs[at]) <= precision.rough() * largest);
  }

  /** A seed for each output that the caller can see change, and zero elsewhere. */
  double[] weights(Routine routine) {
    double[] weights = layout.zeros();
    Random random = new Random(2);
    IntStream result =
        routine.of().contains(Request.RESULT) ? IntStream.of(layout.result()) : IntStream.empty();
    IntStream.concat(layout.places(slot -> slot.dependent() && slot.isOutput()), result)
        .forEach(
            place ->
                weights[place] = random.nextFloat(0.5f, 1.5f) * (random.nextBoolean() ? 1 : -1));
    return weights;
  }
}
