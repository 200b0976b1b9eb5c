package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.reverse.Adjoint;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Keeping;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.derive.reverse.ValueRecovery;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * The adjoint of the solution of z = step(z, x). The forward sweep keeps the first and the last z.
 * The reverse sweep reverses one step at the last, again and again: each round multiplies zb by the
 * transposed slope in z and adds its share to xb, so xb collects the series for the inverse of 1 -
 * slope.
 *
 * <p>The rounds end when the adjoints of the elements that the loop has changed are gone, and those
 * of the others are steady. The others may be inputs, like a boundary, or have started converged.
 * Where that never comes about, the solution depends on the first guess, and the function fails.
 */
final class ImplicitAdjoint {
  /**
   * A variable of which something must be kept.
   *
   * @param iterated whether its adjoint counts in the test that ends the rounds
   * @param overwritten whether the step uses it, and does not find it as the loop has left it
   * @param isPrivate whether the step gets a copy; otherwise its values are set aside and put back
   */
  record Part(State state, boolean iterated, boolean overwritten, boolean isPrivate) {}

  /**
   * What to write.
   *
   * @param taped whether the reverse half uses up what the forward half has stored
   */
  record Plan(MarkedLoop marked, List<Part> parts, Adjoint.Sweeps sweeps, boolean taped) {}

  private final Context context;
  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final Plan plan;
  private final While loop;
  private final Site site;
  private final Span span;
  private final Rounds rounds;
  private final Misses misses;
  private final Leftover leftover;

  /** The parts of the reversed loop, in their order. */
  private final List<Stmt> opening = new ArrayList<>();

  private final List<Stmt> loading = new ArrayList<>();
  private final List<Stmt> remembering = new ArrayList<>();
  private final List<Stmt> judging = new ArrayList<>();
  private final List<Stmt> ending = new ArrayList<>();
  private final List<Stmt> closing = new ArrayList<>();

  ImplicitAdjoint(Context context, Reach reach, Stores stores, ValueRecovery values, Plan plan) {
    this.context = context;
    this.reach = reach;
    this.stores = stores;
    this.values = values;
    this.plan = plan;
    this.loop = plan.marked().loop();
    this.site = reach.accesses().site(loop);
    this.span = loop.span();
    this.rounds = new Rounds(span);
    this.misses = new Misses(plan.marked());
    this.leftover = new Leftover(plan.marked(), rounds);
  }

  /** Adds to the forward sweep, and gives the reversed loop. */
  List<Stmt> code() {
    if (plan.sweeps().reverse().isEmpty()) {
      return List.of();
    }
    plan.parts().forEach(this::add);
    List<Stmt> atSolution = Stmts.concat(loading, plan.sweeps().forward());
    List<Stmt> code = new ArrayList<>(opening);
    if (plan.parts().stream().noneMatch(Part::iterated)) {
      code.addAll(Stmts.concat(atSolution, plan.sweeps().reverse()));
    } else {
      code.addAll(plan.taped() ? List.of() : atSolution);
      code.addAll(rounds(plan.taped() ? atSolution : List.of()));
    }
    code.addAll(closing);
    List<Variable> copied = plan.parts().stream().map(part -> part.state().variable()).toList();
    return Freshen.apply(code, copied);
  }

  private List<Stmt> rounds(List<Stmt> start) {
    List<Stmt> round =
        Stream.of(start, remembering, plan.sweeps().reverse(), judging)
            .flatMap(List::stream)
            .toList();
    List<Stmt> code = new ArrayList<>();
    code.add(new Note("Reverses one step at the solution until its adjoint has died away", span));
    code.addAll(rounds.code(Exprs.TRUE, round));
    code.addAll(leftover.code(ending));
    code.add(new Require(rounds.ended(), rounds.neverEnd("adjoint"), span));
    code.addAll(misses.code(rounds, converged(), loading, plan.sweeps().forward()));
    return code;
  }

