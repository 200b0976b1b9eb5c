package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

class CheckpointsTest {
  private static final int MOST_STEPS = 130;

  private static final String SOURCE =
      """
      #include <math.h>
      void march(int steps, int n, double x[n]) {
        for (int t = 0; t < steps; t++)
          for (int i = 0; i < n; i++)
            x[i] = sin(x[i]) + 0.01 * t;
      }
      """;

  /**
   * A step calls sin once, and its adjoint cos. Prints the calls of sin and the gradient's error.
   */
  private static final String MAIN =
      """
      #include <math.h>
      #include <stdio.h>
      static int calls;
      #define sin(x) (calls++, sin(x))
      #include "march_b.c"
      #undef sin
      int main(void) {
        for (int steps = 0; steps <= %d; steps++) {
          double x = 0.5, xb = 1, y = x, slope = 1;
          for (int t = 0; t < steps; t++) slope *= cos(y), y = sin(y) + 0.01 * t;
          calls = 0;
          march_b(steps, 1, &x, &xb);
          printf("%%d %%g\\n", calls, fabs(xb / slope - 1) + fabs(x - y));
        }
      }
      """;

  /** Prints the most bytes that an adjoint of kernels/checkpoints holds at once. */
  private static final String TALLY =
      """
      #include <stdio.h>
      #include <stdlib.h>
      static long held, peak;
      static void *tally(void *old, size_t bytes) {
        size_t *block = old ? (size_t *)old - 2 : NULL;
        held += bytes - (block ? *block : 0);
        peak = held > peak ? held : peak;
        block = !bytes ? (free(block), NULL) : block ? realloc(block, bytes + 16) : calloc(bytes + 16, 1);
        return block ? (*block = bytes, block + 2) : NULL;
      }
      #define calloc(length, size) tally(NULL, (length) * (size))
      #define realloc(data, bytes) tally(data, bytes)
      #define free(data) tally(data, 0)
      #include "g.c"
      enum { n = 6, m = 3 };
      int main(int count, char **words) {
        static double u[n * m], c[n], b[6][n * m];
        for (int i = 0; i < n * m; i++) u[i] = c[i % n] = 0.6 + 0.04 * i;
        g(n, m, atoi(words[1]), u, ARGUMENTS);
        printf("%ld", peak);
      }
      """;

  @TempDir Path folder;

  static Stream<Arguments> kernelsAndModes() {
    return Places.sources(Places.KERNELS.resolve("checkpoints")).stream()
        .filter(file -> file.toString().endsWith(".c"))
        .flatMap(
            file ->
                Stream.of(
                    Arguments.of(file, "adjoint", "b[0], c, b[1], 1"),
                    Arguments.of(file, "hessian", "b[0], b[1], b[2], c, b[3], b[4], b[5], 1")));
  }

  @ParameterizedTest
  @MethodSource("kernelsAndModes")
  void memoryDoesNotGrowWithTheSteps(Path kernel, String mode, String arguments) {
    Run run =
        Run.polyad(
            "diff",
            kernel,
            Kernel.read(kernel).words("flags"),
            "--function",
            Kernel.read(kernel).name(),
            "--mode",
            mode,
            "--of=return",
            "--name=g",
            "-o",
            folder);
    assertFalse(run.succeeds().err().contains("warning"), run.err());
    Places.write(folder.resolve("main.c"), TALLY.replace("ARGUMENTS", arguments));
    Run.program(folder, "gcc", "-fsanitize=undefined", "main.c", "-lm").succeeds();
    Function<Integer, String> peak =
        steps -> Run.program(folder, folder.resolve("a.out"), steps).succeeds().out();
    assertEquals(peak.apply(20), peak.apply(300));
  }

  /** Each step may run once more, to record what its adjoint needs; the last also for the value. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 200})
  void forwardStepsFollowTheBinomialOptimum(int snapshots) {
    List<String> lines =
        output(SOURCE, MAIN.formatted(MOST_STEPS), "--checkpoints=" + snapshots).lines().toList();
    int[] optimum = fewestAdvances(snapshots);
    for (int steps = 0; steps <= MOST_STEPS; steps++) {
      int calls = Integer.parseInt(lines.get(steps).split(" ")[0]);
      String message =
          calls + " calls for " + steps + " steps, with an optimum of " + optimum[steps];
      assertTrue(optimum[steps] <= calls && calls <= optimum[steps] + steps + 1, message);
      assertEquals(0, Double.parseDouble(lines.get(steps).split(" ")[1]), 1e-10, message);
    }
  }

  /** The same holds for a while loop, but for the sweep that counts its steps. */
  @Test
  void aWhileLoopTakesOneSweepMore() {
    String source =
        SOURCE.replace("for (int t = 0; t < steps; t++)", "for (double t = 0; t < steps; t++)");
    List<String> lines =
        output(source, MAIN.formatted(MOST_STEPS), "--checkpoints=3").lines().toList();
    int[] optimum = fewestAdvances(3);
    for (int steps = 0; steps <= MOST_STEPS; steps++) {
      int calls = Integer.parseInt(lines.get(steps).split(" ")[0]);
      assertTrue(
          optimum[steps] + steps <= calls && calls <= optimum[steps] + 2 * steps,
          calls + " calls for " + steps + " steps");
      assertEquals(0, Double.parseDouble(lines.get(steps).split(" ")[1]), 1e-10);
    }
  }

