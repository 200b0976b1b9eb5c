package org.polyad.core.schedule.locality;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.model.Accesses;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.schedule.common.Work;

/**
 * A perfect nest around one increment that reads no element that it writes, such as a matrix
 * product or a convolution. Its iterations may run in any order, so it is arranged for the
 * processor: the unit-stride loop innermost, and two others unrolled into it, so that each element
 * that is loaded serves several times.
 *
 * @param guard a test of the counters around the increment, as for padding. It becomes bounds.
 * @param vector the loop that goes innermost
 * @param unrolled at most two
 */
record Product(List<For> loops, Expr guard, Increment increment, For vector, List<For> unrolled) {
  /** Two such sides make sixteen factors, about as many as there are vector registers. */
  static final int SIDE = 4;

  private static final int DEAREST = 8;

  /** Vector instructions still gain on every second element. */
  private static final int WIDEST_STRIDE = 2;

  /**
   * Nothing unless some loop has unit stride, and either it is not innermost yet or every element
   * is used again and again.
   */
  static Optional<Product> of(List<For> loops, Expr guard, Increment increment) {
    List<Load> all = elements(increment);
    if (Reals.cost(increment.value()) > DEAREST) {
      return Optional.empty();
    }
    List<For> large = loops.stream().filter(loop -> !Work.hasFewIterations(loop)).toList();
    if (large.size() < 2) {
      return Optional.empty();
    }
    if (!Exprs.is(guard, 1) && !windows(loops, all).isEmpty()) {
      return arranged(loops, guard, increment);
    }
    if (all.size() > 2 && all.stream().allMatch(load -> isReused(load, large))) {
      if (loops.size() > 2) {
        return unrolling(loops, guard, increment);
      }
      if (!readsItsArray(increment)
          && all.stream()
              .allMatch(load -> large.stream().allMatch(loop -> hasUnitStride(load, loop)))) {
        return convolution(loops.getFirst(), loops.getLast(), guard, increment);
      }
    }
    // An array with an element for each iteration is read once however the loops run, and best
    // together with the rest of its nest.
    return all.stream().allMatch(load -> hasUnitStride(load, large.getLast()))
        ? Optional.empty()
        : arranged(loops, guard, increment);
  }

  /**
   * Whether the loops move fewer subscripts than there are loops, so that elements come round
   * again.
   */
  private static boolean isReused(Load load, List<For> loops) {
    long movers = loops.stream().filter(loop -> moves(load, loop)).count();
    long moved =
        load.subscripts().stream()
            .filter(at -> loops.stream().anyMatch(loop -> moves(at, loop)))
            .count();
    return Math.min(movers, moved) < loops.size();
  }

  static boolean readsItsArray(Increment increment) {
    return Exprs.reads(increment.value(), increment.target().variable()::equals);
  }

  /** The target, and the elements that the value reads. */
  private static List<Load> elements(Increment increment) {
    return Stream.concat(Stream.of(increment.target()), Exprs.loads(increment.value()).stream())
        .filter(load -> load.variable().rank() > 0)
        .distinct()
        .toList();
  }

  /** Where both loops move the target, the inner one is made to count its elements. */
  private static Optional<Product> convolution(
      For outer, For inner, Expr guard, Increment increment) {

    Map<Expr, Long> factors = Linear.of(increment.target().subscripts().getLast()).terms();
    Expr shift =
        Integers.times(
            Exprs.load(outer.counter()),
            factors.getOrDefault(Exprs.load(outer.counter()), 0L)
                * factors.getOrDefault(Exprs.load(inner.counter()), 0L));
    if (Exprs.is(shift, 0)) {
      return unrolling(List.of(outer, inner), guard, increment);
    }
    Type type = inner.counter().type();
    For skewed =
        new For(
            inner.counter(),
            Exprs.cast(type, Integers.plus(inner.first(), shift)),
            Exprs.cast(type, Integers.plus(inner.last(), shift)),
            inner.step(),
            List.of(),
            inner.span());
    List<Stmt> moved =
        Counters.substitute(
            List.of(increment),
            Map.of(inner.counter(), Integers.minus(Exprs.load(inner.counter()), shift)));
    return Exprs.is(guard, 1) && moved.size() == 1 && moved.getFirst() instanceof Increment shifted
        ? unrolling(List.of(outer, skewed), guard, shifted)
        : Optional.empty();
  }

  private static Optional<Product> unrolling(List<For> loops, Expr guard, Increment increment) {
    return arranged(loops, guard, increment).filter(product -> !product.unrolled().isEmpty());
  }

