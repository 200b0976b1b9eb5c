package org.polyad.lang.c.preprocess;

import java.util.List;
import java.util.Set;

/**
 * One directive, or all the code between two.
 *
 * @param directive such as "ifdef"; {@link #CODE} for code
 * @param operands what follows the directive's name
 */
record Line(String directive, List<Token> operands, int start, int end) {
  static final String CODE = "(code)";

  private static final Set<String> OPENING = Set.of("if", "ifdef", "ifndef");
  private static final Set<String> INCLUDING = Set.of("include", "include_next", "import");

  boolean is(String name) {
    return directive.equals(name);
  }

  boolean opens() {
    return OPENING.contains(directive);
  }

  boolean includes() {
    return INCLUDING.contains(directive);
  }

  /** Whether it is a {@code #line}, in either form. */
  boolean renumbers() {
    return directive.matches("line|\\d+");
  }

  /** The first operand, or nothing. */
  String subject() {
    return operands.isEmpty() ? "" : operands.getFirst().text();
  }
}
