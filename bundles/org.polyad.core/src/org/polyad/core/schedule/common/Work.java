package org.polyad.core.schedule.common;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;

/** Estimates the operations of a loop, to tell at run time whether threads are worth starting. */
public final class Work {
  /** Stands for the iterations of a loop whose bounds depend on data. */
  private static final int GUESS = 8;

  /** A loop with no more iterations than this leaves the threads to the loops within it. */
  private static final int FEW = 4;

  /** A number of operations, times some numbers of iterations. */
  private record Term(double operations, List<Expr> trips) {}

  private Work() {}

  public static boolean hasFewIterations(For loop) {
    return Integers.trips(loop) instanceof IntConst trips && trips.value() <= FEW;
  }

  /** Whether some value is both a lower and an upper bound. */
  public static boolean runsOnceAtMost(For loop) {
    return Integers.operands(loop.low(), BinaryOp.MAX).stream()
        .anyMatch(Integers.operands(loop.high(), BinaryOp.MIN)::contains);
  }

  /** Also asks isl, which knows the tests around the loop. */
  public static boolean hasFewIterations(LoopModel model) {
    return model.holds(
        Integers.apply(BinaryOp.LESS_EQUAL, Integers.trips(model.loop()), Exprs.integer(4L * FEW)));
  }

  /**
   * The rows of a compressed matrix are too short, and their elements too scattered, for vector
   * instructions.
   */
  public static boolean suitsLanes(For loop) {
    return isInnermost(loop) && Integers.isHarmless(Integers.trips(loop));
  }

  public static boolean isInnermost(For loop) {
    return Stmts.all(loop.body()).stream()
        .noneMatch(stmt -> stmt instanceof For || stmt instanceof While);
  }

  /**
   * Whether a loop is innermost, and moved by two loops around it. A line in such a space is too
   * short for threads, and is met too often even to ask for them.
   */
  public static boolean isLine(For loop, List<Frame> around) {
    if (!suitsLanes(loop)) {
      return false;
    }
    Set<Variable> read = Stmts.read(List.of(loop));
    return Frame.countedLoops(around).stream()
            .filter(outer -> !hasFewIterations(outer) && read.contains(outer.counter()))
            .count()
        > 1;
  }

  /** How deep the loops nest, without those of few iterations. */
  public static int depth(List<Stmt> block) {
    return block.stream()
        .mapToInt(
            stmt ->
                (stmt instanceof For loop && !hasFewIterations(loop) ? 1 : 0)
                    + Stmts.blocks(stmt).stream().mapToInt(Work::depth).max().orElse(0))
        .max()
        .orElse(0);
  }

  /** Whether the iterations differ in their work by more than chance, as in a triangle. */
  public static boolean isUneven(For loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(
            stmt ->
                stmt instanceof For inner
                    && Integers.isHarmless(Integers.trips(inner))
                    && Exprs.reads(Integers.trips(inner), loop.counter()::equals)
                    && !Exprs.contains(
                        Integers.trips(inner),
                        part ->
                            part instanceof Binary binary
                                && (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX)));
  }

  /** A DOUBLE, from the deepest nest alone. */
  public static Expr of(For loop) {
    Accesses accesses = new Accesses(List.of(loop));
    Term body = deepest(loop.body(), List.of(loop), accesses::isStable);
    Expr own = Integers.trips(loop);
    Term whole =
        times(
            body,
            Optional.of(own)
                .filter(trips -> !Exprs.reads(trips, variable -> variable.type().isReal())));
    return whole.trips().stream()
        .reduce(
            Exprs.constant(whole.operations(), Type.DOUBLE),
            (product, trips) -> Exprs.binary(BinaryOp.MULTIPLY, product, trips));
  }

  private static Term deepest(List<Stmt> block, List<For> loops, Predicate<Expr> stable) {
    Term sum = new Term(0, List.of());
    for (Stmt stmt : block) {
      Term term =
          switch (stmt) {
            case For inner ->
                times(
                    deepest(
                        inner.body(),
                        Stream.concat(loops.stream(), Stream.of(inner)).toList(),
                        stable),
                    new Bounds(loops, stable).upper(Integers.trips(inner)));
            case While inner -> times(deepest(inner.body(), loops, stable), Optional.empty());
            case If branch ->
                deepest(Stmts.concat(branch.whenTrue(), branch.whenFalse()), loops, stable);
            case Declare declare -> new Term(0, List.of());
            default ->
                new Term(
                    1
                        + Stmts.operands(stmt).stream()
                            .filter(operand -> operand.type().isReal())
                            .mapToInt(Reals::cost)
                            .sum(),
                    List.of());
          };
      int order = Integer.compare(term.trips().size(), sum.trips().size());
      if (order >= 0) {
        sum = order > 0 ? term : new Term(sum.operations() + term.operations(), sum.trips());
      }
    }
    return sum;
  }

  private static Term times(Term term, Optional<Expr> trips) {
    Expr count = trips.orElse(Exprs.integer(GUESS));
    return count instanceof IntConst known
        ? new Term(term.operations() * Math.max(0, known.value()), term.trips())
        : new Term(
            term.operations(), Stream.concat(Stream.of(count), term.trips().stream()).toList());
  }
}
