package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.analysis.UnseenFlows;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.derive.reverse.ValueRecovery;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;

/** Decides whether a loop is reversed from snapshots, and tells the user where it could be. */
public record Checkpoints(
    Context context, Reach reach, Stores stores, ValueRecovery values, TimeLoops timeLoops) {
  /**
   * The reversed loop, if it is to be checkpointed. Its body must have been reversed in the usual
   * way, to see what that stores.
   */
  public Optional<List<Stmt>> reverse(Stmt loop) {
    OptionalInt snapshots = timeLoops.snapshots(loop);
    if (snapshots.isEmpty()) {
      if (stores.growsWith(loop) && timeLoops.deservesNote(loop)) {
        context
            .diagnostics()
            .add(
                Diagnostic.note(
                        loop.span(),
                        "the adjoint stores values for each step of this loop, so its memory grows with the number of steps")
                    .withRemedy("--checkpoints N keeps N snapshots and recomputes the rest"));
      }
      return Optional.empty();
    }
    if (!stores.growsWith(loop) && !holdsTimeLoop(loop)) {
      return Optional.empty();
    }
    List<Variable> state = State.variables(reach, loop);
    boolean onTheWay = runsOnce(loop, state);
    Optional<String> obstacle =
        obstacle(loop, state, onTheWay)
            .or(() -> UnseenFlows.obstacleToRepeat(loop, reach.accesses(), state::contains));
    if (obstacle.isPresent()) {
      return declined(loop, warning(loop, obstacle.get()));
    }
    StepState parts = new StepState(context, reach, loop);
    List<State> found = new ArrayList<>();
    for (Variable variable : state) {
      Optional<State> part = parts.of(variable).filter(one -> onTheWay || parts.canBeKept(one));
      if (part.isEmpty()) {
        return unknownExtent(loop, variable, parts.isShared(variable));
      }
      found.add(part.get());
    }
    Slots slots = new Slots(reach, loop, found, parts, snapshots.getAsInt());
    slots.report(context);
    return Optional.of(
        onTheWay
            ? new OnTheWay(context, reach, stores, (For) loop, slots).code()
            : new FromEntry(context, reach, stores, values, loop, slots).code());
  }

  /** Each iteration then runs its time loop {@link OnTheWay}, which saves a sweep. */
  private boolean holdsTimeLoop(Stmt loop) {
    return TimeLoops.inside(loop).stream()
        .anyMatch(inner -> stores.growsWith(inner) && timeLoops.snapshots(inner).isPresent());
  }

  /** Whether one set of snapshots can last from the forward sweep to the only reversal. */
  private boolean runsOnce(Stmt loop, List<Variable> state) {
    Site site = reach.accesses().site(loop);
    return loop instanceof For
        && site.loops().isEmpty()
        && state.stream().noneMatch(reach::isNested)
        && reach.around(site).stream().map(Frame::owner).noneMatch(Stmts::isFixedPoint);
  }

  private Optional<List<Stmt>> unknownExtent(Stmt loop, Variable array, boolean shared) {
    String name = array.name();
    if (shared) {
      return declined(
          loop,
          "it is not known which part of " + name + " it uses",
          "let it work on a local copy of its part");
    }
    if (context.ranges().accesses().declaration(array).isPresent()) {
      return declined(
          loop,
          "the size of " + name + " is not known before the loops and branches around it",
          "give " + name + " one size for all runs of this loop");
    }
    String remedy = "give --extent " + name + "=COUNT";
    boolean alone = reach.around(reach.accesses().site(loop)).stream().noneMatch(Frame::isLoop);
    if (loop instanceof For && alone && !holdsTimeLoop(loop)) {
      throw Rejection.at(
          loop.span(),
          "a snapshot of this loop must hold " + name + ", whose extent is not known",
          remedy + ", or do without checkpoints");
    }
    return declined(loop, "the extent of " + name + " is not known", remedy);
  }

  private Optional<List<Stmt>> declined(Stmt loop, String reason, String remedy) {
    return declined(loop, warning(loop, reason).withRemedy(remedy));
  }

  private Optional<List<Stmt>> declined(Stmt loop, Diagnostic warning) {
    if (stores.growsWith(loop)) {
      context.diagnostics().add(warning);
    }
    return Optional.empty();
  }

  private static Diagnostic warning(Stmt loop, String reason) {
    return Diagnostic.warning(
        loop.span(),
        "this loop is reversed from stored values and not from snapshots, because " + reason);
  }

  private Optional<String> obstacle(Stmt loop, List<Variable> state, boolean onTheWay) {
    Set<Variable> own = Stmts.declared(List.of(loop));
    for (Stmt stmt : Stmts.all(List.of(loop))) {
      Set<Variable> written =
          Stmts.targets(stmt).stream().map(Load::variable).collect(Collectors.toSet());
      if (stmt instanceof Invoke call) {
        if (!call.callee().hasDerivative()
            && written.stream()
                .anyMatch(variable -> own.contains(variable) || state.contains(variable))) {
          return Optional.of(call.callee().name() + " must not run twice");
        }
        if (call.callee().hasDerivative()
            && !onTheWay
            && unseen(call)
                .anyMatch(variable -> state.contains(variable) && reach.isPrivate(variable))) {
          return Optional.of(
              call.callee().name() + " may read variables that are not passed to it");
        }
      }
      if (written.stream()
          .anyMatch(tape -> tape.layout() == Variable.Layout.TAPE && !own.contains(tape))) {
        return Optional.of("it uses a tape");
      }
    }
    return Optional.empty();
  }

  /** A call would not find the copies of these. */
  private static Stream<Variable> unseen(Invoke call) {
    return call.arguments().stream()
        .filter(Argument.Unseen.class::isInstance)
        .map(argument -> ((Argument.Unseen) argument).reached().start().variable());
  }
}
