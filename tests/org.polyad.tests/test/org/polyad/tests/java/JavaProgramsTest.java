package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.Derivative;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.Source;

/** What callers see of Java methods that are derived one by one. Their slopes are known exactly. */
class JavaProgramsTest {
  @RegisterExtension static final SmallTiles TILES = new SmallTiles();

  private static final String DOT =
      """
      static double dot(double[] x, double[] y, int n) {
        return n == 0 ? 0 : x[n - 1] * y[n - 1] + dot(x, y, n - 1);
      }
      """;

  @TempDir Path folder;

  private Classes made;
  private Derivative derivative;

  /** The derivative of the method f among some members. */
  private Method derive(String members, Options options) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Model.java"), "public final class Model {\n" + members + "\n}\n");
    derivative = Polyad.create().derive(Source.read(source), options.withFunction("f"));
    made = new Classes(folder, List.of(source, derivative.write(folder, true).getFirst().path()));
    return made.method("Model_" + derivative.name(), derivative.name());
  }

  private Method derive(String members) throws Exception {
    return derive(members, Options.defaults());
  }

  private static Options choosing(String wrt, String of) {
    return Options.defaults().withWrt(List.of(wrt.split(","))).withOf(List.of(of.split(",")));
  }

  private static String failureOf(Method method, Object... arguments) {
    return assertThrows(InvocationTargetException.class, () -> method.invoke(null, arguments))
        .getCause()
        .getMessage();
  }

  @Test
  void oneArrayMayBeTwoInputs() throws Exception {
    Method adjoint =
        derive(DOT + "static double f(double[] x, double[] y) { return dot(x, y, 2) + x[0]; }");
    double[] x = {2, 3};
    double[] xb = new double[2];
    double[] yb = new double[2];
    assertEquals(15.0, adjoint.invoke(null, x, xb, x, yb, 1.0));
    assertArrayEquals(new double[] {3, 3}, xb);
    assertArrayEquals(new double[] {2, 3}, yb);
    double[] sum = new double[2];
    adjoint.invoke(null, x, sum, x, sum, 1.0);
    assertArrayEquals(new double[] {5, 6}, sum);
    assertEquals("an array that is written is passed twice", failureOf(adjoint, x, xb, yb, x, 1.0));
  }

  @Test
  void anInputThatIsNotChosenStaysConstantWhereItIsAChosenOne() throws Exception {
    Method adjoint =
        derive(
            DOT
                + "static double f(double[][] w, double[] x) { return dot(x, w[0], 2) + dot(w[1], x, 2); }",
            choosing("x", "return"));
    double[] x = {2, 3};
    double[] xb = new double[2];
    double[][] w = {x, x};
    assertEquals(26.0, adjoint.invoke(null, w, x, xb, 1.0));
    assertArrayEquals(new double[] {4, 6}, xb);
  }

  @Test
  void overlapThatCannotBeFollowedThrows() throws Exception {
    Method writes =
        derive(
            "static void f(double[] x, double[][] y, int n) { if (n > 0) { y[0][n] = x[n] * x[0]; f(x, y, n - 1); } }");
    double[] x = {2, 3};
    assertEquals(
        "an array that is written is passed twice",
        failureOf(writes, x, new double[2], new double[][] {x}, new double[1][2], 1));
    Method compares =
        derive(
            DOT
                + "static double f(double[] x, double[] y) { return x == y ? x[0] : dot(x, y, 2); }");
    assertEquals(
        "an array is passed twice, with two derivatives",
        failureOf(compares, x, new double[2], x, new double[2], 1.0));
  }

  @Test
  void chosenFieldsFollowTheParametersAndKeepTheirState() throws Exception {
    String members =
        """
        private static double rate = 2;
        public static double[] state = {3};
        private static int calls;
        public static int calls() { return calls; }
        static double f(double x) {
          calls++;
          state = new double[] {state[0] * rate * x};
          return rate *= x;
        }
        """;
    Options options = choosing("x,state,rate", "state,rate,return");
    Method adjoint = derive(members, options);
    assertEquals(
        "public static double f_b(double x, double[] xb, double[] rateb, double[] stateb, double fb)",
        derivative.signature());
    double[] xb = {0};
    double[] rateb = {100};
    double[] stateb = {1};
    assertEquals(10.0, adjoint.invoke(null, 5.0, xb, rateb, stateb, 1000.0));
    assertArrayEquals(
        new double[] {6 + 2200, 15 + 5500, 10}, new double[] {xb[0], rateb[0], stateb[0]});
    assertArrayEquals(new double[] {30}, (double[]) made.type("Model").getField("state").get(null));
    assertEquals(1, made.method("Model", "calls").invoke(null));

    double[] rated = {1};
    double[] stated = {100};
    assertEquals(
        5.0,
        derive(members, options.withMode(Mode.TANGENT))
            .invoke(null, 5.0, 0.0, rated, stated, new double[1]));
    assertArrayEquals(new double[] {5, 1015}, new double[] {rated[0], stated[0]});
  }

  @Test
  void anOutputsRowsMayBeAllocated() throws Exception {
    String members = "static void f(double x, double[][] y) { y[0] = new double[] {x * x, x}; }";
    Method adjoint = derive(members);
    double[] xb = {0};
    double[][] yb = {{1, 10}};
    adjoint.invoke(null, 3.0, xb, new double[1][], yb);
    assertEquals(16, xb[0]);
    assertEquals(
        "an output ends with another length than its seeds have",
        failureOf(adjoint, 3.0, xb, new double[1][], new double[][] {{1}}));
    double[][] yd = new double[1][];
    derive(members, Options.defaults().withMode(Mode.TANGENT))
        .invoke(null, 3.0, 1.0, new double[1][], yd);
    assertArrayEquals(new double[] {6, 1}, yd[0]);
  }

  @Test
  void passiveCodeRunsOnceAndAThrowIsAFailure() throws Exception {
    Method adjoint =
        derive(
            """
        public static final StringBuilder LOG = new StringBuilder();
        static double f(double x, int n) {
          if (n < 0) throw new ArithmeticException("negative");
          LOG.append(n + 1 + "=" + x + '\\'' + 0.5f + (n > 0));
          return n == 0 ? 1 : x * f(x, n - 1);
        }
        """);
    double[] xb = {0};
    assertEquals(3.0, adjoint.invoke(null, 3.0, xb, 1, 1.0));
    assertEquals(1, xb[0]);
    assertEquals(
        "2=3.0'0.5true1=3.0'0.5false", made.type("Model").getField("LOG").get(null).toString());
    assertEquals("negative", failureOf(adjoint, 3.0, xb, -1, 1.0));
  }

  @Test
  void anExemptStretchCountsAsConstant() throws Exception {
    Method adjoint =
        derive(
            DOT
                + """
        static double f(double[] x) {
          double sum = x[0];
          // $AD DO-NOT-DIFF
          double scale = dot(x, x, 2);
          sum += scale;
          // $AD END-DO-NOT-DIFF
          return sum + scale * dot(x, x, 1);
        }
        """);
    double[] xb = new double[2];
    assertEquals(2 + 13 + 52.0, adjoint.invoke(null, new double[] {2, 3}, xb, 1.0));
    assertArrayEquals(new double[] {53, 0}, xb);
  }

  @Test
  void aCallTreeThatOutgrowsInliningKeepsItsMethods() throws Exception {
    String tree =
        IntStream.range(0, 16)
            .mapToObj(
                level ->
                    "static double g%d(double x) { return 0.5 * (g%d(x) + g%2$d(x + 1)); }"
                        .formatted(level, level + 1))
            .collect(Collectors.joining("\n"));
    Method adjoint =
        derive(
            tree
                + "static double g16(double x) { return x * x; } static double f(double x) { return g0(x); }");
    double[] xb = {0};
    adjoint.invoke(null, 1.0, xb, 1.0);
    assertEquals(18, xb[0], 1e-9);
    assertTrue(
        derivative.explanation().contains("Calls are not inlined"), derivative.explanation());
  }

  @Test
  void aNestInARecursionRunsOnThreads() throws Exception {
    derive(
        """
        static void f(double[] x, double[] y, int n) {
          for (int i = 1; i < x.length - 1; i++) y[i] += x[i - 1] * x[i + 1];
          if (n > 0) f(y, x, n - 1);
        }
        """);
    String text = derivative.files(folder).getFirst().text();
    assertTrue(text.matches("(?s).*void f_line3_b\\(.*inParallel\\(parts.*"), text);
    assertFalse(text.contains("zerosLike"), text);
  }

  @Test
  void aNestOverRowsRunsOnThreads() throws Exception {
    derive(
        """
        static void f(double[][] a, double[][] b, int n) {
          for (int i = 0; i < a.length; i++) for (int j = 1; j < a[i].length; j++) b[i][j] += a[i][j - 1] * a[i][j];
          if (n > 0) f(b, a, n - 1);
        }
        """);
    String text = derivative.files(folder).getFirst().text();
    assertTrue(
        text.matches("(?s).*void f_line3_b\\([^)]*double\\[]\\[] ab.*inParallel\\(parts.*"), text);
  }

  @Test
  void aNestLooksAtNoRowThatTheProgramLeavesAlone() throws Exception {
    Method adjoint =
        derive(
            """
        static double f(double[] x, double[][] a, int n) {
          double sum = 0;
          for (int i = 0; i < x.length; i++) sum += a.length > 2 ? a[2][i] : x[i] * x[i];
          return n > 0 ? f(x, a, n - 1) : sum;
        }
        """);
    double[] xb = {0};
    assertEquals(
        9.0, adjoint.invoke(null, new double[] {3}, xb, new double[1][], new double[1][], 1, 1.0));
    assertEquals(6, xb[0]);
  }

  @Test
  void aRaggedTableTakesTheTape() throws Exception {
    Method adjoint =
        derive(
            """
        static double f(double[][] a, int n) {
          double sum = 0;
          for (double[] row : a) for (double one : row) sum += one * one;
          return n > 0 ? f(a, n - 1) : sum;
        }
        """);
    assertTrue(derivative.files(folder).getFirst().text().contains("run.isRectangular(a)"));
    double[][] ab = {{0}, {0, 0}};
    assertEquals(14.0, adjoint.invoke(null, new double[][] {{1}, {2, 3}}, ab, 1, 1.0));
    assertArrayEquals(new double[][] {{2}, {4, 6}}, ab);
  }

  /** The steps make 1.6 GB of arrays, and their tangents as much again. */
  @ParameterizedTest
  @CsvSource({
    "ADJOINT, 'double[] xb = {0}; Model_f_b.f_b(1, xb, 1); return xb[0];'",
    "TANGENT, 'return Model_f_d.f_d(1, 1, new double[1]);'"
  })
  void theArraysOfPastStepsAreFreed(Mode mode, String call) throws Exception {
    Options options = Options.defaults().withMode(mode);
    derive(
        """
        static double[] step(double[] u) {
          if (u.length == 0) return u;
          double[] next = new double[25_000];
          next[0] = u[0] * 1.0001;
          return next;
        }
        static double f(double x) {
          double[] u = {x};
          for (int t = 0; t < 8000; t++) u = step(u);
          return u[0];
        }
        """,
        mode == Mode.ADJOINT ? options.withCheckpoints(130) : options);
    Path main =
        Files.writeString(
            folder.resolve("Main.java"),
            "class Main { public static void main(String[] words) { System.out.print(slope()); } static double slope() { "
                + call
                + " } }");
    new Classes(folder, List.of(main));
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-cp",
                folder.toString(),
                "Main")
            .start();
    assertEquals(
        Math.pow(1.0001, 8000),
        Double.parseDouble(child.inputReader(StandardCharsets.UTF_8).readLine()),
        1e-9);
  }

  @Test
  void aNestKeepsIntegersThatWrapAround() throws Exception {
    Method adjoint =
        derive(
            """
        static double f(double[] x, int start, int n) {
          double sum = 0;
          for (int i = 0; i < x.length; i++) if (i + start > 0) sum += x[i] * x[i];
          return n > 0 ? f(x, start, n - 1) : sum;
        }
        """);
    double[] xb = new double[4];
    assertEquals(
        5.0, adjoint.invoke(null, new double[] {1, 2, 3, 4}, xb, Integer.MAX_VALUE - 1, 1, 1.0));
    assertArrayEquals(new double[] {2, 4, 0, 0}, xb);
  }

  @Test
  void aSparseJacobianWithoutRoomLeavesAllAsItWas() throws Exception {
    Method sparse =
        derive(
            """
            static int calls;
            static double power(int n, double v) { return n == 0 ? 1 : v * power(n - 1, v); }
            static double f(float[] x, double[] y) {
              for (int i = 0; i < y.length; i++) y[i] += x[(i + 1) % x.length] * power(2, x[i]);
              return ++calls * x[0];
            }
            """,
            choosing("x", "y,return").withMode(Mode.JACOBIAN).withSparse(true));
    float[] x = {1, 2, 3, 4};
    double[] y = {7, 0, 0, 0};
    int[] start = new int[6];
    int[] colour = new int[4];
    int[] colours = {0};
    assertEquals(
        0.0, sparse.invoke(null, x, y, 0, start, new int[0], new double[0], colour, colours));
    assertArrayEquals(new int[] {0, 2, 4, 6, 8, 9}, start);
    assertArrayEquals(new double[] {7, 0, 0, 0}, y);
    int[] column = new int[9];
    double[] value = new double[9];
    assertEquals(1.0, sparse.invoke(null, x, y, 9, start, column, value, colour, colours));
    assertArrayEquals(new int[] {0, 1, 1, 2, 2, 3, 0, 3, 0}, column);
    assertArrayEquals(new double[] {4, 1, 12, 4, 24, 9, 16, 8, 1}, value);
    assertArrayEquals(new int[] {0, 1, 0, 1}, colour);
    assertEquals(9, y[0]);
  }

  @Test
  void thePrimalComputesTheSame() throws Exception {
    Method primal =
        derive(
            DOT + "static double f(double[] x) { return dot(x, x, 2); }",
            Options.defaults().withMode(Mode.PRIMAL));
    assertEquals(13.0, primal.invoke(null, new double[] {2, 3}));
  }
}
