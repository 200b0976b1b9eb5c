package org.polyad.core.precision;

import java.util.List;
import java.util.Map;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/** Judges how many terms an increment adds to one element. */
final class Terms {
  /** The rounding errors of this many terms do not matter. */
  private static final int FEW = 8;

  private Terms() {}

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
  static boolean areMany(Access increment, Accesses accesses) {
    List<Frame> loops = longLoops(increment);
    List<Expr> subscripts = increment.load().subscripts();
    return !loops.stream()
        .allMatch(
            frame ->
                frame.owner() instanceof For loop
                    && subscripts.stream().anyMatch(at -> tellsApart(at, loop, loops, accesses)));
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
