package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.Source;
import org.polyad.Target;
import org.polyad.tests.rig.Route;

/**
 * Runs the derivatives of each method in java/demo, with threads forced, against finite differences
 * of what javac makes of the original.
 */
class JavaKernelsTest {
  private static final Path ROOT = Path.of(System.getProperty("polyad.root"));
  private static final Path KERNELS = ROOT.resolve("tests/org.polyad.tests/java/demo/Kernels.java");
  private static final List<String> CLASSES =
      List.of("Kernels", "Papers", "Cases", "Buffers", "Programs");
  private static final int LENGTH = 12;

  @RegisterExtension static final SmallTiles TILES = new SmallTiles();
  @TempDir static Path folder;

  private static Classes originals;

  @BeforeAll
  static void compileTheOriginals() throws Exception {
    originals =
        new Classes(
            folder,
            Stream.concat(CLASSES.stream(), Stream.of("util/Vectors"))
                .map(name -> KERNELS.resolveSibling(name + ".java"))
                .toList());
  }

  static Stream<Arguments> methods() throws Exception {
    List<Method> methods = new ArrayList<>();
    for (String name : CLASSES) {
      methods.addAll(List.of(originals.type("demo." + name).getDeclaredMethods()));
    }
    return methods.stream()
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .filter(method -> method.getName().matches(System.getProperty("polyad.kernels", ".*")))
        .sorted(Comparator.comparing(Method::getName))
        .flatMap(
            method -> {
              String owner = method.getDeclaringClass().getSimpleName();
              return Stream.of(
                      Route.AS_CHOSEN,
                      "Programs".equals(owner) ? Route.NOT_RESOLVED : Route.NOT_INLINED)
                  .filter(
                      route ->
                          route == Route.AS_CHOSEN
                              || !"Papers".equals(owner) && !"fixedPoint".equals(method.getName()))
                  .map(route -> Arguments.of(owner, method.getName(), route));
            });
  }

  private static Classes derive(Path source, Options options, Mode... modes) throws Exception {
    return derive(source, options, Route.AS_CHOSEN, modes);
  }

