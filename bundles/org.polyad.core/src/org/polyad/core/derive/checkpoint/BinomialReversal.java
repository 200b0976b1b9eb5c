package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Notation;
import org.polyad.core.derive.reverse.Adjoint;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.ForwardSweep;
import org.polyad.core.derive.reverse.Need;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.report.NeededValue;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * Reverses a time loop on Griewank's binomial schedule: c snapshots and r repetitions reach C(c +
 * r, c) steps.
 *
 * <p>The forward sweep takes the first snapshots, and sets the state before its last step aside.
 * The reverse sweep starts by swapping that with the final state, which it puts back at the end.
 * Steps are numbered from zero.
 */
final class BinomialReversal {
  private record Slots(State state, Variable snapshots, Variable aside) {}

  private final Context context;
  private final Reach reach;
  private final For loop;
  private final Span span;
  private final int count;
  private final List<Slots> slots;
  private final Map<Variable, FirstWrites> unforeseen = new LinkedHashMap<>();
  private final Set<Variable> unwritten;
  private final Variable taken;
  private final Load first;
  private final Load steps = number("steps");
  private final Load top = number("top");
  private final Load next = number("next_snapshot");

  BinomialReversal(Context context, Reach reach, For loop, List<Variable> state, int count) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.span = loop.span();
    this.count = count;
    Expr trips = Integers.trips(loop);
    List<Expr> room =
        List.of(
            reach.isLasting(trips, reach.accesses().site(loop))
                ? Integers.min(trips, Exprs.integer(count))
                : Exprs.integer(count));
    this.slots =
        state.stream()
            .map(variable -> State.of(variable, loop, reach, context, () -> watch(variable)))
            .map(
                part ->
                    new Slots(
                        part, part.storage("_snapshot", room), part.storage("_aside", List.of())))
            .toList();
    this.taken = Variable.array("snapshot_step", Type.LONG, room, Span.NONE);
    this.first = Exprs.load(loop.counter().twin("first_" + loop.counter().name()));
    this.unwritten = Stmts.written(loop.body());
    unwritten.removeAll(state);
    unwritten.removeAll(Stmts.declared(loop.body()));
  }

  private Optional<Ranges.Elements> watch(Variable array) {
    return context
        .ranges()
        .writable(array)
        .map(offsets -> unforeseen.computeIfAbsent(array, any -> FirstWrites.of(array, offsets)))
        .map(writes -> new Ranges.Elements(writes.offsets(), Optional.of(writes.marks())));
  }

  /** Makes the elements that a statement is the first to write part of all snapshots. */
  private List<Stmt> joining(Stmt stmt, boolean repeated) {
    return slots.stream()
        .flatMap(
            part ->
                Optional.ofNullable(unforeseen.get(part.state().variable())).stream()
                    .flatMap(
                        writes ->
                            writes
                                .before(stmt, repeated, (element, at) -> fill(part, element, at))
                                .stream()))
        .toList();
  }

  private List<Stmt> fill(Slots part, Load element, Expr position) {
    List<Stmt> code = new ArrayList<>(save(element, Exprs.load(part.aside(), position)));
    if (part.state().carried()) {
      Load slot = number("slot");
      // Where a branch has skipped the loop, there may be no slot at all.
      Expr last = Integers.min(top, Integers.plus(taken.knownExtents().getFirst(), -1));
      code.addAll(Stmts.define(slot.variable(), last, span));
      // A counted loop would be offered to threads, for each element anew.
      code.add(
          new While(
              Integers.apply(BinaryOp.GREATER_EQUAL, slot, Integers.ZERO),
              List.of(
                  set(Exprs.load(part.snapshots(), slot, position), element),
                  set(slot, Integers.plus(slot, -1))),
              span));
    }
    return code;
  }

  private List<Stmt> repeating(List<Stmt> block) {
    return unforeseen.isEmpty()
        ? block
        : Stmts.rewrite(block, stmt -> Stmts.concat(joining(stmt, true), List.of(stmt)));
  }

  private static Load number(String name) {
    return Exprs.load(Variable.scalar(name, Type.LONG, Span.NONE));
  }

  /** Adds to the forward sweep, and gives the reversed loop. */
  List<Stmt> addTo(Stores stores) {
    Site site = reach.accesses().site(loop);
    List<Stmt> declarations =
        Stream.concat(
                Stream.of(
                    taken, first.variable(), steps.variable(), top.variable(), next.variable()),
                Stream.concat(
                    slots.stream().flatMap(part -> Stream.of(part.snapshots(), part.aside())),
                    unforeseen.values().stream().map(FirstWrites::marks)))
            .<Stmt>map(variable -> new Declare(variable, span))
            .toList();
    stores.add(site.enclosing(0).stmt(), Stores.Position.BEFORE, 0, () -> declarations);
    stores.add(
        loop,
        Stores.Position.BEFORE,
        0,
        () ->
            List.of(
                set(first, loop.first()),
                set(steps, Integers.trips(loop)),
                set(top, Exprs.integer(-1))));
    Expr isLast = Integers.apply(BinaryOp.EQUAL, step(), Integers.plus(steps, -1));
    stores.add(
        loop,
        Stores.Position.BODY_START,
        0,
        () ->
            List.of(
                new If(isLast, onCarried(Slots::aside, List.of(), this::save), plan(steps), span)));
    for (Stmt stmt : Stmts.all(reach.body())) {
      if (reach.accesses().site(stmt).order() > site.order()
          && Stmts.targets(stmt).stream().map(Load::variable).anyMatch(unforeseen::containsKey)) {
        stores.add(stmt, Stores.Position.BEFORE, 0, () -> joining(stmt, false));
      }
    }
    slots.forEach(this::report);
    Map<Boolean, List<Stmt>> step = reusable(reverseStep(site));
    For reversed =
        new For(
            loop.counter(),
            counterAt(Integers.plus(steps, -1)),
            start(),
            -loop.step(),
            Stmts.concat(repeating(step.getOrDefault(false, List.of())), List.of(rewind())),
            span);
    List<Stmt> code = new ArrayList<>();
    slots.forEach(
        part ->
            code.addAll(
                part.state()
                    .forEach(
                        part.aside(),
                        List.of(),
                        part.state().carried() ? this::swap : this::save)));
    code.addAll(step.getOrDefault(true, List.of()));
    code.add(reversed);
    slots.forEach(
        part -> code.addAll(part.state().forEach(part.aside(), List.of(), this::restore)));
    return List.of(
        new If(Integers.apply(BinaryOp.GREATER, steps, Integers.ZERO), code, List.of(), span));
  }

  private void report(Slots part) {
    State state = part.state();
    Variable storage = state.carried() ? part.snapshots() : part.aside();
    String reason =
        state.carried()
            ? "the steps are recomputed from up to " + count + " snapshots"
            : "recomputing overwrites it, so its final values are set aside";
    context
        .needs()
        .add(
            new Need(
                new NeededValue(
                    span,
                    state.variable().name(),
                    NeededValue.Origin.STORED,
                    reason,
                    Notation.bytes(storage)),
                Optional.of(new Declare(storage, span))));
  }

  /** One step is differentiated like a function of its own. */
  private List<Stmt> reverseStep(Site site) {
    Reach inner =
        new Reach(
            reach.solver(),
            Frame.enter(reach.around(site), loop, true, site.order()),
            new Accesses(loop.body()),
            loop.body(),
            unwritten);
    Adjoint.Sweeps sweeps =
        new Adjoint(context, inner).sweeps(stmt -> ForwardSweep.isRepeated(stmt, unwritten));
    List<Stmt> step = Freshen.apply(Stmts.concat(sweeps.forward(), sweeps.reverse()), Set.of());
    // The state is restored after each step, so the step computes only as much of it as its
    // reversal reads.
    Set<Variable> outputs = Stmts.written(step);
    outputs.removeAll(Stmts.declared(step));
    slots.forEach(part -> outputs.remove(part.state().variable()));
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
                                        && !Exprs.reads(extent, loop.counter()::equals))));
  }

  /** Brings the state to the start of the step before the current one. */
  private Stmt rewind() {
    Load end = number("end");
    Load from = number("from");
    List<Stmt> code = new ArrayList<>(Stmts.define(end.variable(), step(), span));
    code.add(
        new If(
            Integers.apply(BinaryOp.EQUAL, Exprs.load(taken, top), end),
            List.of(set(top, Integers.plus(top, -1))),
            List.of(),
            span));
    code.addAll(onCarried(Slots::snapshots, List.of(top), this::restore));
    code.addAll(Stmts.define(from.variable(), Exprs.load(taken, top), span));
    code.add(set(next, Exprs.integer(-1)));
    List<Stmt> advance =
        Stmts.rewrite(
            loop.body(),
            stmt -> ForwardSweep.isRepeated(stmt, unwritten) ? List.of(stmt) : List.of());
    code.add(
        new For(
            loop.counter(),
            counterAt(from),
            counterAt(Integers.plus(end, -2)),
            loop.step(),
            Stmts.concat(plan(end), repeating(advance)),
            span));
    return new If(Integers.apply(BinaryOp.GREATER, step(), Integers.ZERO), code, List.of(), span);
  }

  /**
   * Takes a snapshot if one is due, and at each snapshot works out where the next one goes, given
   * the steps up to an end.
   */
  private List<Stmt> plan(Expr end) {
    List<Stmt> take =
        Stmts.concat(
            List.of(set(top, Integers.plus(top, 1)), set(Exprs.load(taken, top), step())),
            onCarried(Slots::snapshots, List.of(top), this::save));
    Load free = number("slots");
    Load repeats = number("repeats");
    Load reached = number("reach");
    Load shorter = number("shorter_reach");
    Expr left = Integers.minus(end, step());
    List<Stmt> choose =
        new ArrayList<>(
            List.of(
                new Note(
                    "With c slots and r repeats, the schedule reaches C(c + r, c) steps", span)));
    choose.addAll(Stmts.define(free.variable(), Integers.minus(Exprs.integer(count), top), span));
    choose.addAll(Stmts.define(reached.variable(), Exprs.integer(1), span));
    choose.addAll(
        List.of(new Declare(repeats.variable(), span), new Declare(shorter.variable(), span)));
    choose.add(
        new While(
            Integers.apply(BinaryOp.LESS, reached, left),
            List.of(
                set(repeats, Integers.plus(repeats, 1)),
                set(shorter, reached),
                set(reached, fraction(reached, Integers.plus(free, repeats), repeats))),
            span));
    choose.add(
        set(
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
        new If(
            Integers.apply(BinaryOp.EQUAL, step(), Exprs.load(taken, top)),
            choose,
            List.of(),
            span));
  }

  private static Expr fraction(Expr value, Expr numerator, Expr denominator) {
    return Exprs.binary(
        BinaryOp.DIVIDE, Exprs.binary(BinaryOp.MULTIPLY, value, numerator), denominator);
  }

  private Expr start() {
    return reach.isLasting(loop.first(), reach.accesses().site(loop)) ? loop.first() : first;
  }

  /** The number of the step that the counter stands for. */
  private Expr step() {
    return Integers.iteration(Exprs.load(loop.counter()), start(), loop.step());
  }

  private Expr counterAt(Expr step) {
    return Exprs.cast(
        loop.counter().type(), Integers.plus(start(), Integers.times(step, loop.step())));
  }

  private List<Stmt> onCarried(
      Function<Slots, Variable> storage, List<Expr> slot, BiFunction<Load, Load, List<Stmt>> code) {
    return slots.stream()
        .filter(part -> part.state().carried())
        .flatMap(part -> part.state().forEach(storage.apply(part), slot, code).stream())
        .toList();
  }

  private List<Stmt> save(Load element, Load copy) {
    return List.of(set(copy, element));
  }

  private List<Stmt> restore(Load element, Load copy) {
    return List.of(set(element, copy));
  }

  private List<Stmt> swap(Load element, Load copy) {
    Variable held = Variable.scalar("held", element.type(), Span.NONE);
    return Stmts.concat(
        Stmts.define(held, element, span),
        List.of(set(element, copy), set(copy, Exprs.load(held))));
  }

  private Stmt set(Load target, Expr value) {
    return new Assign(target, Exprs.cast(target.type(), value), span);
  }
}
