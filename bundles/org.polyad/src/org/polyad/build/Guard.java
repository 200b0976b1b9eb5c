package org.polyad.build;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Decision;
import org.polyad.lang.c.preprocess.Names;

/**
 * Stops the compilation of a derivative under a macro that contradicts how its source was read. A
 * macro that is not defined there contradicts nothing, since the derivative itself needs none.
 */
final class Guard {
  private Guard() {}

  /** Directives for the top of the generated code. Mostly there are none. */
  static String of(SourceBuild build) {
    Set<String> tests = new TreeSet<>();
    for (Decision decision : build.decisions()) {
      if (decision instanceof Decision.OfMacro macro
          && macro.answer() instanceof Answer.No
          && macro.changesResults()
          && isGuarded(macro.name(), build)) {
        tests.add(test(macro.name(), macro.fallback().filter(Guard::isInteger)));
      } else if (decision instanceof Decision.Given given
          && given.changesResults()
          && isInteger(given.replacement())
          && isGuarded(given.head(), build)) {
        tests.add(test(given.head(), Optional.of(given.replacement())));
      }
    }
    return String.join("", tests);
  }

  private static boolean isGuarded(String name, SourceBuild build) {
    return name.matches("\\w+") && Names.isFree(name) && !build.isOption(name);
  }

  private static boolean isInteger(String text) {
    return text.matches("-?\\d{1,18}|\\(-?\\d{1,18}\\)");
  }

  private static String test(String name, Optional<String> value) {
    return value
            .map(number -> "#if defined(" + name + ") && (" + name + " + 0) != " + number)
            .orElse("#ifdef " + name)
        + "\n#error \"The source was read "
        + value.map(number -> "with " + name + "=" + number).orElse("without " + name)
        + ". Give polyad diff the -D or -U that the source is compiled with.\"\n#endif\n";
  }
}
