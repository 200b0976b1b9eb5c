package org.polyad.core.report;

import org.polyad.core.source.Span;

/**
 * Whether one loop is parallel, and why.
 *
 * @param span the loop in the source that it is or comes from
 * @param part the sweep of the generated function that holds it; empty in the original
 * @param depth the number of loops around it
 * @param text such as "parallel", "reduction on s" or "sequential: y[i - 10] carries a true
 *     dependence of distance 10"
 */
public record LoopVerdict(
    Span span, String part, String counter, int depth, Kind kind, String text) {
  /** The same loop, which has to run in order after all. */
  public LoopVerdict sequential(String reason) {
    return new LoopVerdict(span, part, counter, depth, Kind.SEQUENTIAL, "sequential: " + reason);
  }

  /** The verdict in one word. */
  public enum Kind {
    PARALLEL,
    REDUCTION,
    ATOMIC,
    SEQUENTIAL
  }
}
