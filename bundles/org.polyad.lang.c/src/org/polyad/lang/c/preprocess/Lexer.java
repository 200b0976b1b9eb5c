package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.lang.c.preprocess.Token.Kind;

/** Cuts text into preprocessing tokens, across comments and continued lines. */
final class Lexer {
  private static final Set<String> PUNCTUATORS =
      Set.of(
          "<< >> <= >= == != && || ++ -- -> += -= *= /= %= &= |= ^= <<= >>= ## .. ... %: %:% %:%:"
              .split(" "));
  private static final Map<String, String> DIGRAPHS = Map.of("%:", "#", "%:%:", "##");
  private static final Set<String> PREFIXES = Set.of("L", "u", "U", "u8");

  private final String text;
  private final int end;
  private final StringBuilder spelling = new StringBuilder();
  private int at;

  Lexer(String text, int start, int end) {
    this.text = text;
    this.end = end;
    this.at = unspliced(start);
  }

  static List<Token> tokens(String text) {
    return new Lexer(text, 0, text.length()).rest();
  }

  /** All further tokens, without the ends of lines. */
  List<Token> rest() {
    List<Token> tokens = new ArrayList<>();
    for (Token token = next(); token.kind() != Kind.END; token = next()) {
      if (token.kind() != Kind.NEWLINE) {
        tokens.add(token);
      }
    }
    return tokens;
  }

  Token next() {
    boolean spaced = skipBlanks();
    int start = at;
    spelling.setLength(0);
    Kind kind = at >= end ? Kind.END : read();
    String word = spelling.toString();
    return new Token(kind, DIGRAPHS.getOrDefault(word, word), start, spaced, Set.of());
  }

  private Kind read() {
    char first = take();
    if (first == '\n') {
      return Kind.NEWLINE;
    }
    if (first == '"' || first == '\'') {
      return literal(first);
    }
    if (Character.isDigit(first) || first == '.' && Character.isDigit(peek())) {
      char last = first;
      while (isInName(peek())
          || peek() == '.'
          || (peek() == '+' || peek() == '-') && "eEpP".indexOf(last) >= 0) {
        last = take();
      }
      return Kind.NUMBER;
    }
    if (isInName(first)) {
      while (isInName(peek())) {
        take();
      }
      return (peek() == '"' || peek() == '\'') && PREFIXES.contains(spelling.toString())
          ? literal(take())
          : Kind.NAME;
    }
    while (peek() > ' '
        && !isInName(peek())
        && PUNCTUATORS.contains(spelling.toString() + peek())) {
      take();
    }
    return Kind.PUNCTUATOR;
  }

  /** One that is not closed ends with its line, as in the prose under an {@code #if 0}. */
  private Kind literal(char quote) {
    while (at < end && peek() != '\n') {
      char next = take();
      if (next == quote) {
        break;
      }
      if (next == '\\' && at < end) {
        take();
      }
    }
    return Kind.LITERAL;
  }

  private boolean skipBlanks() {
    int start = at;
    while (at < end) {
      char next = peek();
      if (next == '/' && following() == '/') {
        while (at < end && peek() != '\n') {
          step();
        }
      } else if (next == '/' && following() == '*') {
        step();
        step();
        while (at < end && !(peek() == '*' && following() == '/')) {
          step();
        }
        step();
        step();
      } else if (next <= ' ' && next != '\n') {
        step();
      } else {
        break;
      }
    }
    return at > start;
  }

  private static boolean isInName(char c) {
    return c == '_' || c == '$' || c > 127 || Character.isLetterOrDigit(c);
  }

  private char peek() {
    return at < end ? text.charAt(at) : 0;
  }

  private char following() {
    int next = unspliced(at + 1);
    return next < end ? text.charAt(next) : 0;
  }

  private char take() {
    char next = peek();
    spelling.append(next);
    step();
    return next;
  }

  private void step() {
    at = Math.min(unspliced(at + 1), end);
  }

  private int unspliced(int offset) {
    int next = offset;
    while (text.startsWith("\\\n", next) || text.startsWith("\\\r\n", next)) {
      next = text.indexOf('\n', next) + 1;
    }
    return next;
  }
}
