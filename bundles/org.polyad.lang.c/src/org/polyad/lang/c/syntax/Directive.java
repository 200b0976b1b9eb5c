package org.polyad.lang.c.syntax;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.polyad.core.source.Span;

/**
 * A pragma or a Tapenade comment, as a list of clauses: {@code omp}, {@code parallel}, {@code
 * private(t)}.
 */
public record Directive(List<Clause> clauses, String text, Span span) {
  private static final Pattern WORD = Pattern.compile("([\\w$-]+)\\s*(\\()?");

  /** A word, with the text in the parentheses that follow it. */
  public record Clause(String name, String argument) {}

  static Directive parse(String source, Span span) {
    String text = source.replaceAll("\\\\\\r?\\n", "").replaceAll("(?s)/\\*.*?\\*/|//.*", " ");
    List<Clause> clauses = new ArrayList<>();
    Matcher word = WORD.matcher(text);
    int at = 0;
    while (word.find(at)) {
      at = word.end();
      int depth = word.group(2) == null ? 0 : 1;
      while (depth > 0 && at < text.length()) {
        depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
        at++;
      }
      clauses.add(
          new Clause(
              word.group(1), text.substring(word.end(), Math.max(word.end(), at - 1)).strip()));
    }
    return new Directive(List.copyOf(clauses), text, span);
  }

  /** Whether the first word is this one. */
  public boolean isOf(String family) {
    return !clauses.isEmpty() && clauses.getFirst().name().equalsIgnoreCase(family);
  }

  public boolean asksForCheckpoints() {
    return isOf("$AD") && has("BINOMIAL-CKP");
  }

  public boolean marksFixedPoint() {
    return isOf("$AD") && has("FP-LOOP") || isOf("polyad") && has("fixpoint");
  }

  public boolean has(String name) {
    return !arguments(name).isEmpty();
  }

  /** Whether a clause with this name has a word in its list. */
  public boolean lists(String name, String word) {
    return arguments(name).stream()
        .flatMap(list -> Arrays.stream(list.split(",")))
        .anyMatch(item -> item.strip().equals(word));
  }

  /** The argument of each clause with this name. */
  public List<String> arguments(String name) {
    return clauses.stream()
        .filter(clause -> clause.name().equalsIgnoreCase(name))
        .map(Clause::argument)
        .toList();
  }
}
