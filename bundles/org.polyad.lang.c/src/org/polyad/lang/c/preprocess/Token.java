package org.polyad.lang.c.preprocess;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A preprocessing token.
 *
 * @param spaced whether white space precedes it
 * @param hidden the macros that it came out of, which may not expand it again
 */
record Token(Kind kind, String text, int offset, boolean spaced, Set<String> hidden) {
  /** Strings and characters are literals. */
  enum Kind {
    NAME,
    NUMBER,
    LITERAL,
    PUNCTUATOR,
    NEWLINE,
    END
  }

  static Token number(long value) {
    return new Token(Kind.NUMBER, Long.toString(value), 0, true, Set.of());
  }

  boolean is(String spelling) {
    return text.equals(spelling);
  }

  boolean isName() {
    return kind == Kind.NAME;
  }

  Token hiding(Set<String> names) {
    Set<String> all = names;
    if (!hidden.isEmpty()) {
      all = new HashSet<>(names);
      all.addAll(hidden);
    }
    return new Token(kind, text, offset, spaced, all);
  }

  /** With one blank wherever the source has white space. */
  static String spell(List<Token> tokens) {
    StringBuilder text = new StringBuilder();
    tokens.forEach(
        token -> text.append(token.spaced && !text.isEmpty() ? " " : "").append(token.text));
    return text.toString();
  }
}
