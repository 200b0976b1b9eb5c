package org.polyad.tests.numbers;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Options;
import org.polyad.Target;
import org.polyad.tests.java.Classes;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Java's own rules for numbers, with what javac makes of the source as the reference. */
class JavaNumbersTest {
  /** Each picks an element of y, in a way that comes out otherwise in whole numbers. */
  private static final List<String> PICKS =
      List.of(
          "Math.floorMod(i * 40503, 100000)",
          "Math.floorMod(hash(i, 40503), 100000)",
          "i * 60000 / 60000 == i ? i : 0",
          "Math.abs(i * 30000 % 3) + 3",
          "i + seed > seed ? i : 1",
          "Math.floorMod(seed + i, 100000)",
          "Math.floorMod(walk += 50000, 100000)",
          "(int) Math.floorMod((long) (i * 50000), 100000L)",
          "Math.min(Math.max(i * 50000, 0), 99999)",
          "Math.floorMod(big + i * 3L, 99999)",
          "i % 4096 == 0 ? i * 1024 * 1024 : 2");

  /** The heads of loops that Java does not enter for most i, since their bounds wrap around. */
  private static final List<String> LOOPS =
      List.of(
          "int j = 0; j < w[i] + 1; j++",
          "int j = i; j <= i + w[i]; j += 3",
          "int j = 0; j < v[i]; j++",
          "int j = 3; j > v[i] - 1; j--",
          "int j = 1; j < w[1] * 2 + i * 2; j += 2",
          "long j = 0; j < w[i] + 2; j++");

  private static final List<String> FORMULAS =
      List.of(
          "Math.max(x, y)",
          "Math.min(x, y)",
          "1 / Math.max(x * 0, y * 0) + 2 / Math.min(x * 0, y * 0)",
          "Math.max((float) x, 1f)",
          "(int) x + y",
          "(long) x / 1024 + y",
          "(int) (float) x",
          "Math.round(x) + Math.round((float) y)",
          "Math.pow(x, y)",
          "((int) x << (int) y) + ((long) x >>> (int) y) % 1000 + ((int) x >> 33)",
          "(int) x + 1 > (int) x ? 1 : 0",
          "(int) x * 7 / 7 + Math.abs((int) y)",
          "(int) y == 0 ? 0 : (int) x / (int) y + Math.floorMod((int) x, (int) y)",
          "x % y + Math.signum(x) + Math.rint(y)");

  private static final List<Double> VALUES =
      List.of(Double.NaN, 1 / 0.0, -1e30, 3e9, 1.0, -1.0, -2.5, 0.0, 35.5);

  @TempDir Path folder;

  @Test
  void integersWrapAround() throws Exception {
    String cases =
        IntStream.range(0, PICKS.size())
            .mapToObj(
                at ->
                    """
                    if (k == %s) for (int i = 0; i < x.length; i++) {
                      int at = %s;
                      y[at] = 0.5 * y[at] + x[i];
                    }
                    """
                        .formatted(at, PICKS.get(at)))
            .collect(Collectors.joining());
    Path source =
        Places.write(
            folder.resolve("Model.java"),
            """
            public class Model {
              static int hash(int key, int factor) { return key * factor; }
              public static void f(int k, int seed, long big, double[] x, double[] y) {
                int walk = 0;
                %s
              }
            }
            """
                .formatted(cases));
    Classes classes =
        new Classes(folder, List.of(source, Classes.derive(source, Options.defaults(), folder)));
    int n = 100_000;
    int seed = Integer.MAX_VALUE - 500;
    long big = Long.MAX_VALUE - 500;
    double[] x = IntStream.range(0, n).mapToDouble(i -> i % 13 + 1).toArray();
    for (int k = 0; k < PICKS.size(); k++) {
      double[] wanted = new double[n];
      classes.method("Model", "f").invoke(null, k, seed, big, x, wanted);
      double[] y = new double[n];
      double[] xb = new double[n];
      classes.method("Model_f_b", "f_b").invoke(null, k, seed, big, x, xb, y, x.clone());
      assertArrayEquals(wanted, y, 1e-9, PICKS.get(k));
      // The method is linear, so the seeds times the outputs are the gradient times the inputs.
      assertEquals(dot(x, wanted), dot(xb, x), 1e-9 * dot(x, wanted), PICKS.get(k));
    }
  }

