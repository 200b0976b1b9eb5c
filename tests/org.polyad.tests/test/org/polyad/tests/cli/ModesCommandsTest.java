package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Vector modes, Hessians and Jacobians as their callers see them. ModesTest has the numbers. */
class ModesCommandsTest extends InFolder {
  private static final String MANUAL =
      """
      double f(int n, double s, const double x[n], double y[n]) {
          for (int i = 0; i < n; i++) y[i] = s * x[i];
          return s * s;
      }
      """;

  @ParameterizedTest
  @CsvSource({
    "f_dv, --mode tangent --vector",
    "f_bv, --vector",
    "f_h, --mode hessian",
    "f_j, --mode jacobian",
    "f_js, --mode jacobian --sparse"
  })
  void theManualHasEachSignatureAndRefreshKeepsTheMode(String name, String options) {
    Path source = write("f.c", MANUAL);
    Run.polyad("diff", source, "--wrt", "s,x", "--of", "y,return", words(options)).succeeds();
    String prototype = read(name + ".h").replaceAll("(?s).*#else\\n(.*?;).*", "$1");
    assertContains(
        Places.read(Places.ROOT.resolve("docs/modes.md")).replaceAll("\\s+", " "),
        prototype.replaceAll("\\s+", " "));
    write("f.c", MANUAL.replace("s * s", "7.25 * s * s"));
    Run.polyad("refresh", folder).succeeds();
    assertContains(read(name + ".c"), "7.25", options);
    assertContains(
        Run.polyad("explain", source, words(options)).succeeds().out(), name + " is the");
  }

  @ParameterizedTest
  @CsvSource({
    "diff --sparse, 2, only to --mode jacobian",
    "diff --mode jacobian --vector, 2, --vector applies only",
    "diff --mode jacobian --sparse --checkpoints 3, 2, without --sparse",
    "diff --mode hessian --python, 2, --python does not go with --mode hessian",
    "check --vector, 1, check does not take --vector",
    "bench --mode jacobian, 1, bench does not take --mode jacobian"
  })
  void whatCannotWorkIsRefused(String command, int status, String message) {
    Run run = Run.polyad(words(command), write("square.c", SQUARE_C));
    assertContains(run.exits(status).err(), message);
    assertFiles("square.c");
  }

  @ParameterizedTest
  @CsvSource({
    "given_derivatives.c, --vector, cannot be called for many directions",
    "given_derivatives.c, --mode hessian, the second derivatives of",
    "row_tables.c, --mode jacobian, pass one contiguous array"
  })
  void aRefusalHasItsPlace(String kernel, String options, String message) {
    Path source = Places.KERNELS.resolve("c/" + kernel);
    Run run =
        Run.polyad(
            "diff", source, "--function", kernel.replace(".c", ""), words(options), "-o", folder);
    assertContains(run.exits(1).err(), kernel + ":", message);
  }

  @Test
  void aJacobianAsksForExtentsAndChecksThem() {
    Path source = write("f.c", "double f(int n, const double *x) { return x[0] * x[1]; }");
    assertContains(
        Run.polyad("diff", source, "--mode", "jacobian").exits(1).err(), "--extent x=COUNT");
    Run.polyad("diff", source, "--mode", "jacobian", "--extent", "x=n", "--of", "return")
        .succeeds();
    assertEquals(
        "3 2 0\nf_j: x is used outside its extent\n",
        output(
            "f_j",
            """
            double x[] = {2, 3, 5}, row[3];
            f_j(3, x, row);
            printf("%g %g %g\\n", row[0], row[1], row[2]);
            f_j(1, x, row);
            """));
  }

