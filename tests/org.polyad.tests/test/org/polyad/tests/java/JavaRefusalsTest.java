package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyad.Derivative;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Problem;
import org.polyad.Source;
import org.polyad.Target;

/** What Polyad cannot follow gets an error on its line, and matters only where it is reached. */
class JavaRefusalsTest {
  private static final String MODEL =
      """
      import org.missing.Library;
      public class Model {
        @Library.Marked public static double loss(double[] x, double[][] a, int n) {
          BODY;
          return x[0];
        }
        static double rate = 2;
        static final double[] OPEN = {1};
        private static final double[] CHANGED = {1};
        static void tune(Library library) { rate = library.rate(); CHANGED[0] = 3; }
        static double again(double v) { return v > 1 ? again(v / 2) : v; }
        static double[] either(double[] p, double[] q) { if (p[0] > 0) { return p; } return q; }
        double field;
        static class Late { static double k = (rate = 3); static double times(double v) { return v * k; } }
        static class Twice { static double k = 2 * rate; }
      }
      """;

  @TempDir Path folder;

  private Derivative derive(String body, Options options) throws PolyadException {
    return Polyad.create()
        .derive(Source.of(folder.resolve("Model.java"), MODEL.replace("BODY", body)), options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x[0] = Math.ulp(x[0])                           | 4  | cannot see what ulp does
      x[0] = java.util.Arrays.stream(x).sum()         | 4  | cannot see what sum does
      Double boxed = x[0]                             | 4  | of type Double
      Runnable r = () -> x[0]++                       | 4  | of type Runnable
      try { x[0] = x[n]; } finally { }                | 4  | this kind of statement
      x[0] = Double.parseDouble("" + x[1])            | 4  | of type String
      x[0] = Double.longBitsToDouble(Double.doubleToLongBits(x[1])) | 4 | doubleToLongBits
      java.util.Arrays.sort(x)                        | 4  | sort
      x[0] = new java.util.Random().nextDouble(x[1])  | 4  | nextDouble
      java.nio.DoubleBuffer.wrap(x).put(0, x[1])      | 4  | cannot see what put does
      x[0] = new Model().field                        | 4  | does not follow objects
      /* $AD DO-NOT-DIFF */ x[0] += again(x[1]); /* $AD END-DO-NOT-DIFF */ | 4 | reads its old value ahead of a call
      /* $AD FP-LOOP */ while (x[0] > 1) { x[0] = again(x[1]); } | 11 | calls itself
      rate = x[1]; x[0] = Late.times(x[0]) * rate     | 14 | the initialiser of Late
          rate = x[1]; x[0] *= Twice.k                    | 15 | the initialiser of Twice
          x[0] = y                                        | 4  | y cannot be resolved
      x[0] = = 1                                      | 4  | Syntax error
      """)
  void refuses(String body, int line, String cause) {
    assertRefused(body, Options.defaults(), line, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      x[0] *= rate                                    | 4  | the field rate is not a constant
      rate = x[0]                                     | 4  | changes to a field
      x[0] *= OPEN[0]                                 | 4  | the field OPEN is not a constant
      x[0] *= CHANGED[0]                              | 4  | the field CHANGED is not a constant
      x[0] = again(x[0])                              | 11 | calls itself
      x[0] = Math.random()                            | 4  | cannot see what random does
      System.out.println(x[0])                        | 4  | cannot see what println does
      double[] t = x; x = a[0]; a[0] = t              | 4  | must know which array
      a[0] = a[1]                                     | 4  | must know which array
      x[0] = (x = a[0])[1]                            | 4  | must know which array
      x[0] = x == a[n] ? 1 : 2                        | 4  | cannot compare arrays that may be rows
      while (n-- > 0) { x = new double[n + 1]; }      | 4  | its length must be known before
      if (x == null) { x = a[0]; }                    | 4  | an array cannot be used in this way
      double[][] t = a.clone()                        | 4  | share their rows
      double[][] t = new double[n][]                  | 4  | must all have one length
      either(x, a[0])[0] = 1                          | 4  | must return its array in one place
      if (x == null) { return 0; }                    | 4  | an array cannot be used in this way
      """)
  void aSolverNeedsAKernel(String body, int line, String cause) throws Exception {
    assertTrue(derive(body, Options.defaults()).explanation().contains("Calls are not inlined"));
    assertRefused(
        "/* $AD FP-LOOP */ while (x[1] > 9) { x[1] = Math.sqrt(x[1]); } " + body,
        Options.defaults(),
        line,
        cause);
  }

  private void assertRefused(String body, Options options, int line, String cause) {
    Problem problem =
        assertThrows(PolyadException.class, () -> derive(body, options)).problems().getFirst();
    assertTrue(problem.message().contains(cause), problem.message());
    assertEquals(line, problem.location().orElseThrow().line());
  }

  @Test
  void oneRunReportsEachObstacleOnce() {
    String body =
        "Runnable r = null;\n r.run();\n x[0] = again(x[1]);\n x[1] = Math.ulp(x[0]);\n try { x[0]++; } finally { }";
    assertEquals(
        List.of(4, 7, 8),
        assertThrows(PolyadException.class, () -> derive(body, Options.defaults()))
            .problems()
            .stream()
            .map(problem -> problem.location().orElseThrow().line())
            .sorted()
            .toList());
  }

  @Test
  void theOnlyPublicMethodNeedsNoOptions() throws Exception {
    Derivative adjoint = derive("x[0] *= x[n]", Options.defaults());
    assertEquals(folder.resolve("Model_loss_b.java"), adjoint.files(folder).getFirst().path());
    assertEquals(
        "public static double loss_b(double[] x, double[] xb, double[][] a, double[][] ab, int n, double lossb)",
        adjoint.signature());
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENMP", "C", "CUDA"})
  void javaBecomesOnlyJava(Target target) {
    PolyadException refusal =
        assertThrows(
            PolyadException.class, () -> derive("", Options.defaults().withTarget(target)));
    assertEquals(
        "--target " + target + " does not go with a source in Java; leave it out",
        refusal.problems().getFirst().message());
  }
}
