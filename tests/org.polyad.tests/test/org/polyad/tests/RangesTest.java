package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Options;
import org.polyad.tests.java.Classes;
import org.polyad.tests.rig.Callers;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Declared extents bind nobody, and overlap is never silently wrong. The cases are in ranges/. */
class RangesTest {
  private static final Path CASES = Places.TESTS.resolve("ranges");

  @TempDir Path folder;

  @Test
  void overlapFailsAndNeighboursDoNot() {
    derive(
        "overlap.c",
        "gather",
        "gather --mode tangent",
        "gather --mode primal",
        "gather --mode jacobian --wrt x --of y",
        "scatter",
        "strided",
        "block",
        "frames",
        "hop",
        "wrapped",
        "masked --wrt x --of y",
        "rows",
        "rows --mode tangent --vector",
        "triangle",
        "cube",
        "with_globals",
        "members",
        "drain --wrt from --of return",
        "points",
        "unneeded --wrt x --of return --gradient-only",
        "dot",
        "dot --vector",
        "dot --mode hessian",
        "edges",
        "trace",
        "product");
    run("overlap", "gcc", "-fsanitize=address");
    run("overlap", "clang", "-O2");
  }

  @Test
  void derivativesAreRightBeyondDeclaredExtents() {
    String ofX = " --wrt x --of return";
    derive(
        "extents.c",
        "ghosts",
        "ghosts --vector",
        "sweep",
        "work" + ofX,
        "work --mode tangent" + ofX,
        "halo" + ofX,
        "halo --mode hessian" + ofX,
        "binned" + ofX,
        "steps --checkpoints 2",
        "upwind --checkpoints 2",
        "spread --checkpoints 2",
        "guarded --checkpoints 2",
        "evens --checkpoints 2 --extent u=n",
        "spaced --checkpoints 2",
        "wander --checkpoints 2",
        "wander --checkpoints 3 --mode hessian",
        "bare --checkpoints 2",
        "settle --wrt b --of return",
        "relax --wrt b --of return",
        "chain --mode tangent",
        "chain --mode tangent --vector",
        "pick --mode jacobian --wrt x --of y",
        "pick --mode jacobian --sparse --wrt x --of y");
    run("extents", "gcc", "-fsanitize=address");
  }

  @Test
  void anExtentThatCannotBeMeasuredLeavesShadows() {
    List<Object> words =
        List.of(
            "diff",
            CASES.resolve("extents.c"),
            "--function=unknown",
            "--wrt=x",
            "--of=return",
            "--mode=hessian",
            "--vector",
            "-o",
            folder);
    Run.polyad(words).succeeds();
    assertTrue(Places.read(folder.resolve("unknown_hv.c")).contains("polyad_run"));
    Run.polyad(words, "--extent=w=n").succeeds();
    assertFalse(Places.read(folder.resolve("unknown_hv.c")).contains("polyad_run"));
  }

  @Test
  void cudaCopiesWhatIsUsed() {
    String cuda = " --target cuda";
    derive(
        "overlap.c",
        "gather" + cuda,
        "strided" + cuda,
        "dot" + cuda,
        "edges --extent x=1 --extent y=1" + cuda,
        "unneeded --wrt x --of return --gradient-only" + cuda,
        "with_field" + cuda);
    derive("extents.c", "ghosts" + cuda, "sweep" + cuda, "lookup --wrt table --of return" + cuda);
    String ofTable = " --wrt table --of return" + cuda;
    derive(
        "device.c",
        "binned_sum --extent table=n" + ofTable,
        "countdown --extent table=n --extent x=n" + ofTable,
        "lookup_in" + ofTable,
        "optional --wrt x --of return" + cuda,
        "sparse_ends" + cuda,
        "counted" + cuda,
        "permuted" + cuda,
        "clipped" + cuda,
        "amplified --wrt y --of y" + cuda);
    List<Path> originals =
        Stream.of("overlap.c", "extents.c", "device.c").map(CASES::resolve).toList();
    Run.program(folder, "gcc", "-c", "-w", originals).succeeds();
    Path nvcc = Places.ROOT.resolve("tests/cuda/emulation/nvcc");
    Map<String, String> runtime =
        Map.of("EMULATED_RUNTIME", folder.resolve("runtime.o").toString());
    List<Object> common = List.of(nvcc, "-I.", "-include", CASES.resolve("checks.h"));
    for (Path file : files(".cu")) {
      Run.program(folder, runtime, common, "-c", file, "-Wall", "-Wextra", "-Werror").succeeds();
    }
    Run.program(folder, runtime, common, "-c", CASES.resolve("device_main.c")).succeeds();
    Run.program(
            folder,
            runtime,
            nvcc,
            files(".o").stream().filter(file -> !file.endsWith("runtime.o")).toList(),
            "-o",
            "main")
        .succeeds();
    Run.program(folder, folder.resolve("main")).succeeds();
  }

  @Test
  void javaSumsIntoOneDerivative() throws Exception {
    Path source =
        Places.write(
            folder.resolve("Twice.java"),
            """
            public class Twice {
              public static double dot(double[] x, double[] y) {
                double sum = 0;
                for (int i = 0; i < x.length; i++) sum += x[i] * y[x.length - 1 - i];
                return sum;
              }

              public static double trace(double[][] a, double[][] b) {
                double sum = 0;
                for (int i = 0; i < a.length; i++)
                  for (int j = 0; j < a.length; j++) sum += a[i][j] * b[j][i];
                return sum;
              }
            }
            """);
    Path dotFile = Classes.derive(source, Options.defaults().withFunction("dot"), folder);
    Path traceFile = Classes.derive(source, Options.defaults().withFunction("trace"), folder);
    Classes classes = new Classes(folder, List.of(dotFile, traceFile));
    Method dot = classes.method(className(dotFile), "dot_b");
    double[] u = {1, 2, 3};
    double[] ub = new double[3];
    dot.invoke(null, u, ub, u, ub, 1.0);
    assertArrayEquals(new double[] {6, 4, 2}, ub);
    Method trace = classes.method(className(traceFile), "trace_b");
    double[][] a = {{1, 2}, {3, 4}};
    double[][] ab = new double[2][2];
    trace.invoke(null, a, ab, a, ab, 1.0);
    assertArrayEquals(new double[][] {{2, 6}, {4, 8}}, ab);
    Throwable thrown =
        assertThrows(InvocationTargetException.class, () -> trace.invoke(null, a, ab, ab, a, 1.0));
    assertEquals("an array that is written is passed twice", thrown.getCause().getMessage());
  }

  private static String className(Path file) {
    return file.getFileName().toString().replace(".java", "");
  }

  private void derive(String source, String... requests) {
    new Callers(CASES, folder).derive(source, requests);
  }

  private List<Path> files(String ending) {
    return new Callers(CASES, folder).files(ending);
  }

  private void run(String name, String compiler, String flag) {
    new Callers(CASES, folder).run(name, compiler, flag);
  }
}
