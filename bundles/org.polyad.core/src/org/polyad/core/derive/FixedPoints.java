package org.polyad.core.derive;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/**
 * Decides whether a loop that is marked as a fixed-point iteration can get the adjoint of its
 * solution, and finds its state. That needs the values at its end to be a fixed point of one step,
 * and the step to be the same each time.
 */
public final class FixedPoints {
  /** Why the loop must be taped after all. */
  private static final class Obstacle extends Exception {
    private static final long serialVersionUID = 1;

    Obstacle(String reason) {
      super(reason, null, false, false);
    }
  }

  private final Context context;
  private final Reach reach;
  private final While loop;
  private final Site site;
  private final SolverStep step;
  private final Accesses own;
  private final Dataflow dataflow;

  /** What the loop writes and does not declare. */
  private final Set<Variable> written;

  FixedPoints(Context context, Reach reach, While loop) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.site = reach.accesses().site(loop);
    this.step = SolverStep.of(loop);
    this.own = new Accesses(step.body());
    this.dataflow = new Dataflow(reach.solver(), own);
    this.written = Stmts.written(loop.body());
    written.removeAll(Stmts.declared(loop.body()));
  }

  /** The warning for a marked loop that is differentiated like any other. */
  private static Diagnostic declined(Span loop, String reason) {
    return Diagnostic.warning(
        loop, "every iteration of this loop is stored and reversed, because " + reason);
  }

  /**
   * For second derivatives. The rounds stop at once where the seed is zero, though its tangent may
   * not be.
   *
   * @param warnings gets one for each mark
   */
  public static Procedure unmarked(Procedure procedure, List<Diagnostic> warnings) {
    return procedure.withBody(
        Stmts.rewrite(
            procedure.body(),
            stmt -> {
              if (!Stmts.isFixedPoint(stmt)) {
                return List.of(stmt);
              }
              warnings.add(declined(stmt.span(), "it is differentiated twice"));
              return List.of(
                  stmt instanceof While marked
                      ? new While(marked.condition(), marked.body(), marked.span())
                      : ((For) stmt).run(Execution.IN_ORDER));
            }));
  }

  /** One for each marked loop, whose mark a tangent does not follow. */
  static List<Diagnostic> tangentNotes(List<Stmt> body) {
    return Stmts.all(body).stream()
        .filter(Stmts::isFixedPoint)
        .map(
            marked ->
                Diagnostic.note(
                    marked.span(),
                    "a tangent follows the iterations of this loop, so it is that of the solution only if enough of them run"))
        .toList();
  }

  /** The reversed loop; or else nothing, and a warning. */
  Optional<List<Stmt>> reverse(Stores stores, Values values) {
    Context trial = context.withoutFindings();
    try {
      List<Stmt> code = new ImplicitAdjoint(context, reach, stores, values, plan(trial)).code();
      trial.needs().stream()
          .filter(need -> need.storage().isPresent())
          .forEach(context.needs()::add);
      context.diagnostics().addAll(trial.diagnostics());
      return Optional.of(code);
    } catch (Obstacle obstacle) {
      context.diagnostics().add(declined(loop.span(), String.valueOf(obstacle.getMessage())));
      return Optional.empty();
    }
  }

  private ImplicitAdjoint.Plan plan(Context trial) throws Obstacle {
    Set<Variable> iterated = new LinkedHashSet<>(written);
    iterated.removeIf(variable -> !isIterated(variable));
    Adjoint.Sweeps sweeps = sweeps(trial, iterated);
    List<Stmt> code = Stmts.concat(sweeps.forward(), sweeps.reverse());
    Set<Variable> read = Stmts.read(code);
    requireSameStep(read);
    Set<Variable> used = new LinkedHashSet<>(read);
    used.addAll(Stmts.written(code));
    requireHarmlessExits(variable -> used.contains(variable) || isActive(variable));
    requireNoSharing();
    List<ImplicitAdjoint.Part> parts = new ArrayList<>();
    for (Variable variable : own.variables()) {
      boolean overwritten =
          used.contains(variable) && own.declaration(variable).isEmpty() && !isIntact(variable);
      if (overwritten || iterated.contains(variable)) {
        parts.add(
            new ImplicitAdjoint.Part(
                state(variable), iterated.contains(variable), overwritten, isPrivate(variable)));
      }
    }
    boolean taped = Stmts.all(sweeps.forward()).stream().anyMatch(Push.class::isInstance);
    refuse(
        taped && context.request().manyDirections(),
        "many directions cannot share the tape of the loop inside it");
    return new ImplicitAdjoint.Plan(step, parts, sweeps, taped);
  }

  private static void refuse(boolean condition, String reason) throws Obstacle {
    if (condition) {
      throw new Obstacle(reason);
    }
  }

  private boolean isActive(Variable variable) {
    return context.derivatives().has(variable)
        && own.writesTo(variable).stream()
            .anyMatch(write -> context.activity().isUseful(write.site().stmt()));
  }

  /**
   * Whether a variable's adjoint may outlast a reversed step. That of scratch space does not: each
   * step writes the same elements, and before it reads them.
   */
  private boolean isIterated(Variable variable) {
    return isActive(variable)
        && !(dataflow.readsOnlyOwnValues(variable)
            && own.writesTo(variable).stream().allMatch(this::isSteady));
  }

  private boolean isSteady(Access write) {
    List<Frame> frames = write.site().frames();
    return Frame.countedLoops(frames).size() == frames.size()
        && Stream.concat(
                write.load().subscripts().stream(),
                frames.stream().flatMap(frame -> Stmts.operands(frame.owner()).stream()))
            .noneMatch(index -> Exprs.reads(index, own.writtenVariables()::contains));
  }

  /** A step is differentiated like a function of its own. */
  private Adjoint.Sweeps sweeps(Context trial, Set<Variable> iterated) {
    Set<Variable> unwritten = new LinkedHashSet<>(written);
    unwritten.removeAll(Stmts.read(step.body()));
    Reach inner = new Reach(reach.solver(), frames(), own, step.body(), unwritten);
    Adjoint.Sweeps sweeps =
        new Adjoint(trial, inner).sweeps(stmt -> Sweep.isRepeated(stmt, unwritten));
    List<Stmt> code =
        Freshen.apply(
            Stmts.concat(
                sweeps.forward(), List.of(new While(Exprs.TRUE, sweeps.reverse(), loop.span()))),
            Set.of());
    Set<Variable> outputs = Stmts.written(code);
    outputs.removeAll(Stmts.declared(code));
    outputs.removeAll(own.variables());
    outputs.addAll(iterated);
    List<Stmt> live = DeadCode.remove(code, outputs);
    return live.isEmpty()
            || !(live.getLast() instanceof While rounds && rounds.span().equals(loop.span()))
        ? new Adjoint.Sweeps(live, List.of())
        : new Adjoint.Sweeps(live.subList(0, live.size() - 1), rounds.body());
  }

  private List<Frame> frames() {
    return Frame.enter(reach.around(site), loop, true, site.order());
  }

  private void requireSameStep(Set<Variable> read) throws Obstacle {
    for (Variable variable : written) {
      refuse(
          !variable.type().isReal()
              && read.contains(variable)
              && !step.flags().contains(variable)
              && !dataflow.readsOnlyOwnValues(variable),
          "what an iteration computes depends on "
              + (variable.span().isKnown() ? variable.name() : "a choice, as of swapped buffers")
              + ", which changes from one to the next");
      refuse(
          isActive(variable)
              && own.to(variable).stream()
                  .allMatch(access -> access.kind() == Access.Kind.INCREMENT),
          variable.name() + " is a sum over the iterations, and no fixed point");
    }
    Set<Variable> watched = step.watched();
    watched.removeIf(context.activity()::isActive);
    for (Stmt stmt : Stmts.all(step.body())) {
      if (stmt instanceof Invoke invoke && !invoke.callee().hasDerivative()) {
        refuse(
            Stmts.written(List.of(stmt)).stream().anyMatch(read::contains),
            invoke.callee().name() + " must not run twice");
      } else if (stmt instanceof If branch
          && Stmts.all(List.of(stmt)).stream().anyMatch(context.activity()::isActive)) {
        refuse(
            Exprs.reads(branch.condition(), watched::contains)
                || Stmts.blocks(branch).stream()
                    .flatMap(List::stream)
                    .flatMap(inner -> Stmts.targets(inner).stream())
                    .anyMatch(
                        target -> watched.contains(target.variable()) && !target.type().isReal()),
            "the test for convergence also steers the branch at line " + stmt.span().line());
      }
    }
  }

  /**
   * Where the loop leaves in the middle of a step, each variable must have the value that it would
   * have at the end. At a fixed point it has, if all its writes stand on one side of the exit.
   */
  private void requireHarmlessExits(Predicate<Variable> matters) throws Obstacle {
    for (List<Stmt> exit : step.exits()) {
      Stmt first =
          Stmts.all(exit).stream()
              .filter(stmt -> Stmts.blocks(stmt).isEmpty())
              .findFirst()
              .orElseThrow();
      String place = " the exit at line " + first.span().line();
      Site there = reach.accesses().site(first);
      refuse(
          Stmts.written(exit).stream()
              .anyMatch(
                  variable ->
                      variable.type().isReal()
                          && (matters.test(variable) || context.derivatives().has(variable))),
          "a value is computed only on the way to" + place);
      for (Variable variable : written) {
        List<Site> writes =
            reach.accesses().writesTo(variable).stream()
                .map(Access::site)
                .filter(write -> write.isInside(site))
                .toList();
        Predicate<Site> repeats = write -> write.sharedLoops(there) > site.loops().size() + 1;
        Predicate<Site> before = write -> write.order() < there.order() && !write.excludes(there);
        refuse(
            variable.type().isReal()
                && matters.test(variable)
                && writes.stream().anyMatch(before.or(repeats))
                && writes.stream().anyMatch(before.negate().or(repeats)),
            variable.name() + " is written both before and after" + place);
      }
    }
  }

  /** The step's own adjoint does not see a loop around it that the user has declared parallel. */
  private void requireNoSharing() throws Obstacle {
    Ownership ownership = new Ownership(reach.accesses(), context.derivatives());
    for (Access read : reads().toList()) {
      refuse(
          isInParallel()
              && context.derivatives().has(read.variable())
              && ownership.mayCollide(read.site(), read.load()),
          "other iterations of the parallel loop around it may read the same elements of "
              + read.variable().name());
    }
  }

  private boolean isInParallel() {
    return Frame.countedLoops(reach.around(site)).stream()
        .map(For::execution)
        .anyMatch(Execution.Independent.class::isInstance);
  }

  private Stream<Access> reads() {
    return Stmts.all(loop.body()).stream()
        .flatMap(stmt -> reach.accesses().of(stmt).stream())
        .filter(access -> !access.writes());
  }

  private boolean isIntact(Variable variable) {
    return !written.contains(variable)
        && reads().filter(read -> read.variable().equals(variable)).allMatch(reach::isIntact);
  }

  /** Whether the reverse sweep works on a copy of its own, and not on the variable itself. */
  private boolean isPrivate(Variable variable) {
    return variable.isScalar()
        || reach.accesses().declaration(variable).filter(at -> !at.frames().isEmpty()).isPresent();
  }

  private State state(Variable variable) throws Obstacle {
    boolean carried = !dataflow.readsOnlyOwnValues(variable);
    Optional<State> touched =
        State.touched(
            variable,
            carried,
            new Footprints(reach.solver(), frames(), own, loop.span()),
            reach,
            site);
    refuse(
        touched.isEmpty() && isInParallel() && !isPrivate(variable),
        "it stands in a parallel loop, and the elements of "
            + variable.name()
            + " that it uses are not known");
    Optional<State> state =
        touched
            .or(() -> State.whole(variable, carried, context, reach, site))
            .filter(found -> ImplicitAdjoint.room(found, reach, site).isPresent())
            .filter(
                found ->
                    !isPrivate(variable)
                        || variable.knownExtents().stream()
                            .allMatch(extent -> reach.isLasting(extent, site)));
    refuse(
        state.isEmpty(),
        "the extent of "
            + variable.name()
            + " is not known"
            + (variable.knownExtents().size() < variable.rank()
                    && variable.layout() != Variable.Layout.ROWS
                ? " without --extent " + variable.name() + "=COUNT"
                : " in advance"));
    return state.orElseThrow();
  }
}
