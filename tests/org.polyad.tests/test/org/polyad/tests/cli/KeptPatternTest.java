package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

/** A sparse Jacobian that is given the pattern of an earlier call. */
class KeptPatternTest extends InFolder {
  private static final String SOURCE =
      """
      void f(int n, int wide, const int at[n], const double x[n], double y[n]) {
        for (int i = 0; i < n; i++) {
          y[i] = 1e20 * x[i] + 1e-20 * x[at[i]];
          if (wide && i > 0)
            y[i] += 2 * x[i - 1];
        }
      }
      """;

  private static final String MAIN =
      """
      #include <stdio.h>
      #define POLYAD_FAIL(message) (puts(message), succeeded = 0)
      static int succeeded;
      #include "f_js.c"
      static int at[4] = {2, 3, 0, 1}, start[5], column[12], colour[4], colours;
      static void show(int n, int wide, int capacity) {
        double x[4] = {1, 2, 3, 4}, y[4], value[12];
        succeeded = 1;
        f_js(n, wide, at, x, y, capacity, start, column, value, colour, &colours);
        for (int row = 0; succeeded && row < n; row++)
          for (int k = start[row]; k < start[row + 1]; k++)
            printf("%d%d=%g%c", row, column[k], value[k], k + 1 < start[n] ? ' ' : '\\n');
      }
      int main(void) {
        show(4, 0, 12);
        colour[0] = 2, colours = 3;
        show(4, 0, 12);
        printf("%d\\n", colours);
        at[0] = 3;
        show(4, 0, 12);
        at[0] = at[1] = 0;
        show(2, 0, 12);
        start[3] = -7, colour[2] = 99, column[3] = 1 << 30;
        show(3, 0, 12);
        show(3, 1, 12);
        show(4, 1, 7);
      }
      """;

  @Test
  void isKeptWhileItFitsAndOtherwiseFoundAnew() {
    Run.polyad(
            "diff",
            write("f.c", SOURCE),
            "--mode",
            "jacobian",
            "--sparse",
            "--wrt",
            "x",
            "--of",
            "y")
        .succeeds();
    Run.program(folder, "gcc", "-fsanitize=address,undefined", write("main.c", MAIN), "-lm")
        .succeeds();
    String first = "00=1e+20 02=1e-20 11=1e+20 13=1e-20 20=1e-20 22=1e+20 31=1e-20 33=1e+20";
    assertEquals(
        List.of(
            first,
            first,
            "3",
            first.replace("02=", "03="),
            "00=1e+20 10=1e-20 11=1e+20",
            "00=1e+20 10=1e-20 11=1e+20 20=1e-20 22=1e+20",
            "00=1e+20 10=2 11=1e+20 20=1e-20 21=2 22=1e+20",
            "f_js: the pattern has changed, and has more entries than capacity"),
        Run.program(folder, folder.resolve("a.out")).succeeds().out().lines().toList());
  }
}
