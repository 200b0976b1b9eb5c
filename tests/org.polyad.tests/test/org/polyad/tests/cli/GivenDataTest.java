package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Options;
import org.polyad.Outcome;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.Table;
import org.polyad.Trial;
import org.polyad.tests.rig.Run;

/** Arrays from files, for check and bench. */
class GivenDataTest extends InFolder {
  /** It leaves no finite result unless it gets the matrix 1.5 2 3, 4 5 6.25. */
  private static final String MATRIX =
      """
      double f(int n, int m, const double a[n][m]) {
        double sum = 0;
        for (int i = 0; i < n; i++)
          for (int j = 0; j < m; j++)
            sum += a[i][j] * (1 + j + 10 * i);
        return sum / (sum > 199.7 && sum < 199.8);
      }
      """;

  private static final String FLAT =
      """
      double f(int m, int n, const double *a, const double *x) {
        double sum = 0;
        for (int i = 0; i < n; i++)
          for (int j = 0; j < m; j++)
            sum += a[i * m + j] * x[j] * x[j];
        return sum;
      }
      """;

  private static final String GATHER =
      """
      double f(int n, int edges, const int at[edges], const double x[n + 1], double scale) {
        double sum = 0;
        for (int e = 0; e < edges; e++)
          sum += scale * x[at[e]] * x[at[e]];
        return sum;
      }
      """;

  private Run check(String source, Object... words) {
    return Run.polyad(
        Stream.concat(Stream.of("check", write("f.c", source)), Stream.of(words)).toArray());
  }

  private String table(String parameter, String text) {
    return "--data="
        + parameter
        + "="
        + write(parameter + ".csv", text.replace("/", "\n").replace("~", "\t"));
  }

