package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

/** The test for overlap takes a shortcut where a function has many scalar adjoints. */
class ManyScalarsTest extends InFolder {
  @Test
  void adjointsMayShareAnAddressButNotWithAnOutput() {
    Run.polyad(
            "diff",
            write(
                "f.c",
                """
                double f(double a, double b, double c, double d, double e, double g, double h, double i, double *out) {
                  *out = 0;
                  return a + b + c + d + e + g + h + i;
                }
                """),
            "--wrt=a,b,c,d,e,g,h,i",
            "--of=return")
        .succeeds();
    assertContains(read("f_b.c"), "polyad_apart(");
    write(
        "main.c",
        """
        #define POLYAD_FAIL(message) puts(message)
        #include "f_b.c"
        static void with(const char *at) {
          double x[9] = {0};
        #define X(k) 1, x + (at[k] - '0')
          f_b(X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7), x + (at[8] - '0'), 1);
          printf("%g\\n", x[0]);
        }
        int main(void) {
          with("012345678"), with("876543210"), with("071625348"), with("012345608"), with("012345670");
        }
        """);
    Run.program(folder, "gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "main.c")
        .succeeds();
    assertEquals(
        "1\n0\n1\n2\nf_b: ab overlaps another array\n0\n",
        Run.program(folder, folder.resolve("a.out")).succeeds().out());
  }
}
