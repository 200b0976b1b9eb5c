package org.polyad.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads what the harness reports after a set-up: how many reals each slot has, and the values. */
final class Prepared {
  private Prepared() {}

  /**
   * The layout with room for the reals that were found.
   *
   * @throws RunFailure if those do not serve the trial
   */
  static Layout shape(Layout layout, double[] report, Inventory inventory, GivenData data) {
    List<Shape> shapes = new ArrayList<>();
    for (Slot slot : layout.slots()) {
      long count = (long) report[slot.index()];
      if (count < 0 && (slot.independent() || slot.dependent())) {
        throw new RunFailure(
            "cannot tell how many elements "
                + slot.name()
                + " leads to; let the --setup function take them from malloc or its kin, or from a static array");
      }
      if (slot.isFound() && data.slots().contains(slot) && data.values(slot).length != count) {
        throw new RunFailure(
            slot.name()
                + " has "
                + Math.max(0, count)
                + " elements after the set-up, and its file has "
                + data.values(slot).length
                + "; give a file of that length");
      }
      shapes.add(slot.isFound() ? Shape.of(Math.max(0, count)) : layout.shape(slot));
    }
    Layout found = new Layout(layout.slots(), shapes);
    List<String> independents =
        found.slots().stream().filter(Slot::independent).map(Slot::name).toList();
    if (!independents.isEmpty() && found.places(Slot::independent).findAny().isEmpty()) {
      throw new RunFailure(
          "there is no number to vary in "
              + String.join(", ", independents)
              + "; "
              + inventory
                  .setUp()
                  .map(one -> "let " + one.heading().name() + " give it some")
                  .orElse("write a function that builds the data, and name that with --setup"));
    }
    return found;
  }

  /** The values that the set-up has left, but for the slots that keep those it started from. */
  static double[] inputs(Layout layout, double[] report, Predicate<Slot> kept) {
    if (layout.slots().stream()
        .anyMatch(
            slot -> slot.isFound() && Math.max(0, report[slot.index()]) != layout.count(slot))) {
      throw unsteady();
    }
    double[] inputs = Arrays.copyOfRange(report, layout.slots().size(), report.length);
    double[] before = layout.beforeSetUp().orElseThrow();
    layout.places(kept).forEach(place -> inputs[place] = before[place]);
    return inputs;
  }

  static RunFailure unsteady() {
    return new RunFailure(
        "the original gives other results each time that the program starts; give its random numbers a fixed seed, and keep the clock and unset memory out of its results");
  }

  /** A line that names the chosen data in which there was nothing to compare, if there are such. */
  static Optional<String> gaps(Layout layout) {
    List<String> empty =
        layout.slots().stream()
            .filter(
                slot ->
                    slot.isFound()
                        && (slot.independent() || slot.dependent())
                        && layout.count(slot) == 0)
            .map(Slot::name)
            .toList();
    return Optional.of(empty)
        .filter(names -> !names.isEmpty())
        .map(names -> "nothing to compare in " + String.join(", ", names));
  }
}