  private static Optional<Product> arranged(List<For> loops, Expr guard, Increment increment) {
    List<Load> all = elements(increment);
    List<For> large = loops.stream().filter(loop -> !Work.hasFewIterations(loop)).toList();
    // A plain convolution of two vectors has no short side.
    List<For> windows = loops.size() > 2 || !Exprs.is(guard, 1) ? windows(loops, all) : List.of();
    int stride = windows.isEmpty() ? 1 : WIDEST_STRIDE;
    // Blocks along a loop that the guard cuts short would leave ragged remainders.
    List<For> whole =
        large.stream().filter(loop -> !moves(guard, loop) && !windows.contains(loop)).toList();
    return large.reversed().stream()
        .filter(
            loop ->
                all.stream().allMatch(load -> hasStride(load, loop, stride))
                    && all.stream().filter(load -> moves(load, loop)).count() > 1)
        .max(
            Comparator.<For, Boolean>comparing(loop -> !windows.contains(loop))
                .thenComparing(loop -> moves(increment.target(), loop)))
        .map(vector -> new Product(loops, guard, increment, vector, unrolled(all, whole, vector)));
  }

  /** The loops that are most likely short, since a subscript adds them to a loop further out. */
  private static List<For> windows(List<For> loops, List<Load> all) {
    List<Set<Expr>> sums =
        all.stream()
            .flatMap(load -> load.subscripts().stream())
            .map(subscript -> Linear.of(subscript).terms().keySet())
            .toList();
    return sums.stream()
        .flatMap(
            terms ->
                loops.stream().filter(loop -> terms.contains(Exprs.load(loop.counter()))).skip(1))
        .toList();
  }

  static boolean moves(Expr expr, For loop) {
    return Exprs.reads(expr, loop.counter()::equals);
  }

  /** Also where the loop does not move it at all. */
  private static boolean hasUnitStride(Load load, For loop) {
    return hasStride(load, loop, 1);
  }

  private static boolean hasStride(Load load, For loop, int widest) {
    Linear last = Linear.of(load.subscripts().getLast());
    Expr counter = Exprs.load(loop.counter());
    return Math.abs(last.terms().getOrDefault(counter, 0L)) <= widest
        && !moves(last.without(counter).toExpr(), loop)
        && load.subscripts().stream()
            .limit(load.subscripts().size() - 1L)
            .noneMatch(subscript -> moves(subscript, loop));
  }

  /**
   * For each vector, a loop that leaves it in place. One that shifts the target along the vector
   * would make its rows overlap.
   */
  private static List<For> unrolled(List<Load> all, List<For> large, For vector) {
    Expr along = all.getFirst().subscripts().getLast();
    return all.stream()
        .filter(load -> moves(load, vector))
        .flatMap(
            load ->
                large.stream()
                    .filter(
                        loop -> !moves(load, loop) && !(moves(along, vector) && moves(along, loop)))
                    .limit(1))
        .distinct()
        .limit(2)
        .toList();
  }

  /** The iterations of a loop in one block. Sums need registers of their own, so fewer fit. */
  int side(For loop) {
    int rank = unrolled.indexOf(loop);
    if (rank < 0) {
      return 1;
    }
    return rank == 0 && unrolled.size() == 2 && !moves(increment.target(), vector)
        ? SIDE / 2
        : SIDE;
  }

  /** Blocks start at the corner of a rectangle, and elsewhere at multiples of their sides. */
  Tiling tiling(Accesses around) {
    boolean fixed =
        loops.stream()
            .flatMap(loop -> Stream.of(loop.first(), loop.last()))
            .allMatch(around::isStable);
    return new Tiling(
        describe(),
        increment.span(),
        order().stream()
            .filter(loop -> !loop.equals(vector))
            .map(
                loop ->
                    Integers.floorDivide(
                        Integers.minus(
                            Exprs.load(loop.counter()), fixed ? loop.low() : Integers.ZERO),
                        side(loop)))
            .toList());
  }

  private String describe() {
    return "The sums into "
        + increment.target().variable().name()
        + " at line "
        + increment.span().line()
        + " run with "
        + vector.counter().name()
        + " innermost"
        + (unrolled.isEmpty()
            ? "."
            : unrolled.stream()
                .map(loop -> loop.counter().name() + " unrolled " + side(loop) + " times")
                .collect(Collectors.joining(" and ", ", and with ", " into it.")));
  }

  /** The nest as it was. */
  For nest() {
    return nest(
        loops,
        Exprs.is(guard, 1)
            ? increment
            : new If(guard, List.of(increment), List.of(), increment.span()));
  }

  static For nest(List<For> loops, Stmt innermost) {
    Stmt inner = innermost;
    for (For loop : loops.reversed()) {
      inner = loop.withBody(List.of(inner)).run(Execution.IN_ORDER);
    }
    return (For) inner;
  }

  /**
   * Outermost comes a loop that alone picks a subscript of the target, so that its iterations can
   * go to different threads.
   */
  List<For> order() {
    Predicate<For> owns =
        loop ->
            !loop.equals(vector)
                && !Work.hasFewIterations(loop)
                && increment.target().subscripts().stream()
                    .anyMatch(
                        subscript ->
                            moves(subscript, loop)
                                && loops.stream().filter(other -> moves(subscript, other)).count()
                                    == 1);
    return Stream.of(
            loops.stream().filter(owns).limit(1),
            loops.stream().filter(loop -> !loop.equals(vector)),
            Stream.of(vector))
        .flatMap(part -> part)
        .distinct()
        .toList();
  }
}