  @Test
  void boundsThatDependOnDataWrapAround() throws Exception {
    Path source =
        model(
            "double f(int k, int[] w, int[] v, double[] x)",
            "double s = 1; for (int i = 0; i < x.length; i++) {"
                + IntStream.range(0, LOOPS.size())
                    .mapToObj(at -> "if (k == %s) for (%s) s += x[i];".formatted(at, LOOPS.get(at)))
                    .collect(Collectors.joining("\n"))
                + "} return s;");
    Classes classes =
        new Classes(folder, List.of(source, Classes.derive(source, Options.defaults(), folder)));
    int[] w = {2, Integer.MAX_VALUE, Integer.MAX_VALUE};
    int[] v = {2, Integer.MIN_VALUE, Integer.MIN_VALUE};
    double[] x = {1, 10, 100};
    for (int k = 0; k < LOOPS.size(); k++) {
      double wanted = (double) classes.method("Model", "f").invoke(null, k, w, v, x);
      double[] xb = new double[3];
      Object value = classes.method("Model_f_b", "f_b").invoke(null, k, w, v, x, xb, 1.0);
      assertEquals(wanted, value, LOOPS.get(k));
      assertEquals(wanted, 1 + dot(x, xb), LOOPS.get(k));
    }
  }

  @Test
  void floatSlopesOfProductsAndTablesKeepTheirDigits() throws Exception {
    Method adjoint =
        adjoint(
            "void f(float[][] w, float[][] t, float[] x, float[] y)",
            """
            for (int i = 0; i < x.length; i++)
              for (int j = 0; j < w.length; j++)
                for (int k = 0; k < w[0].length; k++) y[i] += x[i] * w[j][k];
            for (int i = 0; i < x.length; i++) y[i] += t[(int) (x[i] * 15)][1] * x[i];
            int i = 0;
            for (float time = 0; time < x.length; time += (int) (x[i++] * 15))
              y[i] += t[(int) time % 1][1] * x[i];
            """);
    int n = 1_000_000;
    float[] x = new float[n];
    float[] yb = new float[n];
    Arrays.fill(x, 0.1f);
    Arrays.fill(yb, 1);
    float[][] wb = new float[2][2];
    float[][] tb = new float[2][2];
    adjoint.invoke(
        null, new float[2][2], wb, new float[2][2], tb, x, new float[n], new float[n], yb);
    assertArrayEquals(
        new float[] {1e5f, 1e5f, 1e5f}, new float[] {wb[1][0], tb[1][1], tb[0][1]}, 0.1f);
  }

  @Test
  void aCounterThatWrapsAroundThrows() throws Exception {
    Method adjoint =
        adjoint(
            "double f(int[] w, double x)",
            "double s = 0; for (int j = w[0]; j < w[1]; j += 1000) s += x; return s;");
    double[] xb = new double[1];
    adjoint.invoke(null, new int[] {0, 2500}, 1.0, xb, 1.0);
    assertEquals(3, xb[0]);
    int[] ends = {Integer.MAX_VALUE - 5, Integer.MAX_VALUE};
    assertThrows(InvocationTargetException.class, () -> adjoint.invoke(null, ends, 1.0, xb, 1.0));
  }

