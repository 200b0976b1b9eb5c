package org.polyad.core.emit.text;

import java.util.List;
import java.util.stream.Collectors;

/** A printed expression, and how tightly its outermost operator binds. */
public record Text(String code, Text.Level level) {
  /** The precedence that C, CUDA and Java share, loosest first. */
  public enum Level {
    CONDITIONAL,
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    COMPARISON,
    SHIFT,
    SUM,
    PRODUCT,
    PREFIX,
    ATOM
  }

  public static Text atom(String code) {
    return new Text(code, Level.ATOM);
  }

  public static Text call(String function, List<Text> arguments) {
    return atom(
        arguments.stream().map(Text::code).collect(Collectors.joining(", ", function + "(", ")")));
  }

  /** Applies a prefix operator or a cast. */
  public Text after(String prefix) {
    return new Text(
        prefix + ("-".equals(prefix) ? unsigned(Level.PREFIX) : atLeast(Level.PREFIX)),
        Level.PREFIX);
  }

  /** Applies an operator of sums or products, which groups from the left. */
  public Text combine(String operator, Level own, Text right) {
    return new Text(
        atLeast(own) + " " + operator + " " + right.unsigned(Level.values()[own.ordinal() + 1]),
        own);
  }

  /** The code, in parentheses if it binds less tightly than needed. */
  public String atLeast(Level needed) {
    return level.compareTo(needed) < 0 ? "(" + code + ")" : code;
  }

  private String unsigned(Level needed) {
    return code.startsWith("-") ? "(" + code + ")" : atLeast(needed);
  }

  @Override
  public String toString() {
    return code;
  }
}
