package org.polyad.core.emit.c;

import java.util.List;
import org.polyad.core.Request;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.parallel.Windows;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Gives each loop on threads a version without them. Entering a parallel region costs hundreds of
 * nanoseconds even if its {@code if} clause is false, and one thread needs neither copies nor
 * atomics.
 *
 * <pre>
 * threads for (i...)   becomes   if (little work || one thread) for (i...) else threads for (i...)
 * </pre>
 */
final class SerialVersions {
  private static final Variable MOST_THREADS =
      Variable.scalar("POLYAD_MAX_THREADS", Type.INT, Span.NONE);

  /** The work of a loop that is only reached when threads pay. */
  private static final Expr ENOUGH = Exprs.constant(Double.POSITIVE_INFINITY, Type.DOUBLE);

  private SerialVersions() {}

  /** The conventional adjoint keeps its atomics, for comparison. */
  static List<Stmt> add(List<Stmt> block, Request request) {
    return request.strategy() != Request.Strategy.SCATTER ? block(block) : block;
  }

  private static List<Stmt> block(List<Stmt> block) {
    return block.stream()
        .map(
            stmt ->
                switch (stmt) {
                  case For loop when loop.execution() instanceof Execution.Threads threads ->
                      inVersions(loop, threads);
                  case If tiles when asksForWork(tiles.condition()) ->
                      new If(
                          tiles.condition(),
                          block(tiles.whenTrue()),
                          tiles.whenFalse(),
                          tiles.span());
                  default -> Stmts.mapBlocks(stmt, SerialVersions::block);
                })
        .toList();
  }

  /** Whether a loop starts its threads without a further test. */
  static boolean isTested(Execution.Threads threads) {
    return threads.work().equals(ENOUGH);
  }

  /** Makes the macros known that the tests in a function read. */
  static void define(CUnit unit) {
    if (unit.usage().mentions(MOST_THREADS)) {
      CFunction.define(unit, Tunables.LEAST_WORK);
      unit.preamble().use(CHelper.TEAM);
      unit.dialect()
          .bind(MOST_THREADS, new CDialect.Binding(MOST_THREADS.name(), CDialect.Access.DIRECT));
    }
  }

  /** A tiled nest has its plain form beside it already. */
  private static boolean asksForWork(Expr condition) {
    return Exprs.reads(condition, Tunables.LEAST_WORK.variable()::equals);
  }

  private static Stmt inVersions(For loop, Execution.Threads threads) {
    Expr alone =
        Exprs.binary(
            BinaryOp.OR,
            Exprs.binary(BinaryOp.LESS, threads.work(), Exprs.load(Tunables.LEAST_WORK.variable())),
            Exprs.binary(BinaryOp.EQUAL, Exprs.load(MOST_THREADS), Exprs.integer(1)));
    boolean lanes =
        !threads.uneven()
            && threads.sums().stream().allMatch(Variable::isScalar)
            && CLoops.fitsLanes(loop);
    For serial =
        loop.run(
            lanes ? new Execution.Lanes(threads.sums(), threads.vouched()) : Execution.IN_ORDER);
    return new If(
        alone,
        Freshen.copy(List.of(serial.withBody(withoutThreads(serial.body()))), load -> load),
        Windows.of(loop, threads, Exprs.load(MOST_THREADS), ENOUGH)
            .orElseGet(() -> List.of(loop.run(threads.withWork(ENOUGH)))),
        loop.span());
  }

  private static List<Stmt> withoutThreads(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                stmt instanceof For inner && inner.execution() instanceof Execution.Threads
                    ? inner.run(Execution.IN_ORDER)
                    : stmt));
  }
}