  @Test
  void loopsAtTheLimitsOfIntAreRightOrThrow() throws Exception {
    int most = Integer.MAX_VALUE;
    int least = Integer.MIN_VALUE;
    for (String loop :
        List.of(
            "for (int i = w[0]; i < w[1]; i++) s += x[i & 1];",
            "for (int i = w[0]; i < w[1]; i++) s = 0.5 * s + x[i - w[0]];",
            "for (int i = w[1]; i > w[0]; i--) s += x[i & 1];",
            "for (long i = w[1]; i > w[0]; i -= 3) s = 0.5 * s + x[(int) (i & 1)];",
            "for (int i = w[0]; i <= w[1]; i += 3) if (i > 0) s += x[i]; else s -= x[1];")) {
      Path source = model("double f(int[] w, double[] x)", "double s = 0; " + loop + " return s;");
      Classes classes =
          new Classes(folder, List.of(source, Classes.derive(source, Options.defaults(), folder)));
      double[] x = {1, 10};
      for (int[] w : new int[][] {{-1, 1}, {0, least}, {most - 1, -3}, {most, least}}) {
        double wanted = (double) classes.method("Model", "f").invoke(null, w, x);
        double[] xb = new double[2];
        try {
          assertEquals(wanted, classes.method("Model_f_b", "f_b").invoke(null, w, x, xb, 1.0));
          assertEquals(wanted, dot(x, xb), loop);
        } catch (InvocationTargetException refusal) {
          assertTrue(w[0] > 0 && refusal.getCause().getMessage().contains("overflows"), loop);
        }
      }
    }
  }

  @Test
  void threadsTakeTurnsAtAHugeStep() throws Exception {
    Method adjoint =
        adjoint(
            "double f(int n, int m, double x)",
            """
            double s = 0;
            for (int i = 0; i < n; i += 1 << 30) for (int j = 0; j < m; j++) s += x * (i + 1);
            return s;
            """);
    double[] xb = new double[1];
    assertEquals(3e6, adjoint.invoke(null, 1, 1_000_000, 3.0, xb, 1.0));
    assertEquals(1e6, xb[0]);
  }

  @Test
  void aRowThatIsNullIsNotTakenForAnArray() throws Exception {
    Method adjoint =
        adjoint(
            "double f(int[][] a, double x)",
            """
            double s = 0;
            int[] row = null;
            for (int i = 0; i < 2; i++) {
              if (row != null) s += x;
              row = a[i];
            }
            return s;
            """);
    double[] xb = new double[1];
    assertEquals(3.0, adjoint.invoke(null, new int[2][1], 3.0, xb, 1.0));
    assertThrows(
        InvocationTargetException.class, () -> adjoint.invoke(null, new int[2][], 3.0, xb, 1.0));
  }

  @Test
  void whatWouldDependOnAssertionsIsRefused() {
    for (String body :
        List.of(
            "assert (s += x[0]) > 0;",
            "assert x[0]++ > 0;",
            "assert clears(x);",
            "assert passes(x);",
            "assert counts(); s = count;")) {
      Path source = model("double f(double[] x, double[] y)", withSum(body));
      String error = Run.polyad("diff", source).exits(1).err();
      assertTrue(error.matches("(?s).*Model.java:\\d+.*-ea.*"), error);
    }
    String harmless = "assert isSorted(x) && java.util.Arrays.equals(x, y) && clears(x.clone());";
    Run.polyad("diff", model("double f(double[] x, double[] y)", withSum(harmless))).succeeds();
  }

  private static String withSum(String statement) {
    return "double s = 1; " + statement + " return s * x[0] * y[0];";
  }

  private Path model(String signature, String body) {
    return Places.write(
        folder.resolve("Model.java"),
        """
        public class Model {
          static boolean clears(double[] a) { java.util.Arrays.fill(a, 0); return true; }
          static int count;
          static boolean counts() { return ++count > 0; }
          static boolean passes(double[] a) { return clears(a); }
          static boolean isSorted(double[] a) {
            double[] copy = a.clone();
            java.util.Arrays.sort(copy);
            for (int i = 0; i < a.length; i++) copy[i] -= a[i];
            return java.util.Arrays.stream(copy).allMatch(d -> d == 0);
          }
          public static %s { %s }
        }
        """
            .formatted(signature, body));
  }

