package org.polyad.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.polyad.core.ir.Expr;

/**
 * What to derive from a procedure.
 *
 * @param name of the generated function
 * @param wrt names of parameters; nothing means every real one
 * @param of names of parameters, and {@link #RESULT}; nothing means the default
 * @param parallel false for plain C without OpenMP
 * @param extents the element counts of pointer parameters, by name
 * @param budget the operations that isl may spend on one region; with 0 isl is not even loaded
 * @param device whether the code is for a GPU, which wants every parallel loop marked and none
 *     tiled
 * @param manyDirections whether each slope serves many directions, whose number is not known
 * @param checksSubscripts whether the code fails before it leaves any extent that is stated
 * @param isPart whether it is a loop of a whole program, which may go on to discard its outputs
 */
public record Request(
    Mode mode,
    String name,
    Optional<List<String>> wrt,
    Optional<List<String>> of,
    boolean gradientOnly,
    boolean parallel,
    OptionalInt checkpoints,
    Map<String, Expr> extents,
    long budget,
    boolean device,
    Strategy strategy,
    boolean manyDirections,
    boolean checksSubscripts,
    boolean isPart) {
  /** How {@code of} spells the result. */
  public static final String RESULT = "return";

  public static final long DEFAULT_BUDGET = 1_000_000;

  /** A request for code that runs on the CPU. */
  public Request(
      Mode mode,
      String name,
      Optional<List<String>> wrt,
      Optional<List<String>> of,
      boolean gradientOnly,
      boolean parallel,
      OptionalInt checkpoints,
      Map<String, Expr> extents,
      long budget) {
    this(
        mode,
        name,
        wrt,
        of,
        gradientOnly,
        parallel,
        checkpoints,
        extents,
        budget,
        false,
        Strategy.TILED,
        false,
        false,
        false);
  }

  /** For one of the passes that another mode is made of. */
  public Request inMode(Mode other) {
    return with(other, parallel, budget, strategy);
  }

  /**
   * For a loop of a whole program, whose value is computed apart from its adjoint. Beside a GPU, it
   * is for one thread of the host.
   */
  public Request forPart(Mode what, String called) {
    return new Request(
        what,
        called,
        Optional.empty(),
        Optional.empty(),
        what == Mode.ADJOINT,
        parallel && !device,
        OptionalInt.empty(),
        Map.of(),
        budget,
        false,
        device ? untiled().strategy() : strategy,
        manyDirections && what != Mode.PRIMAL,
        false,
        true);
  }

  /** The same for a GPU. */
  public Request onDevice() {
    return with(mode, true, budget, strategy).with(wrt, of, checkpoints, extents, true);
  }

  public Request withCheckpoints(OptionalInt snapshots) {
    return with(wrt, of, snapshots, extents, device);
  }

  /** With the element counts of arrays. */
  public Request withExtents(Map<String, Expr> counts) {
    return with(wrt, of, checkpoints, counts, device);
  }

  /** With other independents and dependents. */
  public Request choosing(Optional<List<String>> inputs, Optional<List<String>> outputs) {
    return with(inputs, outputs, checkpoints, extents, device);
  }

  private Request with(
      Optional<List<String>> inputs,
      Optional<List<String>> outputs,
      OptionalInt snapshots,
      Map<String, Expr> counts,
      boolean gpu) {
    return new Request(
        mode,
        name,
        inputs,
        outputs,
        gradientOnly,
        parallel,
        snapshots,
        counts,
        budget,
        gpu,
        strategy,
        manyDirections,
        checksSubscripts,
        isPart);
  }

  /** For code whose innermost loops will be those over the directions. */
  public Request untiled() {
    return with(mode, parallel, budget, strategy == Strategy.TILED ? Strategy.PLAIN : strategy);
  }

  /** For code in which every loop stands as it was derived. */
  public Request unscheduled() {
    return with(mode, false, 0, Strategy.PLAIN);
  }

  /** For code on one thread, in which no loop is rearranged for speed. */
  public Request inOrder() {
    return with(mode, false, budget, Strategy.PLAIN);
  }

  private Request with(Mode what, boolean threads, long operations, Strategy how) {
    return new Request(
        what,
        name,
        wrt,
        of,
        gradientOnly,
        threads,
        checkpoints,
        extents,
        operations,
        device,
        how,
        manyDirections,
        checksSubscripts,
        isPart);
  }

  /** How far the loops are rearranged. */
  public enum Strategy {
    /** As far as it pays. */
    TILED,
    /** Only to make them parallel, which is the form that reads best. */
    PLAIN,
    /** Not at all: colliding increments become atomic, as in other tools. */
    SCATTER
  }

  /** The function to write. */
  public enum Mode {
    ADJOINT,
    TANGENT,
    PRIMAL,
    /** The Hessian times a direction, which is the tangent of the adjoint. */
    HESSIAN,
    JACOBIAN,
    SPARSE_JACOBIAN
  }
}
