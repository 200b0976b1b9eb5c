package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.derive.reverse.Adjoint;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.ForwardSweep;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * Reverses a time loop on Griewank's binomial schedule: c snapshots and r repetitions reach C(c +
 * r, c) steps. Steps are numbered from zero. {@link OnTheWay} and {@link FromEntry} give it its
 * first snapshots.
 */
final class BinomialReversal {
  private final Context context;
  private final Reach reach;
  private final Stmt loop;
  private final Span span;
  private final Slots slots;
  private final Set<Variable> unwritten;
  private final Variable counter;
  private final long stride;
  private final Load first;
  private final Expr start;
  private final Load steps = Slots.number("steps");
  private final Load next = Slots.number("next_snapshot");

  BinomialReversal(Context context, Reach reach, Stmt loop, Slots slots) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.span = loop.span();
    this.slots = slots;
    this.counter =
        loop instanceof For counted ? counted.counter() : Slots.number("step").variable();
    this.stride = loop instanceof For counted ? counted.step() : 1;
    this.first = Exprs.load(counter.twin("first_" + counter.name()));
    Expr from = loop instanceof For counted ? counted.first() : Integers.ZERO;
    this.start = reach.isLasting(from, reach.accesses().site(loop)) ? from : first;
    this.unwritten = Stmts.written(List.of(loop));
    slots.parts().forEach(part -> unwritten.remove(part.variable()));
    unwritten.removeAll(Stmts.declared(List.of(loop)));
  }

  List<Stmt> declarations() {
    return Stream.of(first, steps, next)
        .<Stmt>map(number -> new Declare(number.variable(), span))
        .toList();
  }

  /** Notes the first value of the counter, and the number of steps. */
  List<Stmt> count(Expr from, Expr trips) {
    return List.of(slots.set(first, from), slots.set(steps, trips));
  }

  Expr isLastStep() {
    return Integers.apply(BinaryOp.EQUAL, step(), Integers.plus(steps, -1));
  }

  Stmt ifAnyStep(List<Stmt> code) {
    return new If(Integers.apply(BinaryOp.GREATER, steps, Integers.ZERO), code, List.of(), span);
  }

  /** What the first sweep does at the start of a step. */
  List<Stmt> plan() {
    return plan(steps);
  }

  /**
   * The reversed loop.
   *
   * @param body of a step that is reversed
   * @param passing of one that is only on the way there, and so not the last
   * @param rewinds whether the state must first be brought to the start of the step
   * @param filling for the elements that only a repeated step writes
   */
  List<Stmt> reversed(List<Stmt> body, List<Stmt> passing, Expr rewinds, Slots.Filling filling) {
    Map<Boolean, List<Stmt>> step = reusable(reverseStep(body));
    List<Stmt> code = new ArrayList<>();
    if (slots.hasSnapshots()) {
      List<Stmt> advance =
          Stmts.rewrite(
              passing,
              stmt -> ForwardSweep.isRepeated(stmt, unwritten) ? List.of(stmt) : List.of());
      code.add(new If(rewinds, rewind(slots.watching(advance, filling)), List.of(), span));
    }
    code.addAll(slots.watching(step.getOrDefault(false, List.of()), filling));
    return Stmts.concat(
        step.getOrDefault(true, List.of()),
        List.of(
            new For(
                counter,
                counterAt(Integers.plus(knownSteps(), -1)),
                Exprs.cast(counter.type(), start),
                -stride,
                code,
                span)));
  }

  /** Where the bounds still hold, they keep what is proven of the subscripts. */
  private Expr knownSteps() {
    return loop instanceof For counted
            && reach.isLasting(Integers.trips(counted), reach.accesses().site(loop))
        ? Integers.trips(counted)
        : steps;
  }

  /** One step is differentiated like a function of its own. */
  private List<Stmt> reverseStep(List<Stmt> body) {
    Adjoint.Sweeps sweeps =
        new Adjoint(context, reach.ofStep(loop, body, unwritten))
            .sweeps(stmt -> ForwardSweep.isRepeated(stmt, unwritten));
    List<Stmt> step = Freshen.apply(Stmts.concat(sweeps.forward(), sweeps.reverse()), Set.of());
    // The state is restored after each step, so the step computes only as much of it as its
    // reversal reads.
    Set<Variable> outputs = Stmts.written(step);
    outputs.removeAll(Stmts.declared(step));
    slots.parts().forEach(part -> outputs.remove(part.variable()));
    return DeadCode.remove(step, outputs);
  }

  /**
   * Picks out the declarations of those stores of a step that need no zeroing, and so can serve all
   * steps.
   */
  private Map<Boolean, List<Stmt>> reusable(List<Stmt> step) {
    Accesses accesses = new Accesses(step);
    return step.stream()
        .collect(
            Collectors.partitioningBy(
                stmt ->
                    stmt instanceof Declare declare
                        && declare.variable().rank() > 0
                        && new Dataflow(reach.solver(), accesses)
                            .readsOnlyOwnValues(declare.variable())
                        && declare.variable().knownExtents().stream()
                            .allMatch(
                                extent ->
                                    accesses.isInvariant(extent)
                                        && reach.isLasting(extent, reach.accesses().site(loop))
                                        && !Exprs.reads(extent, counter::equals))));
  }

  /** Brings the state to the start of the current step. */
  private List<Stmt> rewind(List<Stmt> advance) {
    Load end = Slots.number("end");
    Load from = Slots.number("from");
    List<Stmt> code = new ArrayList<>(Stmts.define(end.variable(), Integers.plus(step(), 1), span));
    code.add(
        new If(
            Integers.apply(BinaryOp.EQUAL, slots.latest(), end),
            List.of(slots.set(slots.top(), Integers.plus(slots.top(), -1))),
            List.of(),
            span));
    code.addAll(slots.withLatest(slots::restore));
    code.addAll(Stmts.define(from.variable(), slots.latest(), span));
    code.add(slots.set(next, Exprs.integer(-1)));
    code.add(
        new For(
            counter,
            counterAt(from),
            counterAt(Integers.plus(end, -2)),
            stride,
            Stmts.concat(plan(end), advance),
            span));
    return code;
  }

  /**
   * Takes a snapshot if one is due, and at each snapshot works out where the next one goes, given
   * the steps up to an end.
   */
  private List<Stmt> plan(Expr end) {
    Load top = slots.top();
    List<Stmt> take =
        Stmts.concat(
            List.of(slots.set(top, Integers.plus(top, 1)), slots.set(slots.latest(), step())),
            slots.withLatest(slots::save));
    Load free = Slots.number("slots");
    Load repeats = Slots.number("repeats");
    Load reached = Slots.number("reach");
    Load shorter = Slots.number("shorter_reach");
    Expr left = Integers.minus(end, step());
    List<Stmt> choose =
        new ArrayList<>(
            List.of(
                new Note(
                    "With c slots and r repeats, the schedule reaches C(c + r, c) steps", span)));
    choose.addAll(
        Stmts.define(free.variable(), Integers.minus(Exprs.integer(slots.count()), top), span));
    choose.addAll(Stmts.define(reached.variable(), Exprs.integer(1), span));
    choose.addAll(
        List.of(new Declare(repeats.variable(), span), new Declare(shorter.variable(), span)));
    choose.add(
        new While(
            Integers.apply(BinaryOp.LESS, reached, left),
            List.of(
                slots.set(repeats, Integers.plus(repeats, 1)),
                slots.set(shorter, reached),
                slots.set(reached, fraction(reached, Integers.plus(free, repeats), repeats))),
            span));
    choose.add(
        slots.set(
            next,
            Integers.plus(
                step(),
                Integers.min(
                    shorter,
                    Integers.minus(
                        left,
                        fraction(
                            shorter, free, Integers.plus(Integers.plus(free, repeats), -1)))))));
    return List.of(
        new If(Integers.apply(BinaryOp.EQUAL, step(), next), take, List.of(), span),
        new If(Integers.apply(BinaryOp.EQUAL, step(), slots.latest()), choose, List.of(), span));
  }

  private static Expr fraction(Expr value, Expr numerator, Expr denominator) {
    return Exprs.binary(
        BinaryOp.DIVIDE, Exprs.binary(BinaryOp.MULTIPLY, value, numerator), denominator);
  }

  /** The number of the step that the counter stands for. */
  private Expr step() {
    return Integers.iteration(Exprs.load(counter), start, stride);
  }

  private Expr counterAt(Expr step) {
    return Exprs.cast(counter.type(), Integers.plus(start, Integers.times(step, stride)));
  }
}