  private static Classes derive(Path source, Options options, Route route, Mode... modes)
      throws Exception {
    List<Path> files = new ArrayList<>();
    for (Mode mode : modes) {
      files.add(Classes.derive(source, options.withMode(mode), folder, route));
    }
    return new Classes(folder, files);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void method(String owner, String name, Route route) throws Exception {
    Classes made =
        derive(
            KERNELS.resolveSibling(owner + ".java"),
            Options.defaults().withFunction(name),
            route,
            Mode.ADJOINT,
            Mode.TANGENT);
    String prefix = "demo." + owner + "_" + name;
    Method original = originals.method("demo." + owner, name);
    Method adjoint = made.method(prefix + "_b", name + "_b");
    Method tangent = made.method(prefix + "_d", name + "_d");
    check(original, adjoint, tangent, LENGTH);
    // These accept empty arrays, so nothing may look at a first row ahead of time.
    if (name.matches(
        "matmul.*|threePoint|pairEnergy|ragged.*|diffuse|periodic|threeDimensions|labelledJumps")) {
      check(original, adjoint, tangent, 0);
    }
  }

  /**
   * The C target checks their meaning, so the reference here is the original as printed in Java.
   */
  @ParameterizedTest
  @ValueSource(strings = {"blur", "heat", "kepler", "softmax_loss", "two_matvecs"})
  void loopKernel(String name) throws Exception {
    Classes made =
        derive(
            ROOT.resolve("examples/" + name + ".loop"),
            Options.defaults().withFunction(name).withTarget(Target.JAVA),
            Mode.ADJOINT,
            Mode.TANGENT,
            Mode.PRIMAL);
    check(
        made.method(name + "_p", name + "_p"),
        made.method(name + "_b", name + "_b"),
        made.method(name + "_d", name + "_d"),
        64);
  }

  @Test
  void checkpointsReverseATimeLoop() throws Exception {
    Method tangent =
        derive(KERNELS, Options.defaults().withFunction("diffuse"), Mode.TANGENT)
            .method("demo.Kernels_diffuse_d", "diffuse_d");
    Classes made =
        derive(
            KERNELS,
            Options.defaults().withFunction("diffuse").withCheckpoints(2).withName("lean"),
            Mode.ADJOINT);
    check(
        originals.method("demo.Kernels", "diffuse"),
        made.method("demo.Kernels_lean", "lean"),
        tangent,
        LENGTH);
  }

  @ParameterizedTest
  @ValueSource(strings = {"timeSteps", "pivoting", "jumps", "fields", "passive"})
  void checkpointsReverseTheLoopsOfAProgram(String name) throws Exception {
    Path source = KERNELS.resolveSibling("Programs.java");
    Options options = Options.defaults().withFunction(name);
    Classes made = derive(source, options.withCheckpoints(3).withName("lean"), Mode.ADJOINT);
    assertTrue(Files.readString(folder.resolve("Programs_lean.java")).contains("run.retape()"));
    Method adjoint = made.method("demo.Programs_lean", "lean");
    check(
        originals.method("demo.Programs", name),
        adjoint,
        derive(source, options, Mode.TANGENT).method("demo.Programs_" + name + "_d", name + "_d"),
        LENGTH);
  }

  @Test
  void aCommentAsksForCheckpoints() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Marked.java"),
            """
        class Marked { public static double f(double x) {
          /* $AD BINOMIAL-CKP 9 7 1 */
          while (x < 9) x *= x;
          return x;
        } }
        """);
    String text = Files.readString(Classes.derive(source, Options.defaults(), folder));
    assertTrue(text.contains("x_snapshot = new double[7]"), text);
  }

  @Test
  void argumentChecksAndSharedArraysThrow() throws Exception {
    Method loss =
        derive(
                KERNELS,
                Options.defaults()
                    .withFunction("logisticLoss")
                    .withWrt(List.of("w"))
                    .withOf(List.of("return")),
                Mode.ADJOINT)
            .method("demo.Kernels_logisticLoss_b", "logisticLoss_b");
    double[][] x = new double[1][2];
    assertEquals(
        "one weight \"per\" column",
        failureOf(loss, x, new boolean[1], new double[3], new double[3], 0.0, 1.0));
    assertEquals(
        "an array that is written is passed twice",
        failureOf(loss, x, new boolean[1], new double[2], x[0], 0.0, 1.0));
  }

  @Test
  void aStencilsAdjointGathersInParallel() throws Exception {
    Options options =
        Options.defaults()
            .withFunction("threePoint")
            .withWrt(List.of("u"))
            .withOf(List.of("r"))
            .withGradientOnly(true);
    String text =
        Polyad.create().derive(Source.read(KERNELS), options).files(folder).getFirst().text();
    assertTrue(
        text.contains("inParallel(parts")
            && text.contains("ub[j] +=")
            && !text.contains("zerosLike"),
        text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"matmul", "matmulByRows"})
  void theLengthsOfRowsLeaveAProductParallel(String name) throws Exception {
    Path file = Classes.derive(KERNELS, Options.defaults().withFunction(name), folder);
    String text = Files.readString(file);
    // Each part has its own rows of bb, so none needs a copy.
    assertTrue(
        text.matches("(?s).*for \\(int k = [^;]*part.*") && !text.contains("zerosLike"), text);
  }

  @Test
  void aWorkMatrixThatCannotBeMeasuredMustBeRectangular() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Work.java"),
            """
            class Work {
              static double f(double x, int[] at, double[][] work) {
                work[at[0]][at[(int) (x * x) - 8]] = x * x;
                return work[1][1];
              }
            }
            """);
    Options options = Options.defaults().withWrt(List.of("x")).withOf(List.of("return"));
    Method adjoint = derive(source, options, Mode.ADJOINT).method("Work_f_b", "f_b");
    double[] xb = {0};
    int[] at = {1, 1};
    assertEquals(9.0, adjoint.invoke(null, 3.0, xb, at, new double[2][2], 1.0));
    assertEquals(6, xb[0]);
    assertEquals(
        "the rows of work must have one length",
        failureOf(adjoint, 3.0, xb, at, new double[][] {{0}, {0, 0}}, 1.0));
  }

  /** In one method, this derivative would be too large for javac. */
  @Test
  void aLargeDerivativeIsCutIntoMethods() throws Exception {
    String nest =
        "for (int i = 2; i < 10; i++) y[i] = 0.1 * (%s);\n"
            .formatted(
                IntStream.range(0, 60)
                    .mapToObj(term -> "x[i - 2] * x[(i + %d) %% 12] / %d".formatted(term, term + 2))
                    .collect(Collectors.joining(" + ")));
    Path source =
        Files.writeString(
            folder.resolve("Large.java"),
            "class Large { public static void f(double[] x, double[] y) {\n"
                + (nest + nest.replace('y', 'z').replace('x', 'y').replace('z', 'x')).repeat(10)
                + "} }");
    Path tangent = Classes.derive(source, Options.defaults().withMode(Mode.TANGENT), folder);
    new Classes(folder, List.of(tangent));
    try (Stream<Path> files = Files.list(folder)) {
      assertTrue(
          files
                  .filter(file -> file.toString().matches(".*Large_f_d.*\\.class"))
                  .mapToLong(file -> file.toFile().length())
                  .sum()
              > 65_536);
    }
  }

  private static String failureOf(Method method, Object... arguments) {
    return assertThrows(InvocationTargetException.class, () -> method.invoke(null, arguments))
        .getCause()
        .getMessage();
  }

  private static void check(Method original, Method adjoint, Method tangent, int length)
      throws Exception {
    new Agreement(original, adjoint, tangent).check(length);
  }
}
