package org.polyad.core.device;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** What device programs use without declaring it. The printer defines these names. */
public final class Builtins {
  /** A thread's number within its team. */
  public static final Variable LANE = whole("POLYAD_LANE");

  /** How many values a tape holds. */
  public static final Variable TAPE_LENGTH = whole("POLYAD_TAPE_LENGTH");

  /** Likewise, where each iteration of a parallel loop has a tape of its own. */
  public static final Variable THREAD_TAPE_LENGTH = whole("POLYAD_THREAD_TAPE_LENGTH");

  /** A loop with fewer iterations than this cannot fill a GPU with a thread for each. */
  public static final Variable FEW_ITERATIONS = whole("POLYAD_FEW_ITERATIONS");

  public static final List<Variable> VARIABLES =
      List.of(LANE, FEW_ITERATIONS, TAPE_LENGTH, THREAD_TAPE_LENGTH);

  /** Waits for the whole team. */
  public static final External BARRIER = function("__syncthreads");

  /** Gives each thread of a team the sum of all their arguments. It is a barrier too. */
  public static final External TEAM_SUM = function("polyad_block_sum");

  private Builtins() {}

  private static Variable whole(String name) {
    return Variable.scalar(name, Type.LONG, Span.NONE);
  }

  private static External function(String name) {
    return new External(name, Home.Generated.HELPER, Optional.empty(), Optional.empty());
  }
}
