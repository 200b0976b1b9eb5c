package org.polyad.lang.c.preprocess;

import java.util.List;

/**
 * What a source has done up to its latest include of a header that Polyad does not read. A compiler
 * that is given the same knows the macros of those headers.
 */
public record Prelude(List<Step> steps) {
  public static final Prelude EMPTY = new Prelude(List.of());

  /** A header's name, or else a whole directive. */
  public record Step(Kind kind, String text) {}

  /** What a step is. */
  public enum Kind {
    /** A header that Polyad has its own version of. */
    STANDARD_HEADER,
    /** A header that is in none of the folders. */
    FOREIGN_HEADER,
    /** A definition that standard headers look at, such as that of _GNU_SOURCE. */
    FEATURE,
    /** Any other #define or #undef. */
    DIRECTIVE
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  public List<String> texts(Kind kind) {
    return steps.stream().filter(step -> step.kind == kind).map(Step::text).toList();
  }

  public Prelude without(Kind kind) {
    return new Prelude(steps.stream().filter(step -> step.kind != kind).toList());
  }
}
