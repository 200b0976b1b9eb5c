package org.polyad.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The slots with their shapes, and their places in one flat array of values. The result comes last.
 */
final class Layout {
  private final List<Slot> slots;
  private final List<Shape> shapes;
  private final int[] starts;

  /** For a program with state, the values from which its set-up starts. */
  private final Optional<double[]> beforeSetUp;

  Layout(List<Slot> slots, List<Shape> shapes) {
    this(slots, shapes, Optional.empty());
  }

  private Layout(List<Slot> slots, List<Shape> shapes, Optional<double[]> beforeSetUp) {
    this.beforeSetUp = beforeSetUp;
    this.slots = slots;
    this.shapes = List.copyOf(shapes);
    this.starts = new int[slots.size() + 1];
    for (int at = 0; at < slots.size(); at++) {
      starts[at + 1] = starts[at] + (int) shapes.get(at).count();
    }
  }

  Layout startingFrom(double[] values) {
    return new Layout(slots, shapes, Optional.of(values));
  }

  Optional<double[]> beforeSetUp() {
    return beforeSetUp;
  }

  List<Slot> slots() {
    return slots;
  }

  Shape shape(Slot slot) {
    return shapes.get(slot.index());
  }

  int start(Slot slot) {
    return starts[slot.index()];
  }

  int count(Slot slot) {
    return starts[slot.index() + 1] - start(slot);
  }

  /** The place of the result, which is also the number of all the slots' elements. */
  int result() {
    return starts[slots.size()];
  }

  double[] zeros() {
    return new double[result() + 1];
  }

  IntStream places(Predicate<Slot> which) {
    return slots.stream()
        .filter(which)
        .flatMapToInt(slot -> IntStream.range(start(slot), start(slot) + count(slot)));
  }

  /** Such as {@code a[2][0]}. */
  String name(int place) {
    return slots.stream()
        .filter(slot -> place < start(slot) + count(slot))
        .findFirst()
        .map(
            slot ->
                slot.name()
                    + (slot.variable().isScalar() && count(slot) == 1
                        ? ""
                        : shape(slot).subscripts(place - start(slot))))
        .orElse("the result");
  }
}
