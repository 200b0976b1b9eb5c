package org.polyad.core.schedule.locality;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.cleanup.ShortLoops;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.verify.Reordering;

/**
 * Takes the ends off a stencil's loop that tests for the edges of its grid, or clamps to them. Each
 * such test has one outcome throughout the core, which so needs none.
 *
 * @param rows whether the loops around are away from their own edges; otherwise the loop runs whole
 * @param before the iterations that run before the core
 */
public record Interior(Expr rows, For before, For core, For after, Reordering reordering) {
  private static final int WIDEST_MARGIN = 8;

  /** What a test, a minimum or a maximum comes to within a limit. */
  private record Outcome(Limit limit, Expr value) {}

  /** Nothing unless the loops within it have constant bounds, and some test is of its counter. */
  public static Optional<Interior> of(LoopModel model) {
    For loop = model.loop();
    List<Stmt> all = Stmts.all(loop.body());
    if (Math.abs(loop.step()) != 1
        || Work.hasFewIterations(loop)
        || !(loop.execution() instanceof Execution.InOrder)
        || !model.accesses().isStable(loop.first())
        || !model.accesses().isStable(loop.last())
        || all.stream()
            .anyMatch(
                stmt -> stmt instanceof While || stmt instanceof For inner && !isShort(inner))) {
      return Optional.empty();
    }
    Search search =
        new Search(model, all.stream().filter(For.class::isInstance).map(For.class::cast).toList());
    Map<Expr, Outcome> outcomes = new LinkedHashMap<>();
    for (Stmt stmt : all) {
      if (!(stmt instanceof For)) {
        Stmts.operands(stmt)
            .forEach(
                operand ->
                    Exprs.walk(
                        operand,
                        part ->
                            search.nearEdge(part).ifPresent(found -> outcomes.put(part, found))));
      }
    }
    Map<Boolean, List<Limit>> own =
        outcomes.values().stream()
            .map(Outcome::limit)
            .collect(
                Collectors.partitioningBy(limit -> limit.loop().counter().equals(loop.counter())));
    List<Limit> columns = own.getOrDefault(true, List.of());
    if (columns.isEmpty()) {
      return Optional.empty();
    }
    For middle = Limit.within(loop, columns);
    For lower =
        Integers.within(
            loop, loop.low(), Integers.min(loop.high(), Integers.plus(middle.low(), -1)));
    For upper =
        Integers.within(
            loop, Integers.max(middle.low(), Integers.plus(middle.high(), 1)), loop.high());
    For before = loop.step() > 0 ? lower : upper;
    For after = loop.step() > 0 ? upper : lower;
    List<Stmt> plain =
        Simplifier.simplify(
            Stmts.rewrite(
                loop.body(),
                stmt -> List.of(Stmts.mapOperands(stmt, operand -> decided(operand, outcomes)))));
    For core = (For) ShortLoops.writeOut(List.of(middle.withBody(plain))).getFirst();
    Expr rows =
        Integers.all(
            own.getOrDefault(false, List.of()).stream().map(Limit::test).distinct().toList());
    return Optional.of(
        new Interior(
            rows,
            before,
            core,
            after,
            new Reordering.NewLoops(
                model.outside(), List.of(loop), List.of(before, middle, after))));
  }

  private static boolean isShort(For loop) {
    return loop.first() instanceof IntConst first
        && loop.last() instanceof IntConst last
        && Math.abs(last.value() - first.value()) <= 2 * WIDEST_MARGIN;
  }

  private static Expr decided(Expr expr, Map<Expr, Outcome> outcomes) {
    Outcome outcome = outcomes.get(expr);
    return outcome == null
        ? Exprs.mapChildren(expr, child -> decided(child, outcomes))
        : outcome.value();
  }

  /** Finds on which side of a test nearly all iterations lie. */
  private record Search(LoopModel model, List<For> window) {
    Optional<Outcome> nearEdge(Expr part) {
      if (!(part instanceof Binary binary) || !binary.left().type().isExactInteger()) {
        return Optional.empty();
      }
      return switch (binary.op()) {
        case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
            where(binary, binary.op(), Exprs.TRUE)
                .or(() -> where(binary, binary.op().opposite(), Exprs.FALSE));
        case EQUAL -> unequal(binary, Exprs.FALSE);
        case NOT_EQUAL -> unequal(binary, Exprs.TRUE);
        case MIN ->
            where(binary, BinaryOp.LESS_EQUAL, binary.left())
                .or(() -> where(binary, BinaryOp.GREATER_EQUAL, binary.right()));
        case MAX ->
            where(binary, BinaryOp.GREATER_EQUAL, binary.left())
                .or(() -> where(binary, BinaryOp.LESS_EQUAL, binary.right()));
        default -> Optional.empty();
      };
    }

    private Optional<Outcome> unequal(Binary test, Expr value) {
      return where(test, BinaryOp.GREATER, value).or(() -> where(test, BinaryOp.LESS, value));
    }

    /** Where the operands stand in an order for the whole window, if that is all but a margin. */
    private Optional<Outcome> where(Binary operands, BinaryOp order, Expr value) {
      Predicate<Expr> known =
          atom ->
              Integers.isHarmless(atom)
                  && !Exprs.reads(
                      atom,
                      read ->
                          !read.equals(model.loop().counter())
                              && !model.accesses().leavesAlone(read));
      List<For> loops =
          Stream.concat(
                  Stream.of(model.loop()), Frame.countedLoops(model.outside()).reversed().stream())
              .toList();
      return Limit.gap(new Binary(order, operands.left(), operands.right()))
          .flatMap(gap -> new Bounds(window, known).upper(Integers.times(gap, -1)))
          .map(deficit -> Integers.times(deficit, -1))
          .flatMap(
              least ->
                  loops.stream()
                      .filter(loop -> Product.moves(least, loop))
                      .findFirst()
                      .flatMap(loop -> Limit.of(loop, least, model.accesses()::isStable)))
          .filter(this::cutsLittle)
          .map(limit -> new Outcome(limit, value));
    }

    /**
     * A loop that takes strides over a grid has another size than the grid, but ends near its edge.
     */
    private boolean cutsLittle(Limit limit) {
      return limit.margin() instanceof IntConst margin
          ? margin.value() <= WIDEST_MARGIN
              && !(Integers.trips(limit.loop()) instanceof IntConst trips
                  && trips.value() <= 2 * margin.value())
          : !limit.lower()
              && limit.value() instanceof Binary quotient
              && quotient.op() == BinaryOp.FLOOR_DIVIDE
              && Frame.countedLoops(model.outside()).stream()
                  .noneMatch(outer -> Product.moves(quotient, outer));
    }
  }
}
