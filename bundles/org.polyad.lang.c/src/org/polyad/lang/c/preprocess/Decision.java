package org.polyad.lang.c.preprocess;

import java.util.Optional;
import org.polyad.core.source.Span;

/** Something from outside a source and its headers that decided how a function was read. */
public sealed interface Decision {
  /**
   * A macro that the program tests or uses, and does not define.
   *
   * @param changesResults false if it chooses only between ways to print, or between attributes
   * @param fallback what the program defines it as when nobody else has
   */
  record OfMacro(
      String name, Answer answer, Span span, boolean changesResults, Optional<String> fallback)
      implements Decision {}

  /** A condition on the compiler alone, which holds for more compilers than its macros' values. */
  record OfCondition(String condition, boolean holds, Span span) implements Decision {}

  /** One of {@link Build#macros} that the function uses. */
  record Given(String head, String replacement, boolean changesResults) implements Decision {}

  /** One of {@link Build#folders} in which a header was found. */
  record Searched(Build.Folder folder) implements Decision {}
}
