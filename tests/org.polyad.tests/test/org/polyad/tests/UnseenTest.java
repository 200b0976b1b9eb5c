package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** What only the linker, other files or the caller's threads decide. */
class UnseenTest {
  /** Never given to Polyad. */
  private static final String LIBRARY =
      """
      double now, pair[2], *table;
      int count;
      static double even[2] = {1, 2}, odd[2] = {3, 5};
      static int *watched;
      void reset(void) { now = 0.25; count = 2; table = even; pair[0] = pair[1] = 1; watched = 0; }
      void watch(int *counter) { watched = counter; }
      int tick(void) {
        now += 0.5;
        count = 2 + count % 3;
        table = table == even ? odd : even;
        pair[count % 2] *= 1.25;
        if (watched) ++*watched;
        return count;
      }
      double state(void) { return now + count + pair[0] + 3 * pair[1] + even[0] + 5 * odd[0] + even[1] - odd[1]; }
      void note(double value) { (void)value; }
      double real_name = 0.75;
      """;

  private static final String CHANGING =
      """
      extern double now, pair[2], *table, renamed __asm__("real_name");
      extern int count;
      int tick(void);
      void watch(int *), note(double);
      #pragma polyad no_globals(note)
      static double weights[3] = {0.5, 1.5, 2};
      static double pick(const double *from, int at) { const double *p = from + at; return *p; }
      double f(int n, const double x[n]) {
        double u = x[0] * now, first = now;
        int seen = 0, start = count;
        for (int step = 0; step < 4; step++) {
          u += 0.1 * now * u * x[count];
          tick();
          for (int i = 0; i < count; i++) u += 0.01 * table[i % 2] * pair[i % 2] * x[i + seen] * u;
          if (now > 1) u *= x[start];
          if (step == 1) watch(&seen);
          note(u);
        }
        for (int i = 0; i < count && i < 5; i++) { u *= pick(weights, i % 3) * x[i]; tick(); }
        return u * first * renamed * x[seen % n];
      }
      """;

  /** Each loop would be run again, after the globals that it reads have changed. */
  private static final String REPEATED =
      """
      extern double now, pair[2], *table;
      int tick(void);
      double f(int n, const double x[n]) {
        double u = x[0], change = 1;
        /* $AD BINOMIAL-CKP 8 2 1 */
        for (int t = 0; t < 8; t++) u = 0.3 * u * u * now * pair[t % 2] * table[t % 2] + x[1];
        tick();
      #pragma polyad fixpoint
        while (change > 1e-30) {
          double next = x[2] * pair[1] * table[0] / (9 + now * u * u);
          change = (next - u) * (next - u);
          u = next;
        }
        tick();
        return u * now * x[n - 1];
      }
      """;

  private static final String LINKED =
      """
      #define WEAK __attribute__((weak))
      WEAK double source(double x) { return x; }
      #pragma weak sink
      double sink(double x) { return x; }
      const double factor WEAK = 2;
      static double cube(double x) { return x * x * x; }
      double third(double) __attribute__((alias("cube")));
      double wave(double) __asm__("sin");
      WEAK void reset(void) {}
      _Thread_local double gain = 1, gains[2] = {1, 1};
      double shift = 1;
      #pragma omp threadprivate(shift)
      double f(int n, const double x[n]) {
        double sum = 0;
        for (int i = 0; i < n; i++)
          sum += gain * gains[i % 2] * source(x[i]) * sink(x[i] + shift) + factor * third(x[i]) * wave(x[i]);
      #pragma omp parallel for reduction(+ : sum) copyin(shift)
        for (int i = 0; i < n; i++) sum += shift * x[i];
        return sum;
      }
      """;

  private static final String OVERRIDES =
      """
      extern __thread double gain, gains[2];
      extern double shift;
      #pragma omp threadprivate(shift)
      const double factor = 5;
      double source(double x) { return 3 * x * x; }
      double sink(double x) { return 1 / x; }
      double state(void) { return gain + shift; }
      void reset(void) { gain = 2; gains[1] = 3; shift = 4; }
      """;

  /**
   * Prints how many of the value, the slopes and the final globals differ from those of the
   * original.
   */
  private static final String MAIN =
      """
      #include <math.h>
      #include <stdio.h>
      #include "f_b.h"
      #include "f_d.h"
      double f(int, const double *);
      double state(void);
      void reset(void);
      static int differs(double got, double want) { return !(fabs(got - want) <= 1e-6 * (1 + fabs(want))); }
      int main(void) {
        enum { N = 12 };
        double x[N], xb[N] = {0}, value;
        for (int k = 0; k < N; k++) x[k] = 0.7 + 0.05 * k;
        reset(); f(N, x);
        double left = state();
        reset(); f_b(N, x, xb, 1);
        int wrong = differs(state(), left);
        for (int k = 0; k < N; k++) {
          double xd[N] = {0}, at = x[k];
          xd[k] = 1;
          reset(); double tangent = f_d(N, x, xd, &value);
          reset(); wrong += differs(value, f(N, x));
          x[k] = at + 1e-6; reset(); double slope = f(N, x);
          x[k] = at - 1e-6; reset(); slope = (slope - f(N, x)) / 2e-6;
          x[k] = at;
          wrong += differs(xb[k], slope) + differs(tangent, slope);
        }
        printf("%d", wrong);
      }
      """;

