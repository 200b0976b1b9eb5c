package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/**
 * Holds the solvers in solvers/ against their known derivatives, from a cold start, from the
 * solution and from beside it. Differences cannot do that, since a loop that starts converged stays
 * put.
 */
class SolutionsTest extends InFolder {
  private static final Pattern FUNCTION =
      Pattern.compile("(?:/\\* ([^\\n]*) \\*/\\n)?double (\\w+)\\(int on");

  /** A mode, and a call that leaves the derivative in d. In many directions the second counts. */
  private enum Way {
    B("", "(0, 2, &d, s, 1)"),
    D("--mode tangent", "(0, 2, 1, s, v); d = got"),
    H("--mode hessian", "(0, 2, 1, v, &d, s, 1)"),
    DV("--mode tangent --vector", "(0, 2, seeds, s, v, w, 3); d = w[1]"),
    BV("--vector", "(0, 2, w, s, seeds, 3); d = w[1]"),
    HV("--mode hessian --vector", "(0, 2, seeds, v, w, s, 1, 3); d = w[1]"),
    J("--mode jacobian", "(0, 2, s, &d)"),
    JS("--mode jacobian --sparse", "(0, 2, s, 1, start, &column, &d, &colour, &colours)");

    final List<String> options;
    final String call;

    Way(String options, String call) {
      this.options = options.isEmpty() ? List.of() : List.of(options.split(" "));
      this.call = call;
    }

    boolean isSecond() {
      return this == H || this == HV;
    }
  }

  private record Case(String function, String comment, Way way) {
    String name() {
      return function + "_" + way;
    }

    Optional<MatchResult> setting(String key) {
      return Pattern.compile(key + ": (\\S+) ?(\\S*)").matcher(comment).results().findFirst();
    }

    boolean is(String word) {
      return comment.contains(word);
    }

    String calls() {
      return """
          #include "%1$s.c"
          void run_%1$s(void) {
            double s[8] = {3, 3, 3, 3, 3, 3, 3, 3}, seeds[3] = {1e-9, 1, 0}, got = 0;
            int start[2], column, colour, colours = 0;
            for (int call = 0; call < 3; call++) {
              for (int i = 0; i < 8 && call == 2; i++) s[i] *= 1 + 1e-11;
              double d = 0, v[1] = {0}, w[3] = {0};
              complaint = "";
              %2$s%1$s%3$s;
              printf("%1$s|%%.17g|%%s\\n", d, complaint);
            }
          }
          """
          .formatted(name(), way == Way.D ? "got = " : "", way.call);
    }
  }

  private static List<Case> cases(Path source) {
    Pattern picked = Pattern.compile(System.getProperty("polyad.solutions", ".*"));
    List<Case> cases = new ArrayList<>();
    for (MatchResult found : FUNCTION.matcher(Places.read(source)).results().toList()) {
      String comment = Optional.ofNullable(found.group(1)).orElse("");
      Stream.of(Way.values())
          .limit(comment.contains("every mode") ? Way.values().length : 3)
          .map(way -> new Case(found.group(2), comment, way))
          .filter(one -> picked.matcher(one.name()).matches())
          .forEach(cases::add);
    }
    return cases;
  }

  @TestFactory
  Stream<DynamicTest> haveTheDerivativesOfTheirSolutions() {
    return tests(Places.TESTS.resolve("solvers/solutions.c"));
  }

  @TestFactory
  Stream<DynamicTest> haveThemHoweverTheyIterate() {
    return tests(Places.TESTS.resolve("solvers/iterations.c"));
  }

  private Stream<DynamicTest> tests(Path source) {
    List<Case> cases = cases(source);
    StringBuilder main =
        new StringBuilder(
            """
            #include <stdio.h>
            static const char *complaint;
            #define POLYAD_FAIL(message) (complaint = (message))
            """);
    List<Path> files = new ArrayList<>();
    for (Case one : cases) {
      Run diff =
          Run.polyad(
              List.of("diff", source, "--function", one.function(), "--name", one.name()),
              List.of("--wrt", "p", "--of", "return", "-o", folder),
              one.way().options);
      if (one.is("declined") || one.is("starved")) {
        assertContains(diff.succeeds().err(), "warning");
      } else {
        assertEquals("", diff.succeeds().err(), one.name());
      }
      files.add(write("run_" + one.name() + ".c", main + one.calls()));
    }
    write(
        "main.c",
        cases.stream()
            .map(one -> "  extern void run_%1$s(void); run_%1$s();\n".formatted(one.name()))
            .reduce("int main(void) {\n", String::concat)
            .concat("}\n"));
    Run.program(folder, "gcc", "main.c", files, "-lm").succeeds();
    List<String> lines =
        Run.program(folder, folder.resolve("a.out")).succeeds().out().lines().toList();
    return cases.stream().map(one -> dynamicTest(one.name(), () -> judge(one, lines)));
  }

  private static void judge(Case one, List<String> lines) {
    List<String> own = lines.stream().filter(line -> line.startsWith(one.name() + "|")).toList();
    assertEquals(3, own.size());
    int group = one.way().isSecond() ? 2 : 1;
    double digits = one.setting("digits").map(found -> Double.valueOf(found.group(1))).orElse(8.0);
    for (int call = 0; call < own.size(); call++) {
      String line = own.get(call);
      String[] parts = line.split("\\|", -1);
      if (one.is("stops")) {
        assertContains(line, "has not converged");
        continue;
      }
      if (one.is("starved") || one.is("declined") && call > 0 && !parts[2].isEmpty()) {
        assertContains(line, "has run too few iterations");
        continue;
      }
      if (one.is("singular") && !parts[2].isEmpty()) {
        assertContains(line, "does not converge");
        continue;
      }
      double expected =
          one.setting("gives")
              .map(found -> Double.valueOf(found.group(group)))
              .orElse(group == 1 ? 0.25 : -0.09375);
      assertEquals("", parts[2], line);
      double allowed = one.is("declined") && call > 0 ? 1e-3 : Math.pow(0.1, digits);
      assertEquals(expected, Double.parseDouble(parts[1]), allowed, own::toString);
    }
  }
}
