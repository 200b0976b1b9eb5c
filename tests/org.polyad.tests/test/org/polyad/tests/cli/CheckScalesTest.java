package org.polyad.tests.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Run;

/** Hand-written derivatives, right and wrong, of functions that mislead plain differences. */
class CheckScalesTest extends InFolder {
  /** C expressions: a function of x, its slope, and where to take it. */
  private record Curve(String value, String slope, String at) {}

  private static final List<Curve> CURVES =
      List.of(
          new Curve("sin(2048 * M_PI * x)", "2048 * M_PI * cos(2048 * M_PI * x)", "r"),
          new Curve("sin(0x1p20 * M_PI * x)", "0x1p20 * M_PI * cos(0x1p20 * M_PI * x)", "1"),
          new Curve(
              "cos(2 * M_PI * x / 86400)",
              "-2 * M_PI / 86400 * sin(2 * M_PI * x / 86400)",
              "1.7e9"),
          new Curve("x + 1e-7 * sin(1e7 * x)", "1 + cos(1e7 * x)", "0.73"),
          new Curve("fmod(x, 0x1p-12)", "1", "1.2345"),
          new Curve("log(x)", "1 / x", "1e13 * r"),
          new Curve("x * x", "2 * x", "1e-20 * r"),
          new Curve("x * x", "2 * x", "1e20 * r"),
          new Curve("exp(-50 * x)", "-50 * exp(-50 * x)", "r"),
          new Curve("((x + 1e6) - 1e6) + x * x", "1 + 2 * x", "r"));

  private static final String CALLER =
      """
      double g(int k, double x);
      #pragma polyad derivative(g) adjoint(g_b) tangent(g_d)
      void f(int n, const double x[n], double y[n]) {
        for (int k = 0; k < n; k++) y[k] = g(k, x[k]);
      }
      """;

  private static final String CALLEE =
      """
      #include <math.h>
      double g(int k, double x) { return (double[]){%s}[k]; }
      static double slope(int k, double x) { return %s * (double[]){%s}[k]; }
      double g_b(int k, double x, double *xb, double seed) { *xb += seed * slope(k, x); return g(k, x); }
      double g_d(int k, double x, double xd, double *value) { *value = g(k, x); return xd * slope(k, x); }
      """;

  @ParameterizedTest
  @CsvSource({
    "adjoint, 1, 'slopes: 10 elements'",
    "tangent, 1, 'slopes: 10 elements'",
    "adjoint, 1.001, '; 10 wrong'",
    "tangent, 0, '; 10 wrong'"
  })
  void everySlopeIsJudgedOnItsOwnScale(String mode, double factor, String tally) {
    Run run =
        check(
            CALLER,
            CALLEE.formatted(each(Curve::value), factor, each(Curve::slope)),
            "--mode=" + mode,
            "--wrt=x",
            "--size=n=" + CURVES.size(),
            "--fill=x=(double[]){" + each(Curve::at) + "}[k]");
    assertContains(run.exits(factor == 1 ? 0 : 1).out(), tally + "\n");
  }

  /** In a plain sum of the outputs, the second would vanish beside the first. */
  @Test
  void aSmallOutputCountsBesideALargeOneOfTheSameInput() {
    String caller = CALLER.replace("const double x[n]", "double x").replace("x[k]", "x");
    Run run = check(caller, CALLEE.formatted("1e15 * x, x", 1, "1e15, 0"), "--size=n=2");
    assertContains(run.exits(1).out(), "Check failed", "the slope in x is");
  }

  /** The slopes in x[1] to x[4] are 1e-9, 1e-11, 1e-12 and 1e-15 of that in x[0]. */
  @ParameterizedTest
  @CsvSource({
    "adjoint, 1, 0, 'Check passed: f_b agrees with finite differences of f where those can tell'",
    "adjoint, 0, 1, '; 3 wrong'",
    "tangent, -1, 1, '; 3 wrong'"
  })
  void aFaintSlopeIsJudgedOrNamed(String mode, int factor, int status, String words) {
    String caller =
        CALLER.replace("void f", "double f").replace(", double y[n]) {", ") { double s = 0;");
    String slopes = "1, 1e-9 * F * cos(x), 1e-11 * F * exp(x), 1e-12 * F, 1e-15 * F";
    Run run =
        check(
            caller.replace("y[k] = g(k, x[k]);", "s += g(k, x[k]); return s;"),
            CALLEE.formatted(
                "x, 1e-9 * sin(x), 1e-11 * exp(x), 1e-12 * x, 1e-15 * x",
                1,
                slopes.replace("F", "" + factor)),
            "--mode=" + mode,
            "--size=n=5");
    assertContains(run.exits(status).out(), words, "undecided: the slope in x[4]\n");
  }

  @Test
  void aTinyInputWhoseSlopeCannotBeSeenIsNotCountedAsAgreement() {
    Path source = write("f.c", "#include <math.h>\ndouble f(double x) { return exp(x); }");
    assertContains(Run.polyad("check", source, "--fill", "x=1e-20").exits(1).out(), "undecided");
  }

  @Test
  void javaIsJudgedAlike() {
    Path source =
        write(
            "F.java",
            """
            public class F {
              public static double f(double t, double a) { return a * Math.sin(2048 * Math.PI * t); }
            }
            """);
    assertContains(
        Run.polyad("check", source, "--fill", "a=1e13*r").succeeds().out(), "slopes: 2 elements\n");
  }

  /** The callee's object is linked, so that Polyad never sees its body. */
  private Run check(String caller, String callee, String... options) {
    Run.program(folder, "gcc", "-c", write("g.c", callee)).succeeds();
    return spawn(Map.of("LDFLAGS", "g.o"), "check", write("f.c", caller), List.of(options));
  }

  private static String each(Function<Curve, String> part) {
    return CURVES.stream().map(part).collect(Collectors.joining(", "));
  }
}