  /** Has NumPy itself save an expression. */
  private String saved(String parameter, String expression) {
    Run.program(
            folder,
            pythonWithScipy(),
            "-c",
            "from numpy import *; save('%s.npy', %s)".formatted(parameter, expression))
        .succeeds();
    return "--data=" + parameter + "=" + folder.resolve(parameter + ".npy");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5,2,3/4,5,6.25/",
        "\uFEFFStiffness, measured//left;middle;right/1,5;2;3/4;5;6,25/;;/",
        "# saved by NumPy 2/1.5e+00 2.0e+00  3.0e+00/ 4.0e+00 5.0e+00 6.25e+00",
        "1.5~2~3~\r/4~5~6.25~\r/",
        "\"1,5\",2,3/4,5,\"6,25\""
      })
  void aTableGivesAMatrixAndItsSizes(String text) {
    assertContains(
        check(MATRIX, table("a", text)).succeeds().out(),
        "With n=2 m=3 and the given data",
        "a.csv, which has 2 by 3 elements");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"A", "A.astype('>f4')", "asfortranarray(A)", "A.astype('f2').reshape(1, 2, 3)"})
  void soDoesNumpyInAnyOrderAndPrecision(String form) {
    String file = saved("a", form.replace("A", "array([[1.5, 2, 3], [4, 5, 6.25]])"));
    assertContains(check(MATRIX, file).succeeds().out(), "With n=2 m=3");
  }

  @Test
  void aVectorFillsAMatrixWhoseCountSettlesTheLastSize() {
    assertContains(
        check(MATRIX, table("a", "1.5/2/3/4/5/6.25"), "--size", "m=3").succeeds().out(),
        "With n=2 m=3");
  }

  @Test
  void theLoopsSettleTheSizesOfBarePointers() {
    assertContains(check(FLAT, saved("a", "ones((4, 11))")).succeeds().out(), "With m=11 n=4");
    assertContains(
        check(FLAT, saved("a", "ones(44)"), saved("x", "ones(2)")).succeeds().out(),
        "With m=2 n=22");
  }

  @Test
  void columnsGoByTheirNamesAndBenchKeepsTheirSizes() {
    Path file = write("mesh.csv", "label,at,x\nleft,2,0.5\nmiddle,0,-1.5\nright,2,2\n");
    Run run =
        Run.polyad(
            "bench",
            write("f.c", GATHER),
            "--data",
            "at=" + file,
            "--data",
            "x=" + file,
            table("scale", "2.5"));
    assertContains(run.succeeds().out(), "with n=2 edges=3", "at is from column at of ");
  }

  @Test
  void aGlobalTakesAFileInPlaceOfItsOwnValues() {
    String source = "double w[2] = {0, 0};\ndouble f(double x) { return x / w[0] + x / w[1]; }\n";
    assertContains(check(source, table("w", "2/4")).succeeds().out(), "w is from ");
  }

  @Test
  void theLengthsOfJavasArraysFollow() throws PolyadException {
    Path source =
        write(
            "Norm.java",
            """
            public class Norm {
              public static double f(double[][] a, int[] rows) {
                double sum = 0;
                for (int row : rows) for (double value : a[row]) sum += value * value;
                return sum;
              }
            }
            """);
    Polyad polyad = Polyad.create();
    Trial trial =
        Trial.defaults()
            .withData("a", Table.of(write("a.csv", "1,2,3\n4,5,6\n")))
            .withData("rows", Table.of(write("rows.csv", "1\n0\n1\n1\n")));
    Outcome outcome = polyad.check(polyad.derive(Source.read(source), Options.defaults()), trial);
    assertTrue(outcome.passed(), outcome::text);
    assertContains(outcome.text(), "a.length=2 a[0].length=3 rows.length=4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x     | 1.5/2.5x/3       | x.csv, row 2, column 1: '2.5x' is not a number
          x     | 1.5x/2.5/3       | x.csv, row 1, column 1: '1.5x' is not a number
          x     | 1.5,2.5/3.5      | x.csv, row 2: its width is 1, and that of row 1 is 2
          x     | 1.5,,2.5         | row 1, column 2: the cell is empty
          x     | x/1/nan          | x.csv, row 3, column x: NaN is not finite
          x     | 1,5/2,5          | '1,5' may be one number or several; say which with --decimal
          x     | 100 200/300 400  | '100 200' may be one number or several
          x     | 0,1/0.5,1.5      | row 1: it may number the columns
          x     | #VALUE!/2.5      | row 1, column 1: '#VALUE!' is not a number
          x     | k,x/a,1/Total,1  | row 3: it seems to hold totals
          x     | nothing here     | x.csv holds no numbers
          at    | 0/1.5            | row 2, column 1: '1.5' is not a whole number, as at must be
          at    | 0/3000000000     | is out of range for the type of at
          scale | 1/2              | has 2 elements, but scale is a scalar
          n     | 3                | --data names n, which is an integer scalar
          y     | 3                | --data names y, which is no parameter
          """)
  void aBadTableIsRefusedAtItsCell(String parameter, String text, String message) {
    assertOneLine(check(GATHER, table(parameter, text)), message);
  }

  @ParameterizedTest
  @CsvSource({"comma, n=1", "point, n=3"})
  void theDecimalMarkSettlesWhatACommaIs(String mark, String size) {
    assertContains(
        check(GATHER, table("x", "1,5/2,5"), table("at", "0"), "--decimal", mark).succeeds().out(),
        "With " + size);
  }

  @Test
  void aBadFileOfNumpysIsRefused() throws IOException {
    assertOneLine(check(MATRIX, saved("a", "ones((2, 3), complex)")), "neither real nor whole");
    assertOneLine(
        check(MATRIX, saved("a", "array([[1, 2], [inf, 4]], order='F')")),
        "element [1, 0]: Infinity is not finite");
    String option = saved("a", "ones((2, 3, 4))");
    assertOneLine(check(MATRIX, option), "2 by 3 by 4 elements, but a has 2 dimensions");
    Path file = folder.resolve("a.npy");
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 8));
    assertOneLine(check(MATRIX, option), "has 184 bytes of data, and its shape needs 192");
    for (int length : List.of(40, 6)) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertOneLine(check(MATRIX, option), "ends within its header");
    }
    Files.delete(file);
    assertOneLine(check(MATRIX, option), "cannot read", "no such file");
  }

  @Test
  void filesMustAgreeWithTheOtherOptionsAndWithTheFunction() {
    String three = table("x", "1/2/3");
    assertOneLine(
        check(GATHER, three, "--size", "n=5"),
        "x.csv has 3 elements, but x needs n + 1 = 6 in place of 3");
    assertOneLine(check(GATHER, three, "--fill", "x=k"), "both --fill and --data name x");
    assertOneLine(check(GATHER, three, table("at", "0/4")), "touches element 4 of x, which has 3");
  }
}
