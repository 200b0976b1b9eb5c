package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** What the rig's differences cannot show of fixed-point loops. Its kernels are in solvers/. */
class SolversTest extends InFolder {
  private static final String SOLVERS =
      """
      #include <math.h>
      double root(int most, double a, double x) {
      #pragma polyad fixpoint
        for (int k = 0; k < most && fabs(x * x - a) > 1e-14; k++)
          x = 0.9 * x + 0.1 * a / x;
        return x;
      }
      double mean(double u, double v) {
      #pragma polyad fixpoint
        while (fabs(u - v) > 1e-14) {
          double flux = 0.25 * (u - v);
          u -= flux;
          v += flux;
        }
        return u;
      }
      double jump(double a, double hi) {
        double lo = 0;
      #pragma polyad fixpoint
        while (hi - lo > 1e-13) {
          double mid = 0.5 * (lo + hi);
          if (mid + (mid > 1 ? 1 : -1) > a) hi = mid; else lo = mid;
        }
        return lo;
      }
      double heron(double a, double x) {
      #pragma polyad fixpoint
        for (int k = 0; k < 25; k++) {
          double step = 0.5 * (a / x - x);
          x += step;
          if (fabs(step) < 1e-13) break;
        }
        return x;
      }
      double momentum(int most, double a, double x) {
        double v = 0;
      #pragma polyad fixpoint
        for (int k = 0; k < most; k++) {
          v = 0.7 * v - 0.05 * (x * x - a);
          x += v;
        }
        return x;
      }
      """;

  private static final String MAIN =
      """
      #include <stdio.h>
      #define POLYAD_FAIL(message) puts(message)
      #include "%s_b.c"
      int main(void) {
        double first, second;
      #define SHOW(call) first = second = 0, printf("%%.9f", call), printf(" %%.9f %%.9f\\n", first, fabs(second))
        %s
      }
      """;

  private List<String> printed(String function, String calls) {
    Run.polyad("diff", write("solvers.c", SOLVERS), "--function", function).succeeds();
    assertFalse(read(function + "_b.c").contains("alloc("));
    return run(function, calls);
  }

  private List<String> run(String function, String calls) {
    Run.program(folder, "gcc", write("main.c", MAIN.formatted(function, calls)), "-lm").succeeds();
    return Run.program(folder, folder.resolve("a.out")).succeeds().out().lines().toList();
  }

  @Test
  void theSolutionHasOneAdjointFromAnyStartUnlessTheLoopIsCutShort() {
    List<String> lines =
        printed(
            "root",
            """
            SHOW(root_b(999, 4, &first, 9, &second, 1));
            SHOW(root_b(999, 4, &first, 2, &second, 1));
            SHOW(root_b(0, 4, &first, 9, &second, 1));
            root_b(3, 4, &first, 9, &second, 1);
            """);
    assertEquals(
        List.of(
            "2.000000000 0.250000000 0.000000000",
            "2.000000000 0.250000000 0.000000000",
            "9.000000000 0.000000000 1.000000000",
            "root_b: the fixed-point loop at line 4 has not converged"),
        lines);
  }

  @Test
  void aSolutionThatDependsOnItsFirstGuessFails() {
    assertEquals(
        List.of("mean_b: the adjoint of the fixed-point loop at line 10 does not converge"),
        printed("mean", "mean_b(1, &first, 2, &second, 1);"));
  }

  @Test
  void aLoopThatIsCutShortOnItsWayFromAHugeGuessHasNotConverged() {
    assertEquals(
        List.of("heron_b: the fixed-point loop at line 28 has not converged"),
        printed("heron", "heron_b(4, &first, 1e9, &second, 1);"));
  }

  @Test
  void aVelocityIsJudgedOnTheScaleOfWhatItMoves() {
    assertEquals(
        List.of("0.250000", "momentum_b: the fixed-point loop at line 38 has not converged"),
        printed(
            "momentum",
            """
            first = 0, momentum_b(100, 4, &first, 3, &second, 1), printf("%.6f\\n", first);
            momentum_b(12, 4, &first, 3, &second, 1);
            """));
  }

  @Test
  void aSecantThatHasStalledKeepsTheTangentOfItsIterations() {
    Path source =
        write(
            "secant.c",
            """
            double secant(double a) {
              double old = 1, x = 2;
            #pragma polyad fixpoint
              while (x != old) {
                double next = x - (x * x - a) * (x - old) / (x * x - old * old);
                old = x;
                x = next;
              }
              return x;
            }
            """);
    Run.polyad("diff", source, "--mode", "tangent").succeeds();
    String main =
        """
        #include <stdio.h>
        #include "secant_d.c"
        int main(void) { double x; printf("%.6f", secant_d(9, 1, &x)); }
        """;
    Run.program(folder, "gcc", write("main.c", main), "-lm").succeeds();
    assertEquals("0.166667", Run.program(folder, folder.resolve("a.out")).succeeds().out());
  }

