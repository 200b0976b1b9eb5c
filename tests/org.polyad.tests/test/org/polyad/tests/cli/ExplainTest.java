package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

class ExplainTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"activity.c", "activity.loop"})
  void activityDependsOnTheQuestion(String name) {
    assertEquals(Set.of("x", "f", "a", "b"), names(explain(name, "x", "f"), "active"));
    assertEquals(Set.of("x", "g", "c"), names(explain(name, "x", "g"), "active"));
    Run unrelated = explain(name, "y", "f");
    assertEquals(Set.of("none"), names(unrelated, "active"));
    assertTrue(names(unrelated, "only varied").contains("y"), unrelated::toString);
    assertTrue(names(unrelated, "only useful").contains("f"), unrelated::toString);
    assertContains(unrelated.err(), "warning: f does not depend on y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double t = x; return t * t + y;                                     | y
          double t = x; return t * x + 1 / y;                                 | t
          return x * y / 2 - a[0];                                            | x, y, a
          return a[0] * a[1] + fma(x, y, x);                                  | x, y
          double t = x, s = t; t = y; return s + t * t;                       | x, s
          return x + floor(x) + y + a[(int)y];                                | a
          int k = x > 0; double s = y; if (k) s = x; return s;                | y, s
          double p = 1; for (int i = 0; i < n; i++) p *= x; return p + y;     | y, p
          double p = y; for (int i = 0; i < n; i++) p = p * sin(x); return p; | y, p
          double s = 0; while (s < 9) s += x; return s + y;                   | y
          double t = x, u = 0, v = 0; while (n--) { v = u * u; u = t; } return v + y; | y, v
          double unused = x * x; return n > 0 ? x : fabs(y);                  | x
          """)
  void linearMeansThatTheDependentsAre(String body, String linear) {
    Path source =
        write(
            "f.c",
            "#include <math.h>\ndouble f(int n, double x, double y, const double a[9]) {"
                + body
                + "}");
    assertEquals(
        Set.of(linear.split(", ")),
        names(Run.polyad("explain", source, "--of", "return").succeeds(), "linear"));
  }

  /** The comments in a solver's code start no part of their own. */
  @Test
  void loopsAreListedByTheirSweeps() {
    String text =
        Run.polyad("explain", Places.KERNELS.resolve("solvers/warm_start.c")).succeeds().out();
    assertContains(text, "forward sweep:", "reverse sweep:");
    assertFalse(text.contains("reverses one step"), text);
  }

  @Test
  void jsonAndHtmlAgreeOnLinearity() {
    Path source = write("f.c", "double f(double x, double y) { double t = x; return t * t * y; }");
    assertContains(
        Run.polyad("explain", source, "--format", "json").succeeds().out().replaceAll("\\s", ""),
        "\"x\",\"line\":1,\"activity\":\"active\",\"linear\":false",
        "\"y\",\"line\":1,\"activity\":\"active\",\"linear\":true");
    String page = Run.polyad("explain", source, "--format", "html").succeeds().out();
    assertContains(
        page.replaceAll("<[^>]*>|\\s", ""), "xactivenonlinear", "yactivelinear", "total0bytes");
  }

  @Test
  void aSequentialLoopNamesItsDependence() {
    String out = Run.polyad("explain", paper("distance_ten.loop")).succeeds().out();
    assertTrue(out.matches("(?s).*for i +sequential: y\\[i - 10][^\\n]*distance 10.*"), out);
  }

  @Test
  void aStoredValueHasItsSize() {
    String out = Run.polyad("explain", paper("running_product.loop")).succeeds().out();
    assertTrue(
        out.matches("(?s).*stored \\(overwritten[^\\n]*\\n +line 5 +[ac] +8 \\* n bytes.*"), out);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cross_country.c", "cross_country.loop"})
  void aBlockHasItsGraphItsCountsAndItsOrder(String name) {
    String out = Run.polyad("explain", paper(name)).succeeds().out().replaceAll(" +", " ");
    assertContains(out, "c = a * b slope in a: b; slope in b: a");
    assertContains(out, "by paths: 8 multiplications, 2 additions");
    assertContains(out, "forward: 6 multiplications, 2 additions");
    assertContains(out, "reverse: 6 multiplications, 2 additions");
    assertContains(out, "chosen: 5 multiplications, 2 additions");
    assertContains(out, "order: v1, b, c, a");
    assertContains(out, "The derivative uses this Jacobian");
    assertContains(
        Run.polyad("explain", paper(name), "--format", "json")
            .succeeds()
            .out()
            .replaceAll("\\s", ""),
        "\"chosen\":{\"method\":\"Markowitz\",\"multiplications\":5,\"additions\":2}");
    assertContains(
        Run.polyad("explain", paper(name), "--format", "html").succeeds().out(),
        ">Markowitz (chosen)</text>");
  }

  @Test
  void itWritesNoFile() {
    assertContains(
        Run.polyad("explain", write("square.c", SQUARE_C)).succeeds().out(), "reduction on sum");
    assertFiles("square.c");
  }

  private static Path paper(String name) {
    return Places.KERNELS.resolve("papers").resolve(name);
  }

  private static Run explain(String name, String wrt, String of) {
    return Run.polyad("explain", paper(name), "--wrt", wrt, "--of", of).succeeds();
  }

  private static Set<String> names(Run run, String label) {
    String line =
        run.out()
            .lines()
            .map(String::strip)
            .filter(one -> one.startsWith(label + ":"))
            .findFirst()
            .orElseThrow();
    return Set.of(line.substring(label.length() + 1).strip().split(", "));
  }
}
