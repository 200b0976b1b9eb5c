package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Activity;
import org.polyad.core.derive.forward.SolverCopies;
import org.polyad.core.derive.forward.Tangent;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.ForwardSweep;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Motion;
import org.polyad.core.derive.rules.Overflows;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * The tangent of the solution of z = step(z, x). It first follows the iterations, which may be too
 * few for it, or none. One more step at the solution shows what zd still lacks. Each round then
 * adds that rest to zd and multiplies it by the slope in z, until it has died away.
 *
 * <p>A loop that has stopped far from its solution fails, as its adjoint does.
 */
public final class ImplicitTangent {
  private final Context context;
  private final Reach reach;
  private final While loop;
  private final Span span;
  private final MarkedLoop marked;
  private final Rounds rounds;
  private final List<Frame> frames;

  /** Whether the code is an adjoint, which fails by itself if the loop has not converged. */
  private final boolean isJudged;

  private final Misses misses;

  /** Whether each variable of the state has come a long way from its first guess. */
  private final Load cold = Terms.frozen("cold", Type.BOOL);

  /** The parts of the code, in their order. */
  private final List<Stmt> guessing = new ArrayList<>();

  private final List<Stmt> opening = new ArrayList<>();
  private final List<Stmt> measuring = new ArrayList<>();
  private final List<Stmt> adding = new ArrayList<>();
  private final List<Stmt> restoring = new ArrayList<>();
  private final List<Stmt> advancing = new ArrayList<>();
  private final List<Stmt> resuming = new ArrayList<>();
  private final List<Stmt> closing = new ArrayList<>();

  /** For each derivative of the step's state, what holds its rest. */
  private final Map<Variable, Patch> rests = new HashMap<>();