  private Method adjoint(String signature, String body) throws Exception {
    Path derived = Classes.derive(model(signature, body), Options.defaults(), folder);
    return new Classes(folder, List.of(derived)).method("Model_f_b", "f_b");
  }

  private static double dot(double[] left, double[] right) {
    return IntStream.range(0, left.length).mapToDouble(at -> left[at] * right[at]).sum();
  }

  @Test
  void sumsOfSizesStayParallelBehindATest() throws Exception {
    Path source =
        Places.write(
            folder.resolve("Model.java"),
            """
            public class Model {
              public static void f(int w, double[] x, double[] y) {
                for (int i = 0; i < x.length; i++)
                  for (int j = i; j <= Math.min(i + w, x.length - 1); j++) y[i] += x[j] * x[j];
              }
            }
            """);
    Path derived = Classes.derive(source, Options.defaults(), folder);
    assertTrue(Places.read(derived).replaceFirst("(?s).*Reverse", "").contains("inParallel(parts"));
    Method adjoint = new Classes(folder, List.of(derived)).method("Model_f_b", "f_b");
    double[] x = {1, 2, 3};
    double[] xb = new double[3];
    adjoint.invoke(null, 1, x, xb, new double[3], new double[] {1, 1, 1});
    assertArrayEquals(new double[] {2, 8, 12}, xb);
    Throwable failure =
        assertThrows(
            InvocationTargetException.class,
            () -> adjoint.invoke(null, Integer.MAX_VALUE, x, xb, new double[3], new double[3]));
    assertTrue(failure.getCause().getMessage().endsWith("overflows"), failure.getCause()::toString);
  }

  @Test
  void evalGivesWhatJavaDoes() throws Exception {
    String cases =
        IntStream.range(0, FORMULAS.size())
            .mapToObj(at -> "if (k == %s) return %s;\n".formatted(at, FORMULAS.get(at)))
            .collect(Collectors.joining());
    Path source =
        Places.write(
            folder.resolve("Model.java"),
            "public class Model { public static double f(int k, double x, double y) {\n"
                + cases
                + "return 0; } }");
    StringBuilder table = new StringBuilder("k,x,y\n");
    for (int k = 0; k < FORMULAS.size(); k++) {
      for (double x : VALUES) {
        for (double y : VALUES) {
          table.append(k + "," + x + "," + y + "\n");
        }
      }
    }
    Path data = Places.write(folder.resolve("data.csv"), table.toString());
    List<String> rows =
        Run.polyad("eval", source, "--table", data).succeeds().out().lines().toList();
    assertEquals(table.toString().lines().count(), rows.size());
    Method original = new Classes(folder, List.of(source)).method("Model", "f");
    for (String row : rows.subList(1, rows.size())) {
      List<Double> cells =
          Stream.of(row.replaceAll("(?i)inf(inity)?", "Infinity").split(","))
              .map(Double::valueOf)
              .toList();
      int k = cells.getFirst().intValue();
      double wanted = (double) original.invoke(null, k, cells.get(1), cells.get(2));
      double slack = Double.isFinite(wanted) ? 1e-14 * Math.abs(wanted) : 0;
      assertEquals(wanted + 0.0, cells.get(3) + 0.0, slack, FORMULAS.get(k) + " in " + row);
    }
  }

  @Test
  void aLoopKernelKeepsLibmsMaximumInJava() throws Exception {
    Path source =
        Places.write(
            folder.resolve("f.loop"), "kernel f(real x) -> real { return max(sqrt(x), 3 * x) }");
    Path derived = Classes.derive(source, Options.defaults().withTarget(Target.JAVA), folder);
    double[] xb = new double[1];
    Method adjoint = new Classes(folder, List.of(derived)).method("f_b", "f_b");
    assertEquals(-3.0, adjoint.invoke(null, -1.0, xb, 1.0));
    assertEquals(3.0, xb[0]);
  }
}
