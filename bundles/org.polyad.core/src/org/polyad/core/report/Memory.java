package org.polyad.core.report;

import java.util.List;
import org.polyad.core.source.Span;

/**
 * What a generated function allocates. Sizes are formulas for a number of bytes, such as "8 * n".
 *
 * @param total the most that it holds at once
 * @param legend sentences on the names in the formulas that are no parameters
 */
public record Memory(List<Allocation> allocations, String total, List<String> legend) {
  /** Whose array it is. */
  public enum Kind {
    /** Declared in the source. */
    LOCAL,
    /** Polyad's own: stored values, snapshots, derivatives of work arrays, the scheduler's. */
    ADDED,
    TAPE,
    /** The threads' copies of an array that they all add to. */
    COPIES,
    /** An argument's copy on the GPU. */
    ARGUMENT
  }

  /** One array, or all the threads' together. */
  public record Allocation(String name, Span span, Kind kind, String bytes) {}
}
