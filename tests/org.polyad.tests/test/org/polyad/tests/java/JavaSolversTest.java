package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.tests.rig.Places;

/** Solvers for x^3 + x = p in Java, started at their solutions. */
class JavaSolversTest {
  private static final String SOURCE =
      """
      public class Roots {
        public static void guarded(double[] p, double[] x) {
          // $AD FP-LOOP
          for (int k = 0; k < 50; k++) {
            for (int i = 0; i < x.length; i++) {
              double f = x[i] * x[i] * x[i] + x[i] - p[i];
              if (Math.abs(f) > 1e-14) x[i] -= f / (3 * x[i] * x[i] + 1);
            }
          }
        }

        public static void halving(double[] p, double[] x) {
          for (int i = 0; i < x.length; i++) {
            double lo = 0, hi = 5;
            // $AD FP-LOOP
            while (hi - lo > 1e-13) {
              double mid = (lo + hi) / 2;
              if (Math.signum(mid * mid * mid + mid - p[i]) == Math.signum(lo * lo * lo + lo - p[i])) lo = mid;
              else hi = mid;
            }
            x[i] = lo;
          }
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"guarded", "halving"})
  void haveTheDerivativesOfTheirSolutions(String name, @TempDir Path folder) throws Exception {
    Path source = Places.write(folder.resolve("Roots.java"), SOURCE);
    Options plain =
        Options.defaults().withFunction(name).withWrt(List.of("p")).withOf(List.of("x"));
    List<Path> files = new ArrayList<>(List.of(source));
    for (Options options :
        List.of(
            plain.withMode(Mode.TANGENT).withVector(true),
            plain.withMode(Mode.HESSIAN),
            plain.withMode(Mode.JACOBIAN).withSparse(true))) {
      files.add(Classes.derive(source, options, folder));
    }
    Classes made = new Classes(folder, files);
    double[] p = {2, 10};
    double[] tangents = new double[4];
    method(made, name + "_dv").invoke(null, p, new double[] {1, 0, 0, 1}, roots(), tangents, 2);
    assertArrayEquals(new double[] {1 / 4.0, 0, 0, 1 / 13.0}, tangents, 1e-11);

    double[] product = new double[2];
    method(made, name + "_h")
        .invoke(
            null,
            p,
            new double[] {1, 1},
            new double[2],
            product,
            roots(),
            new double[2],
            new double[] {1, 1},
            new double[2]);
    assertArrayEquals(new double[] {-6 / 64.0, -12 / 2197.0}, product, 1e-11);

    int[] columns = new int[2];
    double[] entries = new double[2];
    int[] starts = new int[3];
    int[] colour = new int[2];
    int[] colours = new int[1];
    for (int call = 0; call < 2; call++) {
      method(made, name + "_js")
          .invoke(null, p, roots(), 2, starts, columns, entries, colour, colours);
      assertArrayEquals(new int[] {0, 1}, columns);
      assertArrayEquals(new double[] {1 / 4.0, 1 / 13.0}, entries, 1e-11);
    }
  }

  private static double[] roots() {
    return new double[] {1, 2};
  }

  private static Method method(Classes made, String name) throws ClassNotFoundException {
    return made.method("Roots_" + name, name);
  }
}
