package org.polyad.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Variable;

/**
 * The elements that an array is given.
 *
 * @param levels one for a contiguous array; for a table of rows, one for each subscript
 * @param inner the extents after the first of a contiguous array
 */
record Shape(List<Level> levels, List<Long> inner) {

  /**
   * The indices from first on.
   *
   * @param declared whether the source or the user gave the length, so that it may not grow
   */
  record Level(long first, long length, boolean declared) {}

  /**
   * What the user or the declaration says, or else a start for {@link #including}.
   *
   * @param count the user's element count
   */
  static Shape guess(Variable variable, Optional<Expr> count, Survey survey) {
    List<Optional<Long>> extents =
        variable.extents().stream()
            .map(
                extent ->
                    extent
                        .flatMap(expr -> Constants.evaluate(expr, survey.sizes()))
                        .map(value -> Math.max(0, value)))
            .toList();
    if (extents.isEmpty()) {
      return new Shape(List.of(new Level(0, 1, true)), List.of());
    }
    if (variable.layout() == Variable.Layout.ROWS) {
      long side = survey.reach(variable);
      return new Shape(
          IntStream.range(0, extents.size())
              .mapToObj(
                  at -> extents.get(at).or(() -> Lengths.ofRows(variable, at, survey.sizes())))
              .map(extent -> new Level(0, extent.orElse(side), extent.isPresent()))
              .toList(),
          List.of());
    }
    List<Long> inner = extents.stream().skip(1).map(extent -> extent.orElse(1L)).toList();
    Optional<Long> given = count.flatMap(expr -> Constants.evaluate(expr, survey.sizes()));
    double length =
        inner.stream()
            .mapToDouble(Long::doubleValue)
            .reduce(extents.getFirst().orElse(survey.reach(variable)), (a, b) -> a * b);
    boolean declared = given.isPresent() || extents.stream().allMatch(Optional::isPresent);
    return new Shape(
        List.of(new Level(0, Math.max(0, given.orElse((long) length)), declared)), inner);
  }

  /** A plain list, of a length that is settled. */
  static Shape of(long count) {
    return new Shape(List.of(new Level(0, count, true)), List.of());
  }

  boolean isDeclared() {
    return levels.stream().allMatch(Level::declared);
  }

  double count() {
    return levels.stream().mapToDouble(Level::length).reduce(1, (a, b) -> a * b);
  }

  /**
   * A larger shape that has an index, unless the level's length is declared.
   *
   * @param exact up to this length, a level grows by just what was missing
   */
  Optional<Shape> including(int level, long index, long exact) {
    Level old = levels.get(level);
    if (old.declared()) {
      return Optional.empty();
    }
    long spare = old.length() < exact ? 0 : old.length() / 2;
    long first = index < old.first() ? index - spare : old.first();
    long end =
        index < old.first()
            ? old.first() + old.length()
            : Math.max(index, old.first() + old.length()) + 1 + spare;
    List<Level> grown = new ArrayList<>(levels);
    grown.set(level, new Level(first, end - first, false));
    return Optional.of(new Shape(grown, inner));
  }

  /** The subscripts of an element, such as {@code [2][0]}, from its number in row-major order. */
  String subscripts(long element) {
    StringBuilder text = new StringBuilder();
    long rest = element;
    for (Level level : levels.subList(1, levels.size()).reversed()) {
      text.insert(0, "[" + (level.first() + rest % level.length()) + "]");
      rest /= level.length();
    }
    rest += levels.getFirst().first();
    for (long extent : inner.reversed()) {
      text.insert(0, "[" + Math.floorMod(rest, Math.max(1, extent)) + "]");
      rest = Math.floorDiv(rest, Math.max(1, extent));
    }
    return "[" + rest + "]" + text;
  }
}