  private static final List<String> STRICT =
      List.of(
          "-std=c99",
          "-pedantic",
          "-Wall",
          "-Wextra",
          "-Werror",
          "-fopenmp",
          "-DPOLYAD_MIN_PARALLEL_WORK=0");

  @TempDir Path folder;

  private Path write(String name, String text) {
    return Places.write(folder.resolve(name), text);
  }

  private Run run(String... files) {
    Run.program(folder, "gcc", "-fopenmp", "main.c", List.of(files), "-lm").succeeds();
    return Run.program(
        folder, Map.of("OMP_NUM_THREADS", "3", "OMP_WAIT_POLICY", "passive"), "./a.out");
  }

  private void assertSlopes(List<Object> words, String option) {
    Run.polyad("diff", words, "--function=f", option).succeeds();
    Run.polyad("diff", words, "--function=f", "--mode=tangent").succeeds();
    Run.program(folder, "gcc", STRICT, "-c", "f_b.c", "f_d.c").succeeds();
    write("main.c", MAIN);
    assertEquals("0", run("model.c", "other.c", "f_b.o", "f_d.o").succeeds().out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--mode=adjoint", "--gradient-only", "--checkpoints=2"})
  void theReverseSweepSeesGlobalsAsTheyWere(String option) {
    write("other.c", LIBRARY);
    assertSlopes(List.of(write("model.c", CHANGING)), option);
  }

  @Test
  void globalsAreNeverWrittenBack() {
    write("other.c", LIBRARY);
    assertSlopes(List.of(write("model.c", REPEATED)), "--mode=adjoint");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--mode=adjoint", "--gradient-only", "--checkpoints=2"})
  void theFunctionAndUnseenOnesWriteTheSameGlobals(String option) {
    write("other.c", LIBRARY);
    String source =
        """
        extern double now, pair[2];
        extern int count;
        int tick(void);
        double f(int n, const double x[n]) {
          double u = x[0];
          for (count = 0; count < 4; count += 2) { u *= x[count] * pair[1]; now = 0.5; tick(); }
          for (int t = 0; t < 7; t++) {
            now = u * x[t % n];
            pair[t % 2] = 0.5 + t;
            u = 1 / (1 + now * now * pair[t % 2]);
          }
          now = 0.5;
          tick();
          return u * pair[0];
        }
        """;
    assertSlopes(List.of(write("model.c", source)), option);
  }

  @Test
  void namesMeanWhatTheLinkerAndTheCallingThreadMakeOfThem() {
    assertSlopes(List.of(write("model.c", LINKED), write("other.c", OVERRIDES)), "--mode=adjoint");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keep(x); return x * level;              | keep | a derivative may pass through it to level
          keep(x); tick(); return x * levels[1];  | keep | a derivative may pass through it to levels
          keep(x); return fetch();                | keep | may pass from one to the other
          keep(x); return given(2);               | keep | may pass from one to the other
          x = given(x); return x * level;         | given | a derivative may pass through it to level
          x = given(x); return x * count;         | given | which its adjoint would do again
          x = given(x); tick(); return x;         | given | changes before its adjoint runs
          level = x; tick(); return level;        | tick | a derivative may pass through it to level
          level = x; x = fetch(); level = 0; return x; | fetch | may read level
          level = x; x = given(2); level = 0; return x; | given | may read level
          double t = 0; show(&t); t = x; tick(); return fetch(); | tick | may pass from one to the other
          """)
  void aDerivativeThatCouldPassThroughAGlobalIsRefused(String body, String culprit, String words) {
    String source =
        """
        extern double level, levels[2];
        extern int count;
        void keep(double), tick(void), show(const double *);
        double fetch(void), given(double);
        #pragma polyad derivative(given) adjoint(given_b)
        double f(double x) { %s }
        """
            .formatted(body);
    String error = Run.polyad("diff", write("model.c", source)).exits(1).err();
    assertTrue(error.contains("model.c:6:") && error.contains(words), error);
    assertTrue(error.contains("#pragma polyad no_globals(" + culprit + ")"), error);
    Run.polyad(
            "diff", write("model.c", source + "#pragma polyad no_globals(" + culprit + ", show)\n"))
        .succeeds();
  }

  @Test
  void whatDoesNotVaryMayPassThroughAGlobal() {
    String source =
        """
        extern double level;
        void keep(double);
        double f(double x, double t) { keep(t); double y = x * level; keep(y); return y; }
        """;
    Run.polyad("diff", write("model.c", source), "--wrt=x").succeeds();
  }

  @Test
  void anOrphanedConstructWorksAloneAndFailsInATeam() {
    String source =
        """
        void f(int n, const double *x, double *y) {
        #pragma omp for
          for (int i = 0; i < n; i++) y[i] += x[i] * x[i];
        }
        """;
    Run.polyad("diff", write("model.c", source)).succeeds();
    Run.program(folder, "gcc", STRICT, "-c", "f_b.c").succeeds();
    write(
        "main.c",
        """
        #include <stdio.h>
        #include "f_b.h"
        int main(void) {
          double x = 3, xb = 0, y = 0, yb = 1;
          f_b(1, &x, &xb, &y, &yb);
          printf("%g %g", y, xb);
          fflush(stdout);
        #pragma omp parallel
          f_b(1, &x, &xb, &y, &yb);
        }
        """);
    Run run = run("f_b.o");
    assertEquals("9 6", run.out());
    assertTrue(
        run.status() != 0 && run.err().contains("called in a parallel region"), run::toString);
  }
}