  /** The clock comes to the very end in the forward sweep, and is off by a little afterwards. */
  @ParameterizedTest
  @CsvSource({"0, -1e-15", "-1e-15, 0"})
  void aRepeatedStepLeavesTheLoopWhereTheFirstSweepDid(String atFirst, String later) {
    String source =
        """
        #include <math.h>
        double march(double x) {
            double t = 0;
            /* $AD BINOMIAL-CKP 9 2 1 */
            for (;;) {
                if (t >= 4) break;
                t += ceil(1e-9 * x);
                x *= x;
            }
            return x;
        }
        """;
    String main =
        """
        #include <math.h>
        #include <stdio.h>
        static int calls, steps = %1$s ? 5 : 4;
        #define ceil(x) (1 + (calls++ < steps ? %1$s : %2$s))
        #include "march_b.c"
        int main(void) {
          double xb = 0;
          march_b(1, &xb, 1);
          printf("%%g", xb / (1 << steps));
        }
        """;
    assertEquals("1", output(source, main.formatted(atFirst, later)));
  }

  /** Random numbers keep the outer loop from being repeated, but not the inner ones. */
  @Test
  void eachStepPrintsOnceAndEachNumberIsDrawnOnce() {
    String source =
        """
        #include <math.h>
        #include <stdio.h>
        #pragma polyad no_globals(draw)
        double draw(void);
        void march(int n, double *x) {
            for (int member = 0; member < 3; member++) {
                double force = draw();
                for (double t = 0; t < 2; t += 0.3 + 0.1 * x[0]) {
                    for (int i = 0; i < n; i++) x[i] = sin(force * x[i]);
                    printf("%d %.6f %.6f\\n", member, t, x[0]);
                }
            }
        }
        """;
    String main =
        """
        #include "march_b.c"
        #include <stdio.h>
        double draw(void) { static int drawn; return 1.5 + 0.1 * drawn++; }
        int main(void) {
          double x[] = {0.5, 0.7}, xb[] = {1, 1};
          march_b(2, x, xb);
          printf("%.9g %.9g %.9g %.9g %g", x[0], x[1], xb[0], xb[1], draw());
        }
        """;
    String stored = output(source, main);
    assertEquals(stored, output(source, main, "--checkpoints=2"));
    assertTrue(Places.read(folder.resolve("march_b.c")).contains("x_snapshot"));
    assertTrue(stored.lines().count() > 15, stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      while (*x < 9) *x = *x * *x + drand48();                                  | drand48 must not run twice
      while (*x < 9) for (int i = 0; i < n; i++) x[m * n + at[i]] *= *x + 1;    | it is not known which part of x it uses
          while (*x < 9) x[(int)*x] *= *x + 1;                                      | the extent of x is not known
      """)
  void aMarkThatCannotBeFollowedGivesAWarning(String loop, String reason) {
    Path source =
        Places.write(
            folder.resolve("f.c"),
            """
        #include <stdlib.h>
        void f(int n, const int *at, double *x) {
          for (int m = 0; m < 3; m++)
            /* $AD BINOMIAL-CKP 9 2 1 */
            %s
        }
        """
                .formatted(loop));
    String said = Run.polyad("diff", source).succeeds().err();
    assertTrue(
        said.matches("(?s).*f.c:5:\\d+: warning: .*not from snapshots, because " + reason + ".*"),
        said);
  }

  private String output(String source, String main, String... options) {
    Run.polyad("diff", Places.write(folder.resolve("march.c"), source), List.of(options))
        .succeeds();
    Places.write(folder.resolve("main.c"), main);
    Run.program(folder, "gcc", "-fsanitize=undefined", "main.c", "-lm").succeeds();
    return Run.program(folder, folder.resolve("a.out")).succeeds().out();
  }

  @Test
  void diffNamesTheOptionWhenStorageGrowsWithTheSteps() {
    Path source = Places.KERNELS.resolve("speed/burgers1d.c");
    assertTrue(
        Run.polyad("diff", source, "-o", folder)
            .succeeds()
            .err()
            .matches("(?s).*note: .*--checkpoints.*"));
    assertFalse(
        Run.polyad("diff", source, "-o", folder, "--checkpoints", 4)
            .succeeds()
            .err()
            .contains("note"));
  }

  /** By trying every place for the next snapshot, so that it shares no formula with the product. */
  private static int[] fewestAdvances(int snapshots) {
    int[] fewest = new int[MOST_STEPS + 1];
    for (int steps = 0; steps <= MOST_STEPS; steps++) {
      fewest[steps] = steps * (steps - 1) / 2;
    }
    for (int more = 2; more <= snapshots; more++) {
      int[] withOneLess = fewest.clone();
      for (int steps = 2; steps <= MOST_STEPS; steps++) {
        for (int first = 1; first < steps; first++) {
          fewest[steps] =
              Math.min(fewest[steps], first + withOneLess[steps - first] + fewest[first]);
        }
      }
    }
    return fewest;
  }
}
