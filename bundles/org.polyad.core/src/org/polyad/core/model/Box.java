package org.polyad.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * A range for each subscript of an array, and so the shape of a smaller array that holds those
 * elements. A subscript that has only one value gets no dimension there.
 */
public record Box(List<Interval> sides) {
  /**
   * A box that holds all that some accesses to one array touch.
   *
   * @param stable the expressions, free of the counters around the accesses, that its sides may be
   *     made of
   */
  public static Optional<Box> around(List<Access> accesses, Predicate<Expr> stable) {
    if (accesses.isEmpty() || accesses.stream().anyMatch(Access::anywhere)) {
      return Optional.empty();
    }
    List<Interval> sides = new ArrayList<>();
    for (int at = 0; at < accesses.getFirst().variable().rank(); at++) {
      List<Interval> ranges = new ArrayList<>();
      for (Access access : accesses) {
        new Bounds(Frame.countedLoops(access.site().frames()), stable)
            .of(access.load().subscripts().get(at))
            .ifPresent(ranges::add);
      }
      if (ranges.size() < accesses.size()) {
        return Optional.empty();
      }
      Interval hull = ranges.stream().reduce(Interval::hull).orElseThrow();
      sides.add(isPoint(hull) ? hull : hull.fromZero());
    }
    return Optional.of(new Box(sides));
  }

  /** All elements of an array with these extents. */
  public static Box whole(List<Expr> extents) {
    return new Box(
        extents.stream()
            .map(extent -> new Interval(Integers.ZERO, Integers.plus(extent, -1)))
            .toList());
  }

  /**
   * Without what lies past the ends of an array's rows. There a loop over the box would come to the
   * elements of other rows a second time.
   */
  public Box withinRows(Variable array, Predicate<Expr> stable) {
    List<Interval> cut = new ArrayList<>(sides);
    for (int at = 1; at < cut.size(); at++) {
      Optional<Expr> extent = array.extents().get(at).filter(stable);
      if (extent.isPresent() && !isPoint(cut.get(at))) {
        cut.set(at, cut.get(at).meet(new Interval(Integers.ZERO, Integers.plus(extent.get(), -1))));
      }
    }
    return new Box(cut);
  }

  private static boolean isPoint(Interval side) {
    return Exprs.is(side.size(), 1);
  }

  /** Whether it lacks only a constant margin of an array with these extents. */
  public boolean isAboutAll(List<Expr> extents) {
    return extents.size() == sides.size()
        && IntStream.range(0, sides.size())
            .allMatch(
                at ->
                    sides.get(at).low() instanceof IntConst low
                        && low.value() >= 0
                        && Integers.minus(extents.get(at), sides.get(at).high())
                            instanceof IntConst spare
                        && spare.value() > 0);
  }

  /** Those of the smaller array. */
  public List<Expr> extents() {
    return sides.stream().filter(side -> !isPoint(side)).map(Interval::size).toList();
  }

  /** The subscripts that an element has in the smaller array. */
  public List<Expr> position(Load element) {
    return position(element.subscripts());
  }

  public List<Expr> position(List<Expr> subscripts) {
    return IntStream.range(0, sides.size())
        .filter(at -> !isPoint(sides.get(at)))
        .mapToObj(at -> Integers.minus(subscripts.get(at), sides.get(at).low()))
        .toList();
  }

  /** Loops that run some code for each element. */
  public List<Stmt> visit(Variable array, Span span, Function<Load, List<Stmt>> code) {
    List<Expr> subscripts =
        IntStream.range(0, sides.size())
            .mapToObj(
                at ->
                    isPoint(sides.get(at))
                        ? sides.get(at).low()
                        : Exprs.load(
                            Variable.scalar(
                                Footprints.counterName(at),
                                Exprs.common(
                                    sides.get(at).low().type(), sides.get(at).high().type()),
                                Span.NONE)))
            .toList();
    List<Stmt> block = code.apply(Exprs.load(array, subscripts));
    for (int at = sides.size() - 1; at >= 0; at--) {
      if (!isPoint(sides.get(at))) {
        block =
            List.of(
                Integers.loop(
                    ((Load) subscripts.get(at)).variable(),
                    sides.get(at).low(),
                    sides.get(at).high(),
                    block,
                    span));
      }
    }
    return block;
  }
}
