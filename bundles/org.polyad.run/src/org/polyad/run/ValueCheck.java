package org.polyad.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.polyad.core.Routine;

/** Holds what a generated function leaves in its arguments, and returns, against the original. */
final class ValueCheck {
  /** Reordered sums may move an output this many times as far as rounding the inputs does. */
  private static final double REORDERING = 100;

  private ValueCheck() {}

  static Verdict run(
      Harness harness, Routine routine, Point point, double[] found, Precision precision) {
    Layout layout = point.layout();
    double[] expected = point.outputs();
    double[] shaken = shaken(harness, point, precision);
    boolean keepsValues = !routine.request().gradientOnly();
    List<int[]> groups = new ArrayList<>();
    layout.slots().stream()
        .filter(
            slot ->
                slot.part().byAddress()
                    && (keepsValues || !slot.isOutput() || slot.symbol().isPresent()))
        .forEach(slot -> groups.add(layout.places(slot::equals).toArray()));
    if (keepsValues && routine.original().result().isPresent()) {
      groups.add(new int[] {layout.result()});
    }
    int worst = -1;
    double worstExcess = 0;
    for (int[] group : groups) {
      double allowed =
          Arrays.stream(group)
              .filter(at -> expected[at] != point.inputs()[at] || shaken[at] != expected[at])
              .mapToDouble(
                  at ->
                      precision.value() * Math.abs(expected[at])
                          + REORDERING * Math.abs(shaken[at] - expected[at]))
              .filter(Double::isFinite)
              .max()
              .orElse(0);
      for (int at : group) {
        double excess =
            Double.isNaN(found[at])
                ? Double.POSITIVE_INFINITY
                : Math.abs(found[at] - expected[at]) / allowed;
        if (excess > worstExcess) {
          worst = at;
          worstExcess = excess;
        }
      }
    }
    if (worst < 0) {
      return Verdict.of(
          Verdict.Kind.AGREES, keepsValues ? "values: identical" : "values: inputs unchanged");
    }
    return Verdict.of(
        worstExcess > 1 ? Verdict.Kind.DIFFERS : Verdict.Kind.AGREES,
        "worst value: " + Verdict.contrast(layout.name(worst), found[worst], expected[worst]));
  }

  private static double[] shaken(Harness harness, Point point, Precision precision) {
    try {
      return harness.original(point.shaken(new Random(3), precision));
    } catch (Mishap onTheEdge) {
      return point.outputs();
    }
  }
}
