package org.polyad.core.schedule.parallel;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;

/**
 * Where a block stands.
 *
 * @param callers the parameters, and all else that the function does not declare
 * @param privates within a loop on threads, the variables of which each thread has its own
 * @param scope how far its loops may still be rearranged
 */
public record Place(
    List<Frame> frames,
    Set<Variable> callers,
    Optional<Set<Variable>> privates,
    Remedies.Scope scope) {
  public boolean isOnThreads() {
    return privates.isPresent();
  }

  /** Whether the scheduler itself wrote the block. */
  public boolean isRearranged() {
    return scope != Remedies.Scope.ALL;
  }

  public boolean isRepeated() {
    return frames.stream().anyMatch(Frame::isLoop);
  }

  /** Whether no other thread touches a variable. */
  public boolean owns(Variable variable) {
    return privates.map(own -> own.contains(variable)).orElse(true);
  }

  /** A reduction clause writes its variable even if the loop does not run. */
  boolean mayReduce(Variable scalar) {
    return owns(scalar) && !callers.contains(scalar);
  }

  public Place enter(Stmt owner, boolean taken) {
    return new Place(Frame.enter(frames, owner, taken, frames.size()), callers, privates, scope);
  }

  /** Within a loop on threads, which adds to its own copies of some variables. */
  public Place onThreads(For loop, List<Variable> sums) {
    Set<Variable> own = Stmts.declared(loop.body());
    own.addAll(sums);
    return new Place(frames, callers, Optional.of(own), scope).enter(loop, true);
  }

  /** Code that must start no threads is scheduled as if they ran already. */
  public Place withoutThreads() {
    return new Place(frames, callers, Optional.of(privates.orElse(Set.of())), scope);
  }

  /** Next to a loop, with some variables that only that spot has. */
  public Place beside(List<Variable> fresh, Remedies.Scope narrower) {
    return new Place(
        frames,
        callers,
        privates.map(
            own -> Stream.concat(own.stream(), fresh.stream()).collect(Collectors.toSet())),
        narrower);
  }
}
