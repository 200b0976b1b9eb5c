package org.polyad.core.derive.checkpoint;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.polyad.core.analysis.UnseenFlows;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Diagnostic;

/** Decides whether a loop is reversed from snapshots, and tells the user where it could be. */
public record Checkpoints(Context context, Reach reach, Stores stores) {
  /**
   * The reversed loop, if it is to be checkpointed. Its body must have been reversed in the usual
   * way, to see what that stores.
   */
  public Optional<List<Stmt>> reverse(For loop) {
    boolean marked = loop.execution() instanceof Execution.Checkpointed;
    Site site = reach.accesses().site(loop);
    if (reach.around(site).stream().anyMatch(Frame::isLoop)) {
      return marked ? declined(loop, "it stands inside another loop") : Optional.empty();
    }
    if (!stores.growsWith(loop)) {
      return Optional.empty();
    }
    List<Variable> state = State.variables(reach, loop);
    if (!marked && !isTimeLoop(loop, state)) {
      return Optional.empty();
    }
    OptionalInt snapshots =
        loop.execution() instanceof Execution.Checkpointed(int given)
            ? OptionalInt.of(context.request().checkpoints().orElse(given))
            : context.request().checkpoints();
    if (snapshots.isEmpty()) {
      if (hasInnerLoop(loop) && state.stream().anyMatch(variable -> !variable.isScalar())) {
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
    Optional<String> obstacle =
        obstacle(loop, state)
            .or(() -> UnseenFlows.obstacleToRepeat(loop, reach.accesses(), state::contains));
    return obstacle.isPresent()
        ? declined(loop, obstacle.get())
        : Optional.of(
            new BinomialReversal(context, reach, loop, state, snapshots.getAsInt()).addTo(stores));
  }

  private Optional<List<Stmt>> declined(For loop, String reason) {
    context
        .diagnostics()
        .add(
            Diagnostic.warning(
                loop.span(),
                "this loop is reversed from stored values and not from snapshots, because "
                    + reason));
    return Optional.empty();
  }

  /**
   * Each step rewrites the same state. A plain recurrence counts only in a function that has no
   * larger loop.
   */
  private boolean isTimeLoop(For loop, List<Variable> state) {
    Accesses own = new Accesses(loop.body());
    List<Access> writes =
        state.stream().flatMap(variable -> own.writesTo(variable).stream()).toList();
    return writes.stream().anyMatch(write -> !Exprs.reads(write.load(), loop.counter()::equals))
        && (hasInnerLoop(loop)
            || writes.stream().noneMatch(write -> Exprs.reads(write.load(), loop.counter()::equals))
                && Stmts.all(reach.body()).stream()
                    .noneMatch(stmt -> stmt instanceof For other && hasInnerLoop(other)));
  }

  private static boolean hasInnerLoop(For loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(stmt -> stmt instanceof For || stmt instanceof While);
  }

  private Optional<String> obstacle(For loop, List<Variable> state) {
    Set<Variable> own = Stmts.declared(List.of(loop));
    for (Stmt stmt : Stmts.all(loop.body())) {
      if (stmt instanceof Invoke invoke
          && !invoke.callee().hasDerivative()
          && Stmts.written(List.of(stmt)).stream()
              .anyMatch(variable -> own.contains(variable) || state.contains(variable))) {
        return Optional.of(invoke.callee().name() + " must not run twice");
      }
      if (Stmts.written(List.of(stmt)).stream()
          .anyMatch(tape -> tape.layout() == Variable.Layout.TAPE && !own.contains(tape))) {
        return Optional.of("it uses a tape");
      }
    }
    return state.stream()
        .filter(
            variable ->
                reach
                    .accesses()
                    .declaration(variable)
                    .filter(site -> !site.frames().isEmpty())
                    .isPresent())
        .findFirst()
        .map(variable -> variable.name() + " is declared inside a branch");
  }
}
