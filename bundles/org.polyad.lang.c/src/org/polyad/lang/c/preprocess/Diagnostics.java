package org.polyad.lang.c.preprocess;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises code that only prints and checks, so that results are the same without it. */
final class Diagnostics {
  private static final String REPORTS = "f?printf|f?puts|fflush|putchar|assert|abort|exit";
  private static final Pattern STARTS = Pattern.compile(REPORTS + "|if|for|do|while|[({;]");
  private static final Pattern CALLED =
      Pattern.compile(REPORTS + "|if|for|while|sizeof|fabs|sqrt|is(nan|inf|finite)");
  private static final Pattern JUMPS = Pattern.compile("return|break|continue|goto|else");
  private static final Pattern TYPE = Pattern.compile("int|long|unsigned|size_t|float|double");
  private static final Pattern ASSIGNS = Pattern.compile("([-+*/%&|^]|<<|>>)?=|\\+\\+|--");

  private Diagnostics() {}

  static boolean isReport(String function) {
    return function.matches(REPORTS);
  }

  /** Whole statements, which assign only to numbers that they declare within brackets. */
  static boolean isOnly(List<Token> code) {
    Set<String> locals = new HashSet<>();
    int depth = 0;
    for (int at = 0; at < code.size(); at++) {
      String word = code.get(at).text();
      String before = text(code, at - 1);
      String after = text(code, at + 1);
      boolean startsStatement = depth == 0 && before.matches("[;}]?");
      if (depth > 0 && TYPE.matcher(before).matches() && code.get(at).isName()) {
        locals.add(word);
      }
      boolean isLocal =
          locals.contains(before) && !text(code, at - 2).matches("[*.]|->")
              || !before.matches("\\w+|[])]") && locals.contains(after);
      if (startsStatement && !STARTS.matcher(word).matches()
          || startsStatement
              && "(".equals(word)
              && !List.of(after, text(code, at + 2)).contains("void")
          || JUMPS.matcher(word).matches()
          || code.get(at).isName() && "(".equals(after) && !CALLED.matcher(word).matches()
          || ASSIGNS.matcher(word).matches() && !isLocal) {
        return false;
      }
      depth += word.matches("[({]") ? 1 : word.matches("[)}]") ? -1 : 0;
    }
    // A bare "if (...)" governs the statement after it.
    return depth == 0 && (text(code, code.size() - 1).matches("[;}]") || !hasBareCondition(code));
  }

  private static boolean hasBareCondition(List<Token> code) {
    return code.stream().anyMatch(token -> token.is("if") || token.is("for") || token.is("while"))
        && code.stream().noneMatch(token -> token.is("do") || token.text().matches(REPORTS));
  }

  private static String text(List<Token> code, int at) {
    return at >= 0 && at < code.size() ? code.get(at).text() : "";
  }
}
