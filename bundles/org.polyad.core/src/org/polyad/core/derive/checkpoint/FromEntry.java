package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Keeping;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.derive.reverse.ValueRecovery;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Checkpoints a loop that runs more than once, or whose steps are known only when it ends. The
 * forward sweep keeps the state on entry like any other needed value, and counts the steps. The
 * reverse sweep makes that state its first snapshot, and leaves all variables as it found them. So
 * all runs of the loop take their turns with one stack of snapshots.
 */
final class FromEntry {
  private static final String REASON = "the steps are recomputed from it";

  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final Keeping keeping;
  private final Stmt loop;
  private final Site site;
  private final Span span;
  private final Slots slots;
  private final BinomialReversal reversal;

  /** For each array with unforeseen writes, the values that its elements had before their first. */
  private final Map<Variable, Variable> untouched = new HashMap<>();

  FromEntry(
      Context context, Reach reach, Stores stores, ValueRecovery values, Stmt loop, Slots slots) {
    this.reach = reach;
    this.stores = stores;
    this.values = values;
    this.keeping = new Keeping(reach, stores, values, loop);
    this.loop = loop;
    this.site = reach.accesses().site(loop);
    this.span = loop.span();
    this.slots = slots;
    this.reversal = new BinomialReversal(context, reach, loop, slots);
  }

  /** Adds to the forward sweep, and gives the reversed loop. */
  List<Stmt> code() {
    slots.watch(stores, site.enclosing(0), this::remember);
    List<Stmt> code = new ArrayList<>(slots.declarations());
    List<Stmt> closing = new ArrayList<>();
    List<Variable> copied = new ArrayList<>();
    for (Slots.Part part : slots.parts()) {
      part.late()
          .ifPresent(
              late -> {
                copied.add(late.reached());
                code.addAll(recalling(late.reached()));
              });
      if (reach.isPrivate(part.variable())) {
        copied.add(part.variable());
        code.add(new Declare(part.variable(), span));
      } else {
        code.addAll(part.withAside(slots::save));
        closing.addAll(part.withAside(slots::restore));
      }
      if (part.state().carried()) {
        code.addAll(loading(part));
      }
    }

    EarlyExits exits = EarlyExits.of(loop);
    code.addAll(
        reversal.reversed(
            exits.body(exit -> Integers.all(List.of(reversal.isLastStep(), wasTaken(exit)))),
            exits.body(exit -> Exprs.FALSE),
            Exprs.TRUE,
            (part, element, at) ->
                Stmts.concat(remember(part, element, at), slots.fill(part, element, at))));
    code.addAll(closing);
    return Freshen.apply(
        Stream.of(reversal.declarations(), counting(), List.of(reversal.ifAnyStep(code)))
            .<Stmt>flatMap(List::stream)
            .toList(),
        copied);
  }

  private List<Stmt> counting() {
    if (loop instanceof For counted) {
      For bounds = bounds(counted, ValueRecovery.REVERSE);
      return reversal.count(bounds.first(), Integers.trips(bounds));
    }
    return reversal.count(Integers.ZERO, values.trips((While) loop));
  }

  private For bounds(For counted, int level) {
    return (For) Stmts.mapOperands(counted, bound -> values.of(site, bound, level));
  }

  private Expr wasTaken(Stmt exit) {
    return Integers.apply(
        BinaryOp.GREATER,
        values.visits(
            (While) loop, exit, "left", "whether the loop is left at line " + exit.span().line()),
        Integers.ZERO);
  }

  /** Declares a flag in both sweeps. In the second it has the value that the loop has left. */
  private List<Stmt> recalling(Variable flag) {
    stores.add(loop, Stores.Position.BEFORE, 0, () -> List.of(new Declare(flag, span)));
    Function<Load, Load> kept =
        keeping.keep(
            State.inBox(flag, true, List.of(), span),
            "_saved",
            Stores.Position.AFTER,
            "a step may end before it comes to the array");
    return Stmts.define(flag, kept.apply(Exprs.load(flag)), span);
  }

  /** Puts the values on entry in the first snapshot, or in the variable if no step changes it. */
  private List<Stmt> loading(Slots.Part part) {
    State state = part.state();
    Function<Load, Load> kept =
        keeping.keep(
            state,
            "_entry",
            part.late().map(this::atFirstUse).orElseGet(() -> onEntry(state)),
            REASON);
    Function<Load, Expr> initial =
        part.writes().map(writes -> orUntouched(state, writes, kept)).orElse(kept::apply);
    return part.snapshots()
        .map(
            snapshots ->
                state.forEach(
                    snapshots,
                    List.of(Integers.ZERO),
                    (element, copy) -> List.of(slots.set(copy, initial.apply(element)))))
        .orElseGet(
            () ->
                Footprints.forEach(
                    state.elements(),
                    element -> List.of(slots.set(element, initial.apply(element)))));
  }

  private Keeping.Moment onEntry(State state) {
    return new Keeping.Moment(
        loop,
        Stores.Position.BEFORE,
        (level, copying) ->
            state.variable().isScalar()
                ? copying
                : List.of(new If(takesStep(level), copying, List.of(), span)));
  }

  private Keeping.Moment atFirstUse(StepState.PastExits late) {
    Load reached = Exprs.load(late.reached());
    return new Keeping.Moment(
        late.start(),
        Stores.Position.BEFORE,
        (level, copying) ->
            List.of(
                new If(
                    Integers.not(reached),
                    Stmts.concat(List.of(slots.set(reached, Exprs.TRUE)), copying),
                    List.of(),
                    span)));
  }

  private Expr takesStep(int level) {
    if (loop instanceof For counted) {
      For bounds = bounds(counted, level);
      return Integers.apply(BinaryOp.LESS_EQUAL, bounds.low(), bounds.high());
    }
    return values.of(site, ((While) loop).condition(), level);
  }

  /** The copy on entry holds only the elements that had been written by then. */
  private Function<Load, Expr> orUntouched(
      State state, FirstWrites writes, Function<Load, Load> kept) {
    Variable original = state.storage("_untouched", List.of());
    untouched.put(state.variable(), original);
    stores.add(
        site.enclosing(0).stmt(),
        Stores.Position.BEFORE,
        0,
        () -> List.of(new Declare(original, span)));
    UnaryOperator<Load> markOf =
        element -> Exprs.load(writes.marks(), state.position().apply(element));
    Function<Load, Load> marked =
        keeping.keep(writes.state(span), "_entry", Stores.Position.BEFORE, REASON);
    return element ->
        new Select(
            marked.apply(markOf.apply(element)),
            kept.apply(element),
            markOf.apply(element).in(original));
  }

  private List<Stmt> remember(Slots.Part part, Load element, Expr position) {
    return Optional.ofNullable(untouched.get(part.variable()))
        .map(original -> slots.save(element, Exprs.load(original, position)))
        .orElse(List.of());
  }
}
