package org.polyad.core.report;

import org.polyad.core.source.Span;

/**
 * The activity of one variable.
 *
 * @param linear whether the dependents are linear in it, while the other inputs stay as they are
 * @param needed whether the derivative needs any of its values
 */
public record VariableFacts(String name, Span span, Status status, boolean linear, boolean needed) {
  /** Varied: depends on an independent. Useful: affects a dependent. Active: both at once. */
  public enum Status {
    ACTIVE,
    VARIED,
    USEFUL,
    PASSIVE
  }
}
