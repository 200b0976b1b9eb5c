package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Run;

/** check and bench run Java in a JVM of their own. */
class JavaCheckTest extends InFolder {
  private static final Path ROOT = Path.of(System.getProperty("polyad.root"));
  private static final Path KERNELS = ROOT.resolve("tests/org.polyad.tests/java/demo/Kernels.java");

  private Path model(String members) {
    return write("Model.java", "public class Model {\n" + members + "\n}\n");
  }

  @Test
  void findsLengthsThatPassTheMethodsOwnChecks() {
    String text = Run.polyad("check", KERNELS, "--function", "logisticLoss").exits(0).out();
    assertContains(text, "Check passed: logisticLoss_b", "x[0].length=6 w.length=6");
    assertFalse(text.contains("javac"), text);
  }

  @Test
  void growsArraysWhoseLengthIsNotRead() {
    Path source =
        model(
            """
            static class Inner {
              private static float f(int n, float[][] a, long[] at) {
                return a[n][2 * n] * a[1][(int) at[3 * n]];
              }
            }""");
    assertContains(
        Run.polyad("check", source, "--mode", "tangent", "--size", "n=2").exits(0).out(),
        "Check passed: f_d",
        "the slope in a[");
  }

  @Test
  void takesLengthsAndFills() {
    assertContains(
        Run.polyad(
                "check",
                KERNELS,
                "--function",
                "scatter",
                "--size",
                "at.length=9,x.length=9,y.length=4",
                "--fill",
                "at=k % y.length")
            .exits(0)
            .out(),
        "at.length=9 x.length=9 y.length=4",
        "13 elements");
    assertOneLine(
        Run.polyad("check", KERNELS, "--function", "scatter", "--fill", "at=fabs(k)"),
        "a fill does not compile");
  }

  @Test
  void eachCallOfAProgramStartsFromTheSameFieldsAndRows() {
    Path source =
        model(
            """
        private static double total = 1;
        private static final double[] SEEN = {1};
        public static double f(double[][] a, int n) {
          a[0] = a[1];
          SEEN[0] += total *= a[0][n];
          return n == 0 ? SEEN[0] : total * f(a, n - 1);
        }""");
    assertContains(
        Run.polyad("check", source, "--size", "n=3").exits(0).out(), "Check passed: f_b");
    assertOneLine(
        Run.polyad("check", source, "--wrt", "total", "--of", "return"),
        "cannot vary the field total");
  }

  /** Only the class that javac makes has this initialiser. */
  @Test
  void theReferenceIsTheUsersOwnMethod() {
    Path source =
        model(
            """
            static { if (true) throw new IllegalStateException("mine"); }
            public static double f(double x) { return x; }""");
    assertOneLine(Run.polyad("check", source), "IllegalStateException at Model.java:2 (mine)");
  }

  @Test
  void aMissingLibraryLeavesPolyadsReadingAsTheReference() {
    Path source =
        model("org.missing.Library library;\npublic static double f(double x) { return x * x; }");
    assertContains(
        Run.polyad("check", source).exits(0).out(),
        "Check passed",
        "package org.missing does not exist");
  }

  @Test
  void anExceptionIsReportedWithItsLine() {
    Path source = model("public static double f(double[] x) { return x[x.length]; }");
    assertOneLine(
        Run.polyad("check", source), "throws ArrayIndexOutOfBoundsException at Model.java:2");
  }

  @Test
  void runsALoopKernelInJava() {
    Path blur = ROOT.resolve("examples/blur.loop");
    assertContains(Run.polyad("check", blur, "--target", "java").exits(0).out(), "Check passed");
    assertContains(
        Run.polyad("bench", blur, "--target", "java", "--size", "n=20").exits(0).out(),
        "blur_b against blur, with n=20",
        "built by Java");
  }
}
