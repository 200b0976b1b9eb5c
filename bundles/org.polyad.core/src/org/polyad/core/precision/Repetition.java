package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Type;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/** Judges how many terms an increment adds to one element. */
final class Repetition {
  /** The rounding errors of this many terms do not matter. */
  private static final int FEW = 8;

  private Repetition() {}

  /** The loops around an access that may run more than a few times. */
  static List<Frame> longLoops(Access access) {
    return access.site().loops().stream().filter(frame -> isLongLoop(frame.owner())).toList();
  }

  static boolean isLongLoop(Stmt stmt) {
    return stmt instanceof For loop
        ? !(Integers.trips(loop) instanceof IntConst trips && trips.value() <= FEW)
        : stmt instanceof Stmt.While;
  }

  /** Whether some long loop around an increment may come back to one element. */
  static boolean isLong(Access increment, Accesses accesses) {
    List<Frame> loops = longLoops(increment);
    List<Expr> subscripts = increment.load().subscripts();
    return !loops.stream()
        .allMatch(
            frame ->
                frame.owner() instanceof For loop
                    && subscripts.stream().anyMatch(at -> tellsApart(at, loop, loops, accesses)));
  }

  /**
   * Whether each iteration of the outermost loop uses up what an increment has added, as the steps
   * of a stencil do. The slope is then rounded once in each step, like the value.
   */
  static boolean isUsedUp(Access increment, Accesses accesses) {
    List<Expr> added = increment.load().subscripts();
    return accesses.to(increment.variable()).stream()
        .filter(use -> use.kind() != Access.Kind.INCREMENT && !mayBeSkipped(use, increment))
        .anyMatch(
            use ->
                IntStream.range(0, added.size())
                    .allMatch(side -> keepsUp(use, increment, side, accesses)));
  }

  /** Under a test that stands in no inner loop, and whose other side does nothing. */
  private static boolean mayBeSkipped(Access use, Access increment) {
    return use.site().frames().stream()
        .skip(1)
        .takeWhile(frame -> !frame.isLoop())
        .anyMatch(
            frame ->
                frame.owner() instanceof If branch
                    && (branch.whenTrue().isEmpty() || branch.whenFalse().isEmpty())
                    && increment.site().frames().stream().noneMatch(frame::sharesOwner));
  }

  /** In one subscript. A use of a[i] does not keep up with increments of a[0] or a[idx[i]]. */
  private static boolean keepsUp(Access use, Access increment, int side, Accesses accesses) {
    Expr used = use.load().subscripts().get(side);
    Expr added = increment.load().subscripts().get(side);
    if (accesses.isInvariant(used)) {
      return used.equals(added);
    }
    return sweeps(use, used)
        || !accesses.isInvariant(added)
            && !sweeps(increment, added)
            && (use.variable().rank() > 1 || accesses.isInvariant(Integers.minus(added, used)));
  }

  /** Whether inner loops move a subscript, and the outermost does not. */
  private static boolean sweeps(Access access, Expr subscript) {
    List<Frame> loops = access.site().loops();
    return !(loops.getFirst().owner() instanceof For outer && moves(subscript, outer))
        && Frame.countedLoops(loops).stream().anyMatch(loop -> moves(subscript, loop));
  }

  /**
   * About how many terms one element gets at most, as a real, since it may be huge.
   *
   * @param bounds for the loops around those that the access knows
   */
  static Optional<Expr> count(Access increment, Accesses accesses, Bounds bounds) {
    List<Frame> frames = longLoops(increment);
    List<For> all = Frame.countedLoops(frames);
    if (all.size() < frames.size()) {
      return Optional.empty();
    }
    List<For> free = new ArrayList<>(all);
    for (Expr subscript : increment.load().subscripts()) {
      free.removeIf(loop -> tellsApart(subscript, loop, frames, accesses));
      // In i + j, the element and j decide i.
      if (Linear.of(subscript).terms().keySet().stream().allMatch(it -> isStride(it, accesses))) {
        free.stream().filter(loop -> moves(subscript, loop)).findFirst().ifPresent(free::remove);
      }
    }
    List<For> around = new ArrayList<>(bounds.loops());
    around.addAll(Frame.countedLoops(increment.site().frames()));
    Bounds inside = new Bounds(around, bounds.stable());
    Optional<Expr> product = Optional.of(Exprs.constant(1, Type.DOUBLE));
    for (For loop : free) {
      Optional<Expr> trips = inside.upper(Integers.trips(loop));
      product =
          product.flatMap(sum -> trips.map(it -> Reals.times(sum, Exprs.cast(Type.DOUBLE, it))));
    }
    return product;
  }

  /** As i and i * n + j do the values of i, and as i + j and idx[i] do not. */
  private static boolean tellsApart(Expr subscript, For loop, List<Frame> all, Accesses accesses) {
    List<For> loops = Frame.countedLoops(all);
    List<Map.Entry<Expr, Long>> moving =
        Linear.of(subscript).terms().entrySet().stream()
            .filter(term -> loops.stream().anyMatch(any -> moves(term.getKey(), any)))
            .toList();
    long unitSteps =
        moving.stream()
            .filter(term -> term.getKey() instanceof Load && Math.abs(term.getValue()) <= FEW)
            .count();
    return unitSteps <= 1
        && moving.stream()
            .anyMatch(term -> moves(term.getKey(), loop) && isStride(term.getKey(), accesses));
  }

  private static boolean moves(Expr term, For loop) {
    return Exprs.reads(term, loop.counter()::equals);
  }

  private static boolean isStride(Expr term, Accesses accesses) {
    return switch (term) {
      case Load load when load.variable().isScalar() -> true;
      case Binary binary when binary.op() == BinaryOp.MULTIPLY || binary.op() == BinaryOp.ADD ->
          isStride(binary.left(), accesses) && isStride(binary.right(), accesses);
      default -> accesses.isInvariant(term);
    };
  }
}
