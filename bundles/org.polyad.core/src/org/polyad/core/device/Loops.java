package org.polyad.core.device;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/** The questions about a loop that decide where it runs. */
final class Loops {
  /** A loop with no more iterations than this is not worth threads of its own. */
  private static final int SHORT = 16;

  /** How much more often a statement is taken to run for each loop around it. */
  private static final int TYPICAL_TRIPS = 16;

  private Loops() {}

  static boolean isParallel(Stmt stmt) {
    return stmt instanceof For loop
        && (loop.execution() instanceof Execution.Threads
            || loop.execution() instanceof Execution.Lanes);
  }

  /** The variables on which a parallel loop's iterations collide, by increments alone. */
  static List<Variable> sums(For loop) {
    List<Variable> listed =
        switch (loop.execution()) {
          case Execution.Threads threads -> threads.sums();
          case Execution.Lanes lanes -> lanes.sums();
          default -> List.of();
        };
    return listed.stream().distinct().filter(outputs(List.of(loop))::contains).toList();
  }

  /** What some statements write and do not declare. */
  static Set<Variable> outputs(List<Stmt> block) {
    Set<Variable> found = new LinkedHashSet<>(Stmts.written(block));
    found.removeAll(Stmts.declared(block));
    return found;
  }

  static boolean isShort(For loop) {
    return isFew(Integers.trips(loop));
  }

  /** Whether a number of iterations is surely small. */
  static boolean isFew(Expr trips) {
    return trips instanceof IntConst constant && constant.value() <= SHORT
        || trips instanceof Binary least
            && least.op() == BinaryOp.MIN
            && (isFew(least.left()) || isFew(least.right()));
  }

  /** Whether some statements hold a loop that is not short. */
  static boolean holdsLongLoop(List<Stmt> block) {
    return Stmts.all(block).stream()
        .anyMatch(stmt -> stmt instanceof While || stmt instanceof For loop && !isShort(loop));
  }

  /** The arrays too large for a thread's stack that are declared at any depth. */
  static List<Variable> largeLocals(List<Stmt> block) {
    return Stmts.declared(block).stream().filter(Lifetimes::onHeap).toList();
  }

  /**
   * A bound on a loop's trips that can be computed before the loops around it, outermost first,
   * start.
   */
  static Optional<Expr> mostTrips(For loop, List<For> around) {
    Set<Variable> changing = Stmts.changing(List.of(around.getFirst()));
    return new Bounds(
            around, expr -> Integers.isHarmless(expr) && !Exprs.reads(expr, changing::contains))
        .upper(Integers.trips(loop));
  }

  /**
   * The loop that ends a block, perhaps under a condition, if all before it only prepares scalars
   * for it. Any number of threads may repeat that preparation, even while others are in the loop.
   */
  static Optional<For> soleLoop(List<Stmt> block) {
    if (block.isEmpty()) {
      return Optional.empty();
    }
    List<Stmt> before = block.subList(0, block.size() - 1);
    Stmt last = block.getLast();
    Optional<For> found =
        switch (last) {
          case For loop -> Optional.of(loop);
          case If guard when guard.whenFalse().isEmpty() -> soleLoop(guard.whenTrue());
          default -> Optional.empty();
        };
    if (found.isEmpty()
        || !before.stream().allMatch(Loops::isScalarWork)
        || !outputs(before).isEmpty()) {
      return Optional.empty();
    }
    Set<Variable> written = outputs(List.of(last));
    boolean disturbed =
        Usage.mentioned(before).stream().anyMatch(written::contains)
            || Stmts.declared(before).stream().anyMatch(written::contains)
            || Stmts.operands(last).stream()
                .anyMatch(operand -> Exprs.reads(operand, written::contains));
    return disturbed ? Optional.empty() : found;
  }

  private static boolean isScalarWork(Stmt stmt) {
    return stmt instanceof Note
        || stmt instanceof Assign
        || stmt instanceof Increment
        || stmt instanceof Declare declare && declare.variable().isScalar();
  }

  /** Replaces one loop, which is known by its counter, at any depth. */
  static List<Stmt> replace(List<Stmt> block, For loop, List<Stmt> replacement) {
    return Stmts.rewrite(
        block,
        stmt ->
            stmt instanceof For other && other.counter().equals(loop.counter())
                ? replacement
                : List.of(stmt));
  }

  /** The higher, the more often neighbouring values of a counter touch neighbouring memory. */
  static double coalescing(Variable counter, List<Stmt> block) {
    double score = 0;
    for (Stmt stmt : block) {
      if (Stmts.blocks(stmt).isEmpty()) {
        score +=
            Usage.accesses(List.of(stmt)).stream()
                .mapToInt(access -> coalescing(counter, access))
                .sum();
      }
      for (List<Stmt> inner : Stmts.blocks(stmt)) {
        score += (stmt instanceof If ? 1 : TYPICAL_TRIPS) * coalescing(counter, inner);
      }
    }
    return score;
  }

  private static int coalescing(Variable counter, Load access) {
    List<Expr> subscripts = access.subscripts();
    if (subscripts.stream().noneMatch(subscript -> Exprs.reads(subscript, counter::equals))) {
      return 0;
    }
    boolean strided =
        subscripts.subList(0, subscripts.size() - 1).stream()
                .anyMatch(subscript -> Exprs.reads(subscript, counter::equals))
            || Linear.of(subscripts.getLast()).terms().keySet().stream()
                .anyMatch(
                    atom ->
                        atom instanceof Binary product
                            && product.op() == BinaryOp.MULTIPLY
                            && Exprs.reads(atom, counter::equals));
    return strided ? -2 : 1;
  }
}
