package org.polyad.core.report;

import java.util.Optional;
import org.polyad.core.source.Span;

/**
 * Where the reverse sweep gets one value of the original.
 *
 * @param value as the user would write it, such as {@code u[i - 1]}
 * @param reason why it comes from there
 * @param memory the extra memory, such as "none" or "8 * steps * n bytes"
 * @param sharedWith an earlier value whose memory this is too
 */
public record NeededValue(
    Span span,
    String value,
    Origin origin,
    String reason,
    String memory,
    Optional<String> sharedWith) {
  public NeededValue(Span span, String value, Origin origin, String reason, String memory) {
    this(span, value, origin, reason, memory, Optional.empty());
  }

  public NeededValue sharing(NeededValue earlier) {
    return new NeededValue(span, value, origin, reason, memory, Optional.of(earlier.value));
  }

  /** From the cheapest to the dearest. */
  public enum Origin {
    MEMORY,
    RECOMPUTED,
    STORED,
    TAPED
  }
}
