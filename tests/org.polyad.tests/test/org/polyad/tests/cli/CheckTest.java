package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Outcome;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.Trial;
import org.polyad.tests.rig.Run;

/** KernelsTest shows that check passes right derivatives. This shows that it fails wrong ones. */
class CheckTest extends InFolder {
  private static final String WAVE =
      """
      #include <math.h>
      void wave(int n, const double x[n], double y[n]) {
        for (int i = 0; i < n; i++)
          y[i] = sin(x[i]);
      }
      """;

  /** Only the derivative calls cos, so a macro for it spoils the derivative alone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ADJOINT | 6 | (1.0001 * cos(v)) | worst element: the slope in x[
          TANGENT | 6 | (1.0001 * cos(v)) | worst element: the slope in x[
          ADJOINT | 6 | ((v) == 4 ? 0 : cos(v)) | the slope in x[3] is
          ADJOINT | 5000 | ((v) == 1234 ? 0 : cos(v)) | a random direction
          ADJOINT | 6 | (0.0 / (0 * (v))) | is NaN
          ADJOINT | 6 | (__builtin_trap(), v) | crashes
          """)
  void aWrongDerivativeFails(Mode mode, int size, String wrongCosine, String message)
      throws PolyadException {
    Path header = write("wrong.h", "#include <math.h>\n#define cos(v) " + wrongCosine + "\n");
    Polyad polyad = Polyad.create();
    Outcome outcome =
        polyad.check(
            polyad.derive(
                Source.of(folder.resolve("wave.c"), WAVE), Options.defaults().withMode(mode)),
            Trial.defaults()
                .withSize("n", size)
                .withFill("x", "k + 1")
                .withCompiler("gcc -include '" + header + "'"));
    assertFalse(outcome.passed(), outcome.text());
    assertContains(outcome.text(), "Check failed", message);
  }

  @Test
  void aFaultOfTheOptimisedBuildInLongLoopsFails() throws PolyadException {
    Path header =
        write(
            "wrong.h",
            """
            #include <math.h>
            #ifdef __NO_MATH_ERRNO__
            #define cos(v) ((v) > 30 ? 0 : cos(v))
            #endif
            """);
    Polyad polyad = Polyad.create();
    Outcome outcome =
        polyad.check(
            polyad.derive(Source.of(folder.resolve("wave.c"), WAVE), Options.defaults()),
            Trial.defaults().withFill("x", "k + 1").withCompiler("gcc -include '" + header + "'"));
    assertContains(outcome.text(), "Check failed", "only in the optimised build", "-O3");
  }

  @Test
  void aSourceThatTheCompilerReadsOtherwiseFailsOnItsValues() {
    write(
        "wave.c", "#ifndef GAIN\n#define GAIN 1\n#endif\n" + WAVE.replace("= sin", "= GAIN * sin"));
    Run run = spawn(Map.of("CFLAGS", "-DGAIN=2"), "check", "wave.c", "--mode", "primal").exits(1);
    assertContains(run.out(), "Check failed", "worst value: y[");
  }

  @Test
  void aPassNamesTheSizesAndTheWorstElementAndLeavesNoFile() {
    String out = Run.polyad("check", write("wave.c", WAVE), "--size", "n=11").succeeds().out();
    assertContains(out, "Check passed", "n=11", "22 elements", "worst element");
    assertFiles("wave.c");
  }

  @ParameterizedTest
  @CsvSource({
    "--size m=3, 'choose among n, x, y'",
    "--size x=3, --fill",
    "--fill n=k, --size",
    "--size n=99999999999, does not fit",
    "--fill x=k+, does not compile",
    "--fill x=1/0.0, --fill"
  })
  void badDataGetOneLine(String option, String message) {
    assertOneLine(Run.polyad("check", write("wave.c", WAVE), List.of(option.split(" "))), message);
  }

  @Test
  void anExtentMayNameAMemberOfAStruct() {
    Path source =
        write(
            "f.c",
            """
            struct work { int n; double *w; };
            double f(struct work *p, const double *x, const int *k) {
              for (int i = 0; i < p->n; i++) p->w[k[i] + (x[i] > 99)] = x[i] * x[i];
              return p->w[k[0]];
            }
            """);
    assertContains(
        Run.polyad("diff", source, "--wrt", "x", "--of", "return", "--target=cuda")
            .succeeds()
            .err(),
        "the host runs f_b");
    Run.polyad("check", source, "--wrt", "x", "--of", "return", "--extent", "p->w=p->n").succeeds();
  }

  @Test
  void aFileOnDiskThatWasNotTestedIsNamed() {
    Path source = write("wave.c", WAVE);
    Path out = folder.resolve("out");
    Run.polyad("diff", source, "--python").succeeds();
    Run.polyad("diff", source, "-o", out, "--wrt", "x", "--gradient-only").succeeds();
    write("wave_b.c", read("wave_b.c").replace("cos(", "sin("));
    String beside = Run.polyad("check", source).succeeds().out();
    assertContains(beside, "wave_b.c on disk differs from what was tested: it was edited by hand");
    assertFalse(beside.contains("wave_b.h"), beside);
    assertContains(
        Run.polyad("check", source, "-o", out).succeeds().out(),
        out.resolve("wave_b.c") + " on disk differs from what was tested: it is stale");
  }

  @Test
  void aKinkIsNotCountedAsAgreement() {
    Path source = write("f.c", "#include <math.h>\ndouble f(double x) { return fabs(x); }");
    assertContains(Run.polyad("check", source, "--fill", "x=0").exits(1).out(), "undecided");
  }

  @Test
  void aFunctionThatNeverReturnsIsEnded() {
    Path source = write("f.c", "double f(double x) { while (x < 9) x = x / 2 + 1; return x; }");
    assertOneLine(Run.polyad("check", source, "--timeout", "3"), "--size");
  }

  @Test
  void aMissingCompilerGetsOneLine() {
    write("wave.c", WAVE);
    assertOneLine(
        spawn(Map.of("CC", folder.resolve("cc").toString()), "check", "wave.c"), "install gcc");
  }

  @Test
  void benchTimesBothFunctions() {
    String out = Run.polyad("bench", write("wave.c", WAVE), "--size", "n=1000").succeeds().out();
    assertTrue(
        out.matches(
            "(?s).*n=1000\\n.*\\n  wave +1 +[\\d.]+ .s +1\\.00.*\\n  wave_b +1 +[\\d.]+ .s .*"),
        out);
  }
}