  private void add(Part part) {
    State state = part.state();
    Variable variable = state.variable();
    if (part.overwritten() && part.isPrivate()) {
      opening.add(new Declare(variable, span));
    } else if (part.overwritten()) {
      Variable aside = state.storage("_aside", List.of());
      opening.addAll(state.copy(aside, element -> element, span));
      closing.addAll(state.forEach(aside, List.of(), this::set));
    }
    if (!part.iterated() && !state.carried()) {
      return;
    }
    Function<Load, Load> last =
        keep(state, "_solved", Stores.Position.AFTER, "the step is reversed at its final values");
    if (part.overwritten()) {
      loading.addAll(each(state, element -> set(element, last.apply(element))));
    }
    if (part.iterated()) {
      watch(part, last);
    }
  }

  private void watch(Part part, Function<Load, Load> last) {
    State state = part.state();
    Function<Load, Load> first =
        keep(state, "_guess", Stores.Position.BEFORE, "it shows which elements the loop changes");
    Variable steady = state.storage("b_steady", List.of()).as(Variable.Use.GAUGE);
    Variable peaks = state.storage("b_peak", List.of()).as(Variable.Use.GAUGE);
    opening.add(new Declare(steady, span));
    opening.add(new Declare(peaks, span));
    UnaryOperator<Load> adjoint = context.derivatives()::of;
    Function<Load, Expr> moved =
        element -> Exprs.binary(BinaryOp.NOT_EQUAL, first.apply(element), last.apply(element));
    BiFunction<Load, List<Stmt>, List<Stmt>> ifMoved =
        (element, code) -> List.of(new If(moved.apply(element), code, List.of(), span));
    opening.addAll(
        state.forEach(
            peaks,
            List.of(),
            (element, peak) ->
                ifMoved.apply(element, set(peak, Terms.abs(adjoint.apply(element))))));
    remembering.addAll(
        state.forEach(steady, List.of(), (element, copy) -> set(copy, adjoint.apply(element))));
    judging.addAll(
        state.forEach(
            steady,
            List.of(),
            (element, before) -> {
              Load now = adjoint.apply(element);
              Load dies = Terms.frozen("moved", Type.BOOL);
              Expr change =
                  Exprs.select(dies, Leftover.dying(now, before), Terms.minus(now, before));
              Expr sum = Exprs.select(dies, Reals.zero(now.type()), before);
              return Stmts.concat(
                  Stmts.define(dies.variable(), moved.apply(element), span),
                  rounds.judge(change, sum, before.in(peaks)));
            }));
    ending.addAll(
        state.forEach(
            peaks,
            List.of(),
            (element, peak) -> {
              Load left = adjoint.apply(element);
              List<Stmt> dropping =
                  Stmts.concat(
                      leftover.add(
                          state.variable(), last.apply(element), first.apply(element), left, peak),
                      set(left, Reals.zero(left.type())));
              return Stmts.concat(
                  List.of(rounds.unsettledIf(Integers.not(Terms.isFinite(peak)))),
                  ifMoved.apply(element, dropping));
            }));
    if (part.overwritten()) {
      Variable room = state.storage("_stepped", List.of()).as(Variable.Use.FROZEN);
      misses.add(
          state.variable(),
          room,
          code ->
              state.forEach(
                  peaks,
                  List.of(),
                  (element, peak) ->
                      code.apply(
                          new Misses.Element(
                              element,
                              peak.in(room),
                              last.apply(element),
                              first.apply(element),
                              peak))));
    }
  }

  /** Copies a variable before or after the loop, and says where each element's copy is. */
  private Function<Load, Load> keep(
      State state, String suffix, Stores.Position position, String reason) {
    return new Keeping(reach, stores, values, loop).keep(state, suffix, position, reason);
  }

  /** {@link MarkedLoop#converged}, for the reverse sweep. */
  private Expr converged() {
    if (!(plan.marked().converged() instanceof Load flag)) {
      return plan.marked().converged();
    }
    int level = reach.provider(flag.variable());
    Stores.Room room = stores.room("had_converged", Type.BOOL, List.of(), site, level, span);
    stores.add(
        loop,
        Stores.Position.AFTER,
        level,
        () -> set(values.element(room, List.of(), level), flag));
    return values.element(room, List.of(), ValueRecovery.REVERSE);
  }

  private static List<Stmt> each(State state, Function<Load, List<Stmt>> code) {
    return Footprints.forEach(state.elements(), code);
  }

  private List<Stmt> set(Load target, Expr value) {
    return List.of(new Assign(target, value, span));
  }
}
