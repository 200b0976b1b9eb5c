package org.polyad.core.schedule.locality;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.report.Tiling;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.verify.Reordering;

/**
 * Cuts the steps of a factorisation into panels, and each inner loop that starts or ends at the
 * step into the part within the panel and the part beyond it. No iteration changes its turn. What
 * lies beyond in every loop is often a {@link Product}, which can then leave the panel's steps.
 */
public final class Panels {
  private final LoopModel model;
  private final For steps;
  private final Load low;
  private final Load high;
  private final Set<Variable> beyond = new HashSet<>();

  /** With the old loop's own statements, some of them twice. */
  private final For onePanel;

  private final For fresh;

  private Panels(LoopModel model) {
    this.model = model;
    this.steps = model.loop();
    Variable counter = steps.counter();
    this.low = Exprs.load(counter.twin(counter.name() + "_low"));
    this.high = Exprs.load(counter.twin(counter.name() + "_high"));
    this.onePanel = within(steps, low, high, split(steps.body(), near -> near));
    this.fresh = within(steps, low, high, split(steps.body(), Panels::copy));
  }

  /** Nothing unless the nest is three deep, and has such loops. */
  public static Optional<Panels> of(LoopModel model) {
    For loop = model.loop();
    boolean deep =
        Stmts.all(loop.body()).stream()
            .anyMatch(stmt -> stmt instanceof For inner && !Work.isInnermost(inner));
    return deep
            && Math.abs(loop.step()) == 1
            && loop.execution() instanceof Execution.InOrder
            && model.accesses().isStable(loop.first())
            && model.accesses().isStable(loop.last())
        ? Optional.of(new Panels(model)).filter(panels -> panels.beyond.size() > 1)
        : Optional.empty();
  }

  /** The steps of one panel. */
  public For onePanel() {
    return fresh;
  }

  public Reordering reordering() {
    return new Reordering.NewLoops(
        model.outside(), List.of(steps), List.of(around(List.of(onePanel))));
  }

  /** Whether an access is in two or more inner loops, and beyond the panel in each. */
  public boolean isBeyond(Access access) {
    List<For> loops = Frame.countedLoops(access.site().frames());
    return loops.size() > 2 && loops.stream().skip(1).map(For::counter).allMatch(beyond::contains);
  }

  /** The loop over panels, around the code for one. */
  public For around(List<Stmt> code) {
    Span span = steps.span();
    Expr width = Exprs.load(Tunables.PANEL.variable());
    Variable panel = steps.counter().twin("panel");
    Expr start =
        Integers.plus(steps.low(), Integers.apply(BinaryOp.MULTIPLY, Exprs.load(panel), width));
    Expr end = Integers.min(steps.high(), Integers.plus(Integers.plus(low, width), -1));
    For upwards =
        Integers.loop(
            panel,
            Integers.ZERO,
            Integers.apply(BinaryOp.DIVIDE, Integers.minus(steps.high(), steps.low()), width),
            Stream.of(
                    Stmts.define(low.variable(), start, span),
                    Stmts.define(high.variable(), end, span),
                    code)
                .flatMap(List::stream)
                .toList(),
            span);
    return steps.step() > 0 ? upwards : Integers.reversed(upwards);
  }

  public Tiling tiling() {
    Expr panel =
        Integers.apply(
            BinaryOp.DIVIDE,
            Integers.minus(Exprs.load(steps.counter()), steps.low()),
            Exprs.load(Tunables.PANEL.variable()));
    return new Tiling(
        "The loop at line "
            + steps.span().line()
            + " runs in panels of "
            + steps.counter().name()
            + ".",
        steps.span(),
        List.of(Integers.times(panel, steps.step())));
  }

  private List<Stmt> split(List<Stmt> block, UnaryOperator<Stmt> copy) {
    return block.stream()
        .flatMap(stmt -> stmt instanceof For loop ? split(loop, copy).stream() : Stream.of(stmt))
        .toList();
  }

  private List<Stmt> split(For loop, UnaryOperator<Stmt> copy) {
    boolean trailing = follows(loop.low()) && model.accesses().isStable(loop.high());
    boolean leading = follows(loop.high()) && model.accesses().isStable(loop.low());
    if (Math.abs(loop.step()) != 1
        || !(loop.execution() instanceof Execution.InOrder)
        || !trailing && !leading) {
      return List.of(loop);
    }
    For far;
    For near;
    if (trailing) {
      Expr edge = at(loop.low(), high);
      far = within(loop, edge, loop.high(), split(loop.body(), copy));
      near =
          within(loop, loop.low(), Integers.min(loop.high(), Integers.plus(edge, -1)), loop.body());
    } else {
      Expr edge = at(loop.high(), low);
      far = within(loop, loop.low(), edge, split(loop.body(), copy));
      near =
          within(loop, Integers.max(loop.low(), Integers.plus(edge, 1)), loop.high(), loop.body());
    }
    beyond.add(loop.counter());
    Stmt within = copy.apply(near);
    return trailing == loop.step() > 0 ? List.of(within, far) : List.of(far, within);
  }

  private static Stmt copy(Stmt loop) {
    return Freshen.apply(List.of(loop), Stmts.declared(List.of(loop))).getFirst();
  }

  /** Whether a bound is the step plus a constant. */
  private boolean follows(Expr bound) {
    return Integers.minus(bound, Exprs.load(steps.counter())) instanceof IntConst;
  }

  private Expr at(Expr bound, Expr step) {
    return Integers.plus(step, Integers.minus(bound, Exprs.load(steps.counter())));
  }

  private static For within(For loop, Expr from, Expr to, List<Stmt> body) {
    return Integers.within(loop, from, to).withBody(body);
  }
}
