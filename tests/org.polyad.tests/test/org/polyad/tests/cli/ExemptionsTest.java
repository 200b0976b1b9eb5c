package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Run;

/** What stands between DO-NOT-DIFF and its end runs, and counts as constant. */
class ExemptionsTest extends InFolder {
  /**
   * At x = {2, 3} it gives 9 * 2 + 14 + 18 with the gradient {9 + 3, 2}, and leaves x[1] constant.
   */
  private static final String MODEL =
      """
      typedef struct { double a, b; } pair;
      void note(double *values);
      static double square(double t) { return t * t; }
      static void scale(double *t, double by) { *t = *t * by; }
      static double depth(int n, double t) { return DEPTH; }
      double f(double *x) {
        double sum = x[0] * x[1], weight;
        pair p = {x[0], x[1]}, q;
        /* $AD DO-NOT-DIFF */
        weight = square(x[1]);
        sum += 4 * x[0];
        q = p;
        for (int k = 0; k < 1; k++) scale(x + 1, x[0]);
        NOTE;
        /* $AD END-DO-NOT-DIFF */
        return weight * x[0] + sum + x[1] * q.b + 0 * depth(2, square(x[0]));
      }
      """;

  private static final String MAIN =
      """
      #include <stdio.h>
      #include "f_b.c"
      double f_d(double *x, double *xd, double *value);
      void note(double *values) { printf("%g ", values[1]); }
      int main(void) {
        double x[] = {2, 3}, xb[] = {0, 100}, y[] = {2, 3}, yd[] = {1, 10}, value = f_b(x, xb, 1);
        printf("%g %g %g ", value, xb[0], xb[1]);
        value = f_d(y, yd, &value);
        printf("%g %g", value, yd[1]);
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t|| 50 12 2 32 0",
        "n ? depth(n - 1, t) : t|| 50 12 2 32 0",
        "t| note(x)| 6 50 12 2 6 32 0"
      })
  void bothRoutesAgree(String depth, String call, String printed) {
    Path source =
        write("f.c", MODEL.replace("DEPTH", depth).replace("NOTE", Objects.toString(call, "")));
    Run.polyad("diff", source).succeeds();
    Run.polyad("diff", source, "--mode=tangent").succeeds();
    Run.program(folder, "gcc", write("main.c", MAIN), "f_d.c", "-lm").succeeds();
    assertEquals(printed, Run.program(folder, folder.resolve("a.out")).succeeds().out());
  }

  @Test
  void javaHasTheSameComments() {
    Path source =
        write(
            "M.java",
            """
        public class M {
          public static double f(double x) {
            // $AD DO-NOT-DIFF
            double weight = x * x;
            // $AD END-DO-NOT-DIFF
            return weight * x;
          }
        }
        """);
    Run.polyad("diff", source).succeeds();
    assertContains(
        Run.polyad("eval", source, "--table", write("x.csv", "x\n3\n")).succeeds().out(), "27,9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/* $AD DO-NOT-DIFF */ *x *= 2;| has no end",
        "*x *= 2; /* $AD END-DO-NOT-DIFF */| no $AD DO-NOT-DIFF comes before",
        "/* $AD DO-NOT-DIFF */ cblas_dscal(2, *x, x, 1); /* $AD END-DO-NOT-DIFF */| cannot leave it out"
      })
  void whatCannotBeHonouredIsRefused(String body, String cause) {
    Run run =
        Run.polyad(
            "diff", write("f.c", "#include <cblas.h>\nvoid f(double *x) { " + body + " }\n"));
    assertContains(run.exits(1).err(), "f.c:2:", cause);
    assertFiles("f.c");
  }
}
