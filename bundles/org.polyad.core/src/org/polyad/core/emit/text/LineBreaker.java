package org.polyad.core.emit.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Wraps a long statement where it is joined most loosely: after a comma, or before an operator. */
public final class LineBreaker {
  public static final int WIDTH = 100;

  private static final int NARROWEST = 50;
  private static final int STEP = 4;
  private static final int DEEPEST_STEP = 4;

  /** Operators before which a line may break, loosest first. */
  private static final List<Set<String>> OPERATORS =
      List.of(
          Set.of("?", ":"),
          Set.of("||"),
          Set.of("&&"),
          Set.of("|", "^", "&"),
          Set.of("<", "<=", ">", ">=", "==", "!="),
          Set.of("<<", ">>"),
          Set.of("+", "-"),
          Set.of("*", "/", "%"));

  private static final int AFTER_ASSIGNMENT = OPERATORS.size() + 1;

  private LineBreaker() {}

  /** A space that may become a line end. The lower its cost, the better. */
  private record Gap(int position, int depth, int cost) {}

  /**
   * The columns that are left after an indent. Deep nests run past the margin rather than into a
   * sliver.
   */
  static int room(String indent) {
    return Math.max(WIDTH - indent.length(), NARROWEST);
  }

  public static List<String> wrap(String indent, String text) {
    if (text.length() <= room(indent)) {
      return List.of(indent + text);
    }
    List<Gap> gaps = gaps(text);
    List<String> lines = new ArrayList<>();
    String margin = indent;
    int start = 0;
    int next = 0;
    while (text.length() - start > room(margin) && next < gaps.size()) {
      int best = next;
      // Two columns stay free for the backslash that continues a pragma.
      for (int at = next;
          at < gaps.size() && gaps.get(at).position() - start <= room(margin) - 2;
          at++) {
        best = gaps.get(at).cost() <= gaps.get(best).cost() ? at : best;
      }
      Gap gap = gaps.get(best);
      lines.add(margin + text.substring(start, gap.position()));
      margin = indent + " ".repeat(STEP * Math.clamp(gap.depth(), 1, DEEPEST_STEP));
      start = gap.position() + 1;
      next = best + 1;
    }
    lines.add(margin + text.substring(start));
    return lines;
  }

  private static List<Gap> gaps(String text) {
    List<Gap> gaps = new ArrayList<>();
    int depth = 0;
    int subscripts = 0;
    int assignments = 0;
    int at = 0;
    while (at < text.length()) {
      switch (text.charAt(at)) {
        case '"', '\'' -> at = closingQuote(text, at);
        case '(' -> depth++;
        case ')' -> depth--;
        case '[' -> subscripts++;
        case ']' -> subscripts--;
        case ' ' -> {
          int tightness = tightness(text, at);
          if (tightness >= 0) {
            gaps.add(
                new Gap(
                    at,
                    depth + subscripts + assignments,
                    (depth + 3 * subscripts) * (AFTER_ASSIGNMENT + 1) + tightness));
            assignments = tightness == AFTER_ASSIGNMENT && depth == 0 ? 1 : assignments;
          }
        }
        default -> {}
      }
      at++;
    }
    return gaps;
  }

  private static int closingQuote(String text, int opening) {
    int at = opening + 1;
    while (at < text.length() && text.charAt(at) != text.charAt(opening)) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }

  /** How tightly a space joins its neighbours, or -1 if the line must not break there. */
  private static int tightness(String text, int space) {
    String before = text.substring(text.lastIndexOf(' ', space - 1) + 1, space);
    int end = text.indexOf(' ', space + 1);
    String after = end < 0 ? "" : text.substring(space + 1, end);
    for (int level = 0; level < OPERATORS.size(); level++) {
      if (OPERATORS.get(level).contains(after)) {
        return level + 1;
      }
    }
    if (before.endsWith(",")
        || before.endsWith(";")
        || before.endsWith(")") && text.startsWith("#")) {
      return 0;
    }
    return before.matches("[-+*/]?=") ? AFTER_ASSIGNMENT : -1;
  }
}