  @Test
  void theSparseJacobianOfAStencilTakesThreeDirectionsAndMatchesTheDenseOne() {
    Path source = Places.KERNELS.resolve("papers/three_point.loop");
    List<?> options = List.of("--mode", "jacobian", "--wrt", "u", "--of", "r", "-o", folder);
    Run.polyad("diff", source, options).succeeds();
    Run.polyad("diff", source, options, "--sparse").succeeds();
    assertEquals(
        "0: 1 0 0\n1: 1 0 0\n2: 3 3 0\n3: 3 6 0\n50: 3 147 0\n999: 3 2994 0\n",
        output(
            "three_point_j three_point_js",
            """
            static double c[1000], u[1000], r[1000], dense[1000 * 1000], value[3000];
            static int row_start[1001], column[3000], colour[1000], sizes[] = {0, 1, 2, 3, 50, 999};
            for (int i = 0; i < 1000; i++) c[i] = u[i] = i + 1;
            for (int *n = sizes; n < sizes + 6; n++) {
                int colours = 0, differences = 0;
                three_point_j(*n, c, u, r, dense);
                three_point_js(*n, c, u, r, 3000, row_start, column, value, colour, &colours);
                for (int row = 0; row <= *n; row++)
                    for (int at = row_start[row]; at < row_start[row + 1]; at++)
                        dense[row * (*n + 1) + column[at]] -= value[at];
                for (int at = 0; at < (*n + 1) * (*n + 1); at++) differences += dense[at] != 0;
                printf("%d: %d %d %d\\n", *n, colours, row_start[*n + 1], differences);
            }
            """));
  }

  @Test
  void aPatternHoldsBothSidesOfATestAndServesOtherValues() {
    Path source =
        write(
            "upwind.c",
            """
            void upwind(int n, const double u[n], double r[n]) {
                for (int i = 0; i < n; i++) {
                    if (u[i] > 0) r[i] = u[i] * (u[i] - u[i - 1]);
                    else r[i] = u[i] * (u[i + 1] - u[i]);
                }
            }
            """);
    Run.polyad("diff", source, words("--mode jacobian --sparse --wrt u --of r")).succeeds();
    assertFalse(read("upwind_js.h").contains("each call"));
    assertEquals(
        "7: -2 5 0\n7: 0 7 -2\n",
        output(
            "upwind_js",
            """
            double u[] = {-1, 2, 3}, r[3], value[9];
            int row_start[4], column[9], colour[3], colours = 0;
            for (int call = 0; call < 2; call++, u[1] = -2) {
                upwind_js(3, u, r, 9, row_start, column, value, colour, &colours);
                printf("%d: %g %g %g\\n", row_start[3], value[2] + 0, value[3], value[4] + 0);
            }
            """));
  }

  /** The branch makes the adjoint guard its products, and the guard sees a seed of exactly zero. */
  @Test
  void aHessianKeepsItsCurvatureAtAZeroResidualAndAZeroExponent() {
    Path source =
        write(
            "f.c",
            """
            #include <math.h>
            double f(double x, double p) {
                double residual = exp(x) - 1, discarded = sqrt(x);
                return x > 5 ? discarded : residual * residual + pow(x + 2, p);
            }
            """);
    Run.polyad("diff", source, "--mode", "hessian").succeeds();
    assertContains(read("f_h.c"), "polyad_scale(");
    assertEquals(
        "1 2 0.5\n",
        output(
            "f_h",
            """
            double xb = 0, xbd = 0, pb = 0, pbd = 0, value = f_h(0, 1, &xb, &xbd, 0, 0, &pb, &pbd, 1);
            printf("%g %g %g\\n", value, xbd, pbd);
            """));
  }

  @Test
  void soDoesTheTangentOfAnAdjointInPlainC() {
    Path source =
        write(
            "f.c",
            """
            double f(int n, const double *w, const double *x, const double *y) {
                double sum = 0;
                for (int i = 0; i < n; i++) sum += (w[0] * x[i] - y[i]) * (w[0] * x[i] - y[i]);
                return sum;
            }
            """);
    Run.polyad("diff", source, words("--wrt w --of return")).succeeds();
    assertContains(
        Run.polyad("diff", folder.resolve("f_b.c"), words("--mode tangent")).exits(1).err(),
        "generate it with --target c");
    Run.polyad("diff", source, words("--wrt w --of return --target c")).succeeds();
    Run.polyad("diff", folder.resolve("f_b.c"), words("--mode tangent --wrt w --of wb")).succeeds();
    assertEquals(
        "0 10\n",
        output(
            "f_b_d",
            """
            double w = 2, wd = 1, wb = 0, wbd = 0, x[] = {1, 2}, y[] = {2, 4};
            f_b_d(2, &w, &wd, &wb, &wbd, x, y, 1);
            printf("%g %g\\n", wb, wbd);
            """));
  }

