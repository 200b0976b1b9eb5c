package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An array of the user's.
 *
 * @param origin the name of its file
 * @param values in row-major order
 */
public record GivenArray(String origin, List<Long> shape, double[] values) {
  /** A file that is read once it is known what its numbers are for. */
  @FunctionalInterface
  public interface Source {
    /** Gives only finite values that the quantity admits. */
    GivenArray read(Formula.Quantity wanted);
  }

  /**
   * Its shape in so many dimensions, if it has one. A table may hold a vector in a row or a column.
   */
  Optional<List<Long>> shapeIn(int rank) {
    List<Long> kept = new ArrayList<>(shape);
    while (kept.size() > rank && kept.contains(1L)) {
      kept.remove(kept.lastIndexOf(1L));
    }
    return Optional.of(kept).filter(lengths -> lengths.size() == rank);
  }

  /** Such as "3 by 4". */
  String size() {
    return shape.stream().filter(length -> length != 1).count() > 1
        ? shape.stream().map(String::valueOf).collect(Collectors.joining(" by ")) + " elements"
        : values.length + (values.length == 1 ? " element" : " elements");
  }
}