  private ImplicitTangent(Context context, Reach reach, While loop) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.span = loop.span();
    this.marked =
        new MarkedLoop(
            loop, reach.accesses(), reach.solver(), context.activity(), context.derivatives()::has);
    this.rounds = new Rounds(span);
    this.misses = new Misses(marked);
    Site site = reach.accesses().site(loop);
    this.frames = Frame.enter(reach.around(site), loop, true, site.order());
    this.isJudged = context.request().mode() == Request.Mode.HESSIAN;
  }

  /** The tangent of a block, in which each marked loop gets that of its solution. */
  public static List<Stmt> of(Context context, Reach reach) {
    return new Tangent(
            context.activity(),
            context.derivatives(),
            context.jacobians(),
            Overflows.reached(reach.body()),
            context.request().mode() == Request.Mode.HESSIAN
                ? Motion.of(reach.body(), context.activity())
                : Optional.empty(),
            (loop, followed) -> new ImplicitTangent(context, reach, loop).around(followed))
        .block(reach.body());
  }

  /** The state of a solver that uses one element, whatever its subscripts are. */
  static Optional<State> ofOneElement(Variable variable, boolean carried, MarkedLoop marked) {
    return SolverCopies.onlyElement(variable, marked.accesses(), 0)
        .map(
            one ->
                new State(
                    variable,
                    carried,
                    List.of(),
                    any -> List.of(),
                    List.of(new Assign(one, one, marked.loop().span()))));
  }

  private List<Stmt> around(Stmt followed) {
    Set<Variable> active = marked.written();
    active.removeIf(variable -> !marked.isActive(variable));
    if (active.isEmpty()) {
      return List.of(followed);
    }
    try {
      List<Stmt> after = atSolution(active);
      return Stmts.concat(guessing, Stmts.concat(List.of(followed), after));
    } catch (Obstacle obstacle) {
      context
          .declined()
          .put(
              span, obstacle.warning(span, "the tangent only follows the iterations of this loop"));
      return List.of(followed);
    }
  }

  private List<Stmt> atSolution(Set<Variable> active) throws Obstacle {
    Set<Variable> iterated = marked.iterated();
    List<Stmt> whole =
        step(context.with(context.activity(), context.derivatives()), active, iterated);
    marked.requireFixedPoint(whole);
    Map<Variable, Variable> twins = new HashMap<>();
    active.forEach(variable -> twins.put(variable, variable.twin(variable.name() + "d_rest")));
    Activity inState = new Activity(marked.step(), active, active);
    List<Stmt> again =
        step(context.with(inState, new Derivatives(twins, inState, "d_rest")), active, Set.of());
    Set<Variable> changed = Stmts.written(Stmts.concat(whole, again));
    for (Variable variable : marked.written()) {
      if (changed.contains(variable) || active.contains(variable)) {
        keep(
            variable,
            changed.contains(variable),
            Optional.ofNullable(twins.get(variable)),
            iterated.contains(variable));
      }
    }
    List<Stmt> round =
        Stream.of(adding, restoring, Patch.replace(again, rests)).flatMap(List::stream).toList();
    List<Stmt> code = new ArrayList<>();
    code.add(new Note("Repeats one step at the solution until its tangent has settled", span));
    code.addAll(Stmts.define(cold.variable(), Exprs.TRUE, span));
    Stream.of(opening, whole, measuring, rounds.code(Exprs.TRUE, round)).forEach(code::addAll);
    code.addAll(closing);
    code.add(new Require(rounds.ended(), rounds.neverEnd("tangent"), span));
    code.addAll(restoring);
    if (!isJudged) {
      code.addAll(misses.values(whole));
      if (marked.alternates()) {
        code.addAll(advancing);
        code.addAll(misses.values(whole));
      }
      code.addAll(
          misses.code(rounds, marked.converged(), Stmts.concat(restoring, resuming), whole));
      code.addAll(restoring);
    }
    return code;
  }

  /** What it takes to get the derivatives of some variables in one step, and the values of some. */
  private List<Stmt> step(Context how, Set<Variable> active, Set<Variable> valued) {
    List<Stmt> tangent =
        Stmts.rewrite(
            of(how, new Reach(reach.solver(), frames, marked.accesses(), marked.step(), Set.of())),
            stmt ->
                Stmts.blocks(stmt).isEmpty() && isCheckOrOutput(stmt) ? List.of() : List.of(stmt));
    Set<Variable> outputs = new HashSet<>(valued);
    active.forEach(variable -> outputs.add(how.derivatives().of(variable)));
    return DeadCode.remove(Freshen.apply(tangent, Stmts.declared(tangent)), outputs);
  }

  /** Those of the original ran in the loop itself. */
  private boolean isCheckOrOutput(Stmt stmt) {
    return Stmts.all(marked.step()).contains(stmt) && !ForwardSweep.isRepeated(stmt, Set.of());
  }

  /**
   * @param changes whether a step changes the variable
   * @param rest what stands for the rest of its derivative in the code for a round
   */
  private void keep(Variable variable, boolean changes, Optional<Variable> rest, boolean iterated)
      throws Obstacle {
    Reach near =
        new Reach(reach.solver(), List.of(), new Accesses(List.of(loop)), List.of(loop), Set.of());
    Site site = near.accesses().site(loop);
    Function<Accesses, Optional<State>> within =
        footprint ->
            State.touched(
                variable,
                true,
                new Footprints(reach.solver(), frames, footprint, span),
                near,
                site);
    Optional<State> touched =
        ofOneElement(variable, true, marked).or(() -> within.apply(marked.footprint()));
    Optional<State> written = touched.or(() -> within.apply(marked.footprintOfWrites(variable)));
    State state =
        written
            .or(() -> State.whole(variable, true, context, near, site))
            .orElseThrow(() -> Obstacle.unknownExtent(variable));
    Variable solved = state.storage("_solved", List.of());
    if (changes) {
      opening.addAll(state.copy(solved, element -> element, span));
      restoring.addAll(state.forEach(solved, List.of(), this::set));
    }
    if (iterated && !isJudged) {
      measure(state, solved);
    }
    if (rest.isPresent()) {
      Patch patch =
          touched
              .map(all -> Patch.of(all, rest.get()))
              .or(
                  () ->
                      written.isPresent()
                          ? Patch.of(variable, rest.get(), marked.accesses(), context.ranges())
                          : Patch.whole(variable, rest.get(), context.ranges()))
              .orElseThrow(() -> Obstacle.unknownExtent(variable));
      opening.add(new Declare(patch.local(), span));
      rests.put(rest.get(), patch);
      complete(state, patch::place, iterated);
    }
  }

  private void measure(State state, Variable solved) {
    Variable guess = state.storage("_guess", List.of());
    guessing.addAll(state.copy(guess, element -> element, span));
    // A spare buffer holds nothing of use until a step has run, so the step after that counts.
    Variable judged = marked.alternates() ? state.storage("_advanced", List.of()) : solved;
    if (marked.alternates()) {
      advancing.addAll(state.copy(judged, element -> element, span));
      resuming.addAll(state.forEach(judged, List.of(), this::set));
    }
    Variable room = state.storage("_stepped", List.of());
    Expr one = Exprs.constant(1, room.type());
    misses.add(
        state.variable(),
        room,
        code ->
            state.forEach(
                judged,
                List.of(),
                (element, last) ->
                    code.apply(
                        new Misses.Element(element, last.in(room), last, last.in(guess), one))));
    Load far = Terms.frozen("far", Type.LONG);
    opening.add(new Declare(far.variable(), span));
    opening.addAll(
        state.forEach(
            guess,
            List.of(),
            (element, first) -> {
              Expr way = Terms.abs(Terms.minus(element, first));
              Expr isLong = Terms.exceeds(way, Terms.times(Terms.MISS, Terms.abs(element)));
              return List.of(new Increment(far, Exprs.cast(Type.LONG, isLong), span));
            }));
    opening.addAll(set(cold, Integers.all(List.of(cold, Terms.exceeds(far, Integers.ZERO)))));
  }

  private void complete(State state, UnaryOperator<Load> rest, boolean iterated) {
    UnaryOperator<Load> tangent = context.derivatives()::of;
    Variable followed = state.storage("d_followed", List.of());
    Variable peaks = state.storage("d_peak", List.of()).as(Variable.Use.GAUGE);
    opening.addAll(state.copy(followed, tangent, span));
    opening.add(new Declare(peaks, span));
    measuring.addAll(
        state.forEach(
            followed,
            List.of(),
            (element, before) ->
                Stmts.concat(
                    set(rest.apply(element), Terms.minus(tangent.apply(element), before)),
                    set(tangent.apply(element), before))));
    adding.addAll(
        state.forEach(
            peaks,
            List.of(),
            (element, peak) ->
                Stmts.concat(
                    List.of(new Increment(tangent.apply(element), rest.apply(element), span)),
                    iterated
                        ? rounds.judge(rest.apply(element), tangent.apply(element), peak)
                        : List.of())));
    if (!isJudged) {
      closing.addAll(
          state.forEach(
              followed,
              List.of(),
              (element, before) -> choose(tangent.apply(element), before, iterated)));
    }
  }

  /**
   * A secant divides zero by zero at the solution, where its iterations did not. From a cold start
   * there have been enough of them, and from any other the function fails.
   */
  private List<Stmt> choose(Load settled, Load followed, boolean iterated) {
    Expr lost =
        Integers.all(List.of(Integers.not(Terms.isFinite(settled)), Terms.isFinite(followed)));
    return Stmts.concat(
        iterated
            ? List.of(rounds.unsettledIf(Integers.all(List.of(Integers.not(cold), lost))))
            : List.of(),
        set(settled, Exprs.select(Integers.all(List.of(cold, lost)), followed, settled)));
  }

  private List<Stmt> set(Load target, Expr value) {
    return List.of(new Assign(target, value, span));
  }
}
