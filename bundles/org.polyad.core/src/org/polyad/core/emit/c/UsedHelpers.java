package org.polyad.core.emit.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.polyad.core.calls.Closure;

/** Cuts the run of a whole program down to the functions and macros that its code can reach. */
final class UsedHelpers {
  private static final Pattern NAME = Pattern.compile("polyad_\\w+");

  /**
   * A function or a macro, with the comment above it. Its further lines are indented, or end it.
   */
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^(?:/\\*.*\\n(?: .*\\n)*+)?(?:static [^(\\n]*?|#define )(polyad_\\w+)\\(.*\\n(?:[ }].*\\n)*+",
          Pattern.MULTILINE);

  private final Set<String> used;

  /** Of some helpers' texts, for the code that follows them. */
  UsedHelpers(List<String> helpers, String code) {
    Map<String, List<String>> needs = new HashMap<>();
    Set<String> roots = new HashSet<>(names(code));
    for (String text : helpers) {
      DEFINITION
          .matcher(text)
          .results()
          .forEach(
              one ->
                  needs
                      .computeIfAbsent(one.group(1), name -> new ArrayList<>())
                      .addAll(names(one.group())));
      roots.addAll(names(DEFINITION.matcher(text).replaceAll("")));
    }
    this.used = Closure.of(roots, name -> needs.getOrDefault(name, List.of()));
  }

  private static List<String> names(String text) {
    return NAME.matcher(text).results().map(MatchResult::group).distinct().toList();
  }

  String cut(String helper) {
    String rest =
        DEFINITION
            .matcher(helper)
            .replaceAll(one -> used.contains(one.group(1)) ? "$0" : "")
            .replaceAll("\n{3,}", "\n\n")
            .strip();
    return rest.isEmpty() ? "" : rest + "\n";
  }
}
