package org.polyad.core.normalize;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/**
 * Splits subscripts so that their columns stay within their rows.
 *
 * @param proves whether a condition holds whenever an access happens
 * @param mayAssume whether the conditions of a split may be left to a test at run time
 */
record Columns(
    Accesses accesses,
    Strides strides,
    BiPredicate<Access, Expr> proves,
    Predicate<Placed> mayAssume) {
  /** By how many rows a column may be out before it is split. */
  private static final List<Long> SHIFTS = List.of(0L, -1L, 1L, -2L, 2L);

  /** Sizes on which tests are tried. All are multiples of the usual blocks. */
  private static final long[] SAMPLES = {8, 16, 24, 1024};

  private static final int TRIALS = 64;

  /** A split, and what must hold before the code for it to be right. */
  record Placed(Strides.Split split, List<Expr> tests) {}

  Optional<Placed> place(Access access, Expr subscript) {
    Bounds bounds = bounds(accesses, access);
    List<Strides.Split> splits =
        SHIFTS.stream().map(shift -> strides.split(subscript, shift)).toList();
    List<Placed> bounded =
        splits.stream()
            .flatMap(
                split ->
                    bounds
                        .of(split.column())
                        .map(
                            range ->
                                new Placed(
                                    split,
                                    within(range).stream()
                                        .filter(test -> !Exprs.is(test, 1))
                                        .toList()))
                        .stream())
            .filter(placed -> !placed.tests().contains(Exprs.FALSE))
            .sorted(Comparator.comparingInt(placed -> placed.tests().size()))
            .toList();
    return bounded.stream()
        .filter(placed -> placed.tests().isEmpty())
        .findFirst()
        .or(
            () ->
                Stream.concat(bounded.stream().map(Placed::split), splits.stream())
                    .distinct()
                    .filter(
                        split ->
                            proves.test(
                                access,
                                Integers.all(within(new Interval(split.column(), split.column())))))
                    .findFirst()
                    .map(split -> new Placed(split, List.of())))
        .or(
            () ->
                bounded.stream()
                    .filter(
                        placed ->
                            mayAssume.test(placed) && isPlausible(Integers.all(placed.tests())))
                    .findFirst());
  }

  /** Over the loops around an access, each of which ends at a value that its counter takes. */
  static Bounds bounds(Accesses accesses, Access access) {
    return new Bounds(
        Frame.countedLoops(access.site().frames()).stream()
            .map(loop -> loop.step() > 1 ? Integers.reversed(loop) : loop)
            .toList(),
        accesses::isStable);
  }

  private List<Expr> within(Interval column) {
    return List.of(
        Integers.apply(BinaryOp.GREATER_EQUAL, column.low(), Integers.ZERO),
        Integers.apply(BinaryOp.LESS_EQUAL, Integers.plus(column.high(), 1), strides.width()));
  }

  /** A version for tiny sizes alone, as with {@code n * m <= m}, is not worth having. */
  private static boolean isPlausible(Expr test) {
    List<Variable> sizes = Exprs.loads(test).stream().map(Load::variable).distinct().toList();
    Random random = new Random(0);
    return IntStream.range(0, TRIALS)
        .anyMatch(
            trial -> {
              Map<Variable, Long> values = new HashMap<>();
              sizes.forEach(
                  size ->
                      values.put(
                          size,
                          SAMPLES[
                              trial < SAMPLES.length ? trial : random.nextInt(SAMPLES.length)]));
              return !Exprs.contains(test, part -> overflows(part, values))
                  && Constants.value(test, values).orElse(0) != 0;
            });
  }

  private static boolean overflows(Expr part, Map<Variable, Long> values) {
    return part instanceof Binary product
        && product.op() == BinaryOp.MULTIPLY
        && Math.abs(
                (double) Constants.value(product.left(), values).orElse(0)
                    * Constants.value(product.right(), values).orElse(0))
            > Integer.MAX_VALUE;
  }
}
