package org.polyad.core.derive.reverse;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.While;

/**
 * The ways to reverse a loop without storing every iteration. Each gives the reversed loop, or
 * nothing if it does not apply.
 */
public record LoopReversals(FromSnapshots fromSnapshots, AtSolution atSolution) {
  /** For a time loop. */
  @FunctionalInterface
  public interface FromSnapshots {
    Optional<List<Stmt>> reverse(
        Context context, Reach reach, Stores stores, ValueRecovery values, Stmt loop);
  }

  /** For a loop that is marked as a solver. */
  @FunctionalInterface
  public interface AtSolution {
    Optional<List<Stmt>> reverse(
        Context context, Reach reach, Stores stores, ValueRecovery values, While loop);
  }
}
