package org.polyad.lang.c.preprocess;

import java.util.HexFormat;
import java.util.List;

/**
 * What a source has done up to its latest include of a header that Polyad does not read. A compiler
 * that is given the same knows the macros of those headers. It equals only itself, which makes it a
 * cheap key.
 */
public final class Prelude {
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

  private final List<Step> steps;
  private final boolean foreign;
  private final String digest;

  Prelude(List<Step> steps) {
    this.steps = List.copyOf(steps);
    this.foreign = steps.stream().anyMatch(step -> step.kind == Kind.FOREIGN_HEADER);
    // Sources include omp.h or not as the build has OpenMP, and it defines nothing that they test.
    List<String> decisive =
        steps.stream()
            .filter(step -> step.kind != Kind.DIRECTIVE && !"omp.h".equals(step.text))
            .map(Step::text)
            .toList();
    this.digest = HexFormat.of().toHexDigits(decisive.hashCode());
  }

  public List<Step> steps() {
    return steps;
  }

  public boolean isEmpty() {
    return steps.isEmpty();
  }

  public boolean hasForeignHeader() {
    return foreign;
  }

  /** Stands for the headers and the features, in their order. */
  public String digest() {
    return digest;
  }

  public Prelude without(Kind kind) {
    return new Prelude(steps.stream().filter(step -> step.kind != kind).toList());
  }
}