  @Test
  void aBracketAroundAJumpFails() {
    assertEquals(
        List.of("jump_b: the fixed-point loop at line 20 has found no simple root"),
        printed("jump", "jump_b(1, &first, 4, &second, 1);"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double c = (2 * lo + hi) / 3, d = (lo + 2 * hi) / 3; if (cosh(c - a) < cosh(d - a)) hi = d; else lo = c; | by tests that depend on a
          if (0.5 * (lo + hi) > a) hi = 0.5 * (lo + hi); else lo = 0.5 * (lo + hi);                              | by tests that depend on a
          double m = 0.5 * (lo + hi); if (m > a && m * m > a) hi = m; else lo = m;                               | cannot be made out
          double m = 0.5 * (lo + hi); w[0] = m; if (w[0] > a) hi = m; else lo = m;                               | cannot be made out
          """)
  void aSearchWhoseEquationIsHiddenIsRefused(String step, String reason) {
    Path source =
        write(
            "search.c",
            """
            #include <math.h>
            double search(double a, double w[1]) { double lo = 0, hi = 4;
            #pragma polyad fixpoint
            while (hi - lo > 1e-9) {
            %s
            } return a * lo; }
            """
                .formatted(step));
    assertContains(Run.polyad("diff", source).exits(1).err(), "search.c:4:1: error:", reason);
  }

  @Test
  void aGeneratedSolverIsNotDifferentiatedAgain() {
    Run.polyad("diff", write("solvers.c", SOLVERS), "--function", "root", "--target", "c")
        .succeeds();
    assertContains(
        Run.polyad("diff", folder.resolve("root_b.c"), "--mode", "tangent").exits(1).err(),
        "derivative of a solver",
        "--mode hessian");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          if (k < 9) *p = cos(a * *p); else *q = cos(a * *q);            | depends on k, which changes
          *q = cos(a * *p); if (k != 7) { double *t = p; p = q; q = t; } | which changes from one to the next
          *p = cos(a * *p); *q += *p;                                    | is a sum over the iterations
          *p *= 2; if (fabs(*p - cos(a)) < 1e-9) break; *p = cos(a) / 2; | both before and after the exit at line 6
          if (e > 1e-9) *p *= 0.9; *p += cos(a); e = fabs(*p - 9);       | also steers the branch at line 6
          double r = cos(a * *p) - *p; if (r > 0) *p += r;               | line 6 may skip the update of x
          while (fabs(*p - a * y) > 1e-9) *p += 0.5 * (a * y - *p); y = cos(x); | only an unmarked loop inside it updates x
          *p = cos(a * *p) + drand48();                                  | drand48 must not run twice
          """)
  void aLoopThatIsNoFixedPointIsTapedWithAWarning(String step, String reason) {
    Path source =
        write(
            "odd.c",
            """
            #include <math.h>
            #include <stdlib.h>
            double odd(double a, double *w, const int *at) { double x = 1, y = 1, e = 1, *p = &x, *q = &y;
            /* $AD FP-LOOP x */
            for (int k = 0; k < 20 && e > 0; k++) {
            %s
            } return x + y; }
            """
                .formatted(step));
    assertContains(
        Run.polyad("diff", source).succeeds().err(),
        "odd.c:5:1: warning: every iteration of this loop is stored and reversed",
        reason);
    assertFalse(read("odd_b.c").contains("unsettled"));
  }

  @Test
  void checkDoesNotMagnifyElementsThatAreBelowASolversTolerance() {
    Path source = Places.KERNELS.resolve("solvers/jacobi_boundary.c");
    assertContains(Run.polyad("check", source, "--size", "n=102").succeeds().out(), "Check passed");
  }

  @Test
  void aDeclinedLoopThatCannotBeTestedIsRefused() {
    Path source =
        write(
            "far.c",
            """
            #include <math.h>
            double next(double x);
            #pragma polyad derivative(next) adjoint(next_b) tangent(next_d)
            double far(double a, double x) {
            #pragma polyad fixpoint
              for (int k = 0; k < 99; k++)
                if (k != 7) x = a * next(x);
              return x;
            }
            """);
    assertContains(
        Run.polyad("diff", source).exits(1).err(), "far.c:6:3: error:", "remove the mark");
  }

  @Test
  void aMarkNeedsALoop() {
    Path source = write("bare.c", "double bare(double x) {\n#pragma polyad fixpoint\nreturn x; }");
    assertContains(Run.polyad("diff", source).exits(1).err(), "bare.c:2:", "no loop follows");
  }

  @Test
  void explainSaysWhatIsKept() {
    Path source = Places.KERNELS.resolve("solvers/jacobi_boundary.c");
    assertContains(
        Run.polyad("explain", source, "--format", "html").succeeds().out(),
        "the step is reversed at its final values");
  }
}
