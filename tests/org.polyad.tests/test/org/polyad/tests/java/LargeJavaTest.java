package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Target;

/** Derivatives that no single method or class could hold. */
class LargeJavaTest {
  private static final int LENGTH = 12;

  /** HotSpot interprets a method with more bytes than this. */
  private static final int HUGE_METHOD = 8000;

  @RegisterExtension static final SmallTiles TILES = new SmallTiles();
  @TempDir Path folder;

  private static String repeat(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining("\n"));
  }

  private static String reactions(int count) {
    return repeat(
        count,
        k ->
            """
            double q%1$d = 0.%2$d * Math.exp(-0.%1$d / t) * x[%3$d] * x[%4$d];
            y[%3$d] -= q%1$d; y[%4$d] -= q%1$d; y[%5$d] += q%1$d; y[%6$d] += q%1$d;"""
                .formatted(k, k + 7, k % 12, k * 5 % 11, k * 3 % 7, k * k % 12));
  }

  @Test
  void straightLineCodeIsCutIntoMethodsThatHotSpotCompiles() throws Exception {
    check("void f(double t, double[] x, double[] y) {\n" + reactions(400) + "}");
    assertTrue(longestMethod() < HUGE_METHOD);
  }

  @Test
  void soAreBothHalvesOfARecursiveMethod() throws Exception {
    String text =
        check(
            "void f(double t, double[] x, double[] y, int n) {\ndouble[] z = y;\n"
                + reactions(300)
                + "if (n > 6) f(t + z[0] * 1e-3, y, x, n - 1);\nz[1] *= q7; }");
    assertTrue(text.contains("f_rev") && text.contains("class Block"), text);
    assertTrue(longestMethod() < HUGE_METHOD);
  }

  @Test
  void aLoopKeepsItsScalarsAndItsTapesAcrossTheParts() throws Exception {
    String steps =
        repeat(
            120,
            k ->
                "a = Math.sin(a + b * x[%d]) * 0.5; b = Math.cos(b * 0.3 + a * t) + 1e-3 * %d;"
                    .formatted(k % 12, k));
    String text =
        check(
            """
            double f(double t, double[] x) {
              double a = t, b = x[0], left = 3.5;
              while (left > 0) { %s left -= 1 + 1e-3 * a; }
              t = a * b;
              return t + left;
            }"""
                .formatted(steps));
    assertTrue(text.contains("Tape") && text.contains("class Block"), text);
    assertTrue(longestMethod() < HUGE_METHOD);
  }

  @Test
  void eachIterationOfAParallelLoopHasItsOwnFields() throws Exception {
    String terms =
        repeat(
            150,
            k ->
                "double p%d = Math.sin(p%d + x[i] * t / %d); sum += p%d * p%d;"
                    .formatted(k + 1, k, k + 2, k + 1, k / 2));
    String text =
        check(
            """
            double f(double t, double[] x, double[] y) {
              double sum = 0;
              for (int i = 0; i < x.length; i++) { double p0 = x[i]; %s y[i] = p150; }
              return sum;
            }"""
                .formatted(terms));
    assertTrue(text.matches("(?s).*inParallel\\(parts[^}]*new Block.*"), text);
  }

  @Test
  void aLongExpressionIsCutAndItsUnchosenArmIsNotEvaluated() throws Exception {
    String terms = repeat(250, k -> "+ x[%d] * x[%d] / %d".formatted(k % 12, k * 5 % 11, k + 2));
    String text =
        check(
            "double f(double[] x) { return x.length > 99 ? x[99] * (%1$s) : (%1$s) * x[0]; }"
                .formatted(terms));
    assertTrue(text.contains("piece"), text);
  }

  @Test
  void constantsAreSpreadOverSeveralClasses() throws Exception {
    int terms = 34_000;
    String sums =
        repeat(
            terms / 20,
            k ->
                "s = s * 0.5 "
                    + repeat(20, j -> "+ %d.25 * x[%d]".formatted(20 * k + j, j))
                        .replace('\n', ' '));
    Path source =
        Files.writeString(
            folder.resolve("many.loop"),
            "kernel many(in real x[20]) -> real {\nreal s = 0\n" + sums + "\nreturn s\n}\n");
    Path file =
        Classes.derive(
            source, Options.defaults().withTarget(Target.JAVA).withMode(Mode.PRIMAL), folder);
    double[] x = new Random(1).doubles(20).toArray();
    double expected = 0;
    for (int term = 0; term < terms; term++) {
      expected = (term % 20 == 0 ? expected * 0.5 : expected) + (term + 0.25) * x[term % 20];
    }
    Method many = new Classes(folder, List.of(file)).method("many_p", "many_p");
    assertEquals(expected, (double) many.invoke(null, x), 1e-12 * expected);
  }

  /** Holds both derivatives of a method against it, and gives the text of the adjoint. */
  private String check(String method) throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Large.java"),
            "public final class Large { public static " + method + "}\n");
    Path adjoint = Classes.derive(source, Options.defaults(), folder);
    Path tangent = Classes.derive(source, Options.defaults().withMode(Mode.TANGENT), folder);
    Classes made = new Classes(folder, List.of(source, adjoint, tangent));
    new Agreement(
            made.method("Large", "f"),
            made.method("Large_f_b", "f_b"),
            made.method("Large_f_d", "f_d"))
        .check(LENGTH);
    return Files.readString(adjoint);
  }

  /** The offset of the last instruction of the derivatives' longest method. */
  private int longestMethod() throws IOException {
    List<String> words = new ArrayList<>(List.of("-c", "-p"));
    try (Stream<Path> files = Files.list(folder)) {
      files
          .map(Path::toString)
          .filter(name -> name.matches(".*Large_f_.*\\.class"))
          .forEach(words::add);
    }
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    assertEquals(
        0,
        ToolProvider.findFirst("javap").orElseThrow().run(out, out, words.toArray(String[]::new)));
    return Pattern.compile("(?m)^ +(\\d+): ")
        .matcher(listing.toString())
        .results()
        .mapToInt(offset -> Integer.parseInt(offset.group(1)))
        .max()
        .orElseThrow();
  }
}
