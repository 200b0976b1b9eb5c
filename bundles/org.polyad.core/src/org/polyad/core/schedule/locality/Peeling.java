package org.polyad.core.schedule.locality;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;

/**
 * Takes the ends off an innermost loop whose subscripts wrap around or stop at a boundary, so that
 * those of its core are plain and vector instructions can load them.
 *
 * @param before the iterations that run before the core
 */
public record Peeling(For before, For core, For after, Reordering reordering) {
  private static final int WIDEST_MARGIN = 3;
  private static final int MOST_SUBSCRIPTS = 12;

  /** Nothing unless isl shows that every such subscript is then the counter plus a constant. */
  public static Optional<Peeling> of(LoopModel model) {
    For loop = model.loop();
    List<Expr> bent =
        model.accesses().variables().stream()
            .flatMap(variable -> model.accesses().to(variable).stream())
            .flatMap(access -> access.load().subscripts().stream())
            .filter(subscript -> isBent(subscript, model))
            .distinct()
            .toList();
    boolean suits =
        Work.suitsLanes(loop)
            && !Work.hasFewIterations(loop)
            && Math.abs(loop.step()) == 1
            && loop.execution() instanceof Execution.InOrder
            && model.accesses().isStable(loop.first())
            && model.accesses().isStable(loop.last())
            && bent.size() <= MOST_SUBSCRIPTS
            && bent.stream()
                .anyMatch(
                    subscript ->
                        Exprs.contains(
                            subscript,
                            part -> bends(part) && Exprs.reads(part, loop.counter()::equals)));
    return suits
        ? IntStream.rangeClosed(1, WIDEST_MARGIN)
            .boxed()
            .flatMap(margin -> of(model, bent, margin).stream())
            .findFirst()
        : Optional.empty();
  }

  private static boolean isBent(Expr subscript, LoopModel model) {
    return Exprs.contains(subscript, Peeling::bends)
        && !Exprs.reads(
            subscript,
            read ->
                !read.isScalar()
                    || !read.equals(model.loop().counter()) && !model.accesses().leavesAlone(read));
  }

  private static boolean bends(Expr part) {
    return wraps(part)
        || part instanceof Select
        || part instanceof Binary binary
            && (binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX);
  }

  private static boolean wraps(Expr expr) {
    return expr instanceof Binary binary
        && (binary.op() == BinaryOp.REMAINDER || binary.op() == BinaryOp.FLOOR_MODULO)
        && !(binary.right() instanceof IntConst);
  }

  private static Optional<Peeling> of(LoopModel model, List<Expr> bent, int margin) {
    For loop = model.loop();
    Expr low = Integers.plus(loop.low(), margin);
    Expr high = Integers.plus(loop.high(), -margin);
    LoopModel core = model.with(Integers.within(loop, low, high));
    Map<Expr, Expr> plain = new HashMap<>();
    for (Expr subscript : bent) {
      Optional<Expr> straight = straightened(subscript, core, margin);
      if (straight.isEmpty() && Exprs.reads(subscript, loop.counter()::equals)) {
        return Optional.empty();
      }
      straight.ifPresent(found -> plain.put(subscript, found));
    }
    For lower =
        Integers.within(loop, loop.low(), Integers.min(loop.high(), Integers.plus(low, -1)));
    For upper = Integers.within(loop, Integers.max(low, Integers.plus(high, 1)), loop.high());
    For middle =
        core.loop()
            .withBody(
                Stmts.mapLoads(
                    loop.body(),
                    load ->
                        load.at(
                            load.subscripts().stream()
                                .map(at -> plain.getOrDefault(at, at))
                                .toList())));
    For before = loop.step() > 0 ? lower : upper;
    For after = loop.step() > 0 ? upper : lower;
    return Optional.of(
        new Peeling(
            copy(before),
            middle,
            copy(after),
            new Reordering.NewLoops(
                model.outside(), List.of(loop), List.of(before, core.loop(), after))));
  }

  /** One of the counters that it reads, plus a constant. */
  private static Optional<Expr> straightened(Expr subscript, LoopModel core, int margin) {
    return Stream.concat(Stream.of(core.loop()), Frame.countedLoops(core.outside()).stream())
        .map(For::counter)
        .filter(counter -> Exprs.reads(subscript, counter::equals))
        .limit(1)
        .flatMap(
            counter ->
                IntStream.rangeClosed(-margin, margin)
                    .mapToObj(offset -> Integers.plus(Exprs.load(counter), offset)))
        .filter(guess -> core.holdsWithin(Exprs.binary(BinaryOp.EQUAL, subscript, guess)))
        .findFirst();
  }

  private static For copy(For loop) {
    return (For) Freshen.apply(List.of(loop), Stmts.declared(List.of(loop))).getFirst();
  }
}