  @Test
  void aGuardKeepsItsSlopeAtAZeroSeedWhenItIsDifferentiatedAgain() {
    Path source =
        write(
            "g.c",
            """
            double g(int n, const double *w, const double *x) {
                double sum = 0;
                for (int i = 0; i < n; i++) {
                    double t = w[0] * x[i] * w[1];
                    if (x[i] > 0) sum += (t - 2) * (t - 2);
                }
                return sum;
            }
            """);
    Run.polyad("diff", source, words("--wrt w --of return --target c")).succeeds();
    assertContains(read("g_b.c"), "polyad_scale(tb");
    Path edited = write("g_b.c", "/* A line of the user's. */\n" + read("g_b.c"));
    Run.polyad("diff", edited, words("--mode tangent --wrt w --of wb")).succeeds();
    assertEquals(
        "8 8\n",
        output(
            "g_b_d",
            """
            double w[] = {1, 1}, wd[] = {1, 0}, wb[2] = {0}, wbd[2] = {0}, x = 2;
            g_b_d(1, w, wd, wb, wbd, &x, 1);
            printf("%g %g\\n", wbd[0], wbd[1]);
            """));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          papers/three_point.c | --mode jacobian --wrt u --of r | Each column is one direction of a tangent
          papers/three_point.c | --mode jacobian --wrt c,u --of r | Each row is one direction of an adjoint
          speed/sparse_matvec.c | --mode jacobian --sparse | calls can share it
          cases/while_data_trip.c | --mode jacobian --sparse | each call finds it anew
          speed/gram.c | --mode jacobian --wrt data --of g | The sizes decide at run time
          speed/relax2d.c | --mode tangent --vector | Strips of directions go through the loop
          """)
  void explainSaysHowTheDirectionsRun(String file, String options, String remark) {
    Path source = Places.KERNELS.resolve(file);
    List<?> extents =
        Kernel.read(source).words("extent").stream().map(one -> List.of("--extent", one)).toList();
    assertContains(Run.polyad("explain", source, words(options), extents).succeeds().out(), remark);
  }

  @Test
  void theJacobianOfCrossCountryTakesTheChosenOrder() {
    Path source = Places.KERNELS.resolve("papers/cross_country.loop");
    Run.polyad("diff", source, "--mode", "jacobian", "-o", folder).succeeds();
    assertContains(read("cross_country_j.c"), "dc_dy = a * db_dy", "dresult_da = c + a * b");
    assertEquals(
        String.format(
            Locale.ROOT,
            "%.9f %.9f\n",
            4 * Math.E * Math.sin(2),
            Math.E * (Math.sin(2) + 2 * Math.cos(2))),
        output(
            "cross_country_j",
            "double row[2]; cross_country_j(0.5, 2, row); printf(\"%.9f %.9f\\n\", row[0], row[1]);"));
  }

  @Test
  void eachMemberOfAStructHasItsOwnDirections() {
    Path source =
        write(
            "f.c",
            """
            struct grid { int n; double gain; const double *x; };
            double f(const struct grid *g, double **a) { return g->gain * g->x[g->n - 1] * a[1][1]; }
            """);
    Run.polyad("diff", source, "--vector", "--of", "return").succeeds();
    assertContains(read("f_bv.h"), "with respect to g.gain");
    assertEquals(
        "15 30, 10 20, 6 12\n",
        output(
            "f_bv",
            """
            double x[] = {1, 3}, row[] = {0, 5}, *a[] = {0, row}, seeds[] = {1, 2};
            double gainb[2] = {0}, xb[4] = {0}, rowb[4] = {0}, *ab[] = {0, rowb};
            f_bv(&(struct grid){2, 2, x}, gainb, xb, a, ab, seeds, 2);
            printf("%g %g, %g %g, %g %g\\n", gainb[0], gainb[1], xb[2], xb[3], rowb[2], rowb[3]);
            """));
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  /** What some statements print, with the functions' failures. */
  private String output(String functions, String statements) {
    List<String> names = words(functions);
    write(
        "main.c",
        "#include <stdio.h>\n"
            + names.stream()
                .map(name -> "#include \"" + name + ".h\"\n")
                .collect(Collectors.joining())
            + "int main(void) {\n"
            + statements
            + "}\n");
    Run.program(
            folder,
            words("gcc -std=c99 -Wall -Werror -fopenmp -DPOLYAD_FAIL=puts -include stdio.h main.c"),
            names.stream().map(name -> name + ".c").toList(),
            "-lm")
        .succeeds();
    return Run.program(folder, "./a.out").succeeds().out();
  }
}
