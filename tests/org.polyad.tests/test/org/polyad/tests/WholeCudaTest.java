package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Route;
import org.polyad.tests.rig.Run;

/** The cases in whole/ agree with finite differences as CUDA too, under emulation. */
class WholeCudaTest {
  private static final Path CASES = WholeProgramsTest.CASES;
  private static final List<Object> INCLUDES = List.of("-I.", "-I", CASES);
  private static final boolean EVERY_MODE = Boolean.getBoolean("polyad.everyMode");

  /** Between them, they hold each helper and all that the dialect for C++ spells otherwise. */
  private static final String FOR_NVCC = "only_c|packed|grids|statics|old";

  /** These cases go through all other modes, and the wide ones through those that have nests. */
  private static final String CURVED = "swapped_in_time|rows_of_any_length";

  private static final String WIDE =
      CURVED + "|growing|backwards_and_aliased|compressed_rows|locals_by_address|network";

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> programs() {
    return Stream.concat(WholeProgramsTest.REQUESTS.stream(), Stream.of("grids --checkpoints=3"))
        .filter(Pattern.compile(System.getProperty("polyad.kernels", "")).asPredicate())
        .map(request -> DynamicTest.dynamicTest(request, () -> check(request)));
  }

  @Test
  void eachFailureOfCudaIsReportedAndFreesTheDevice() {
    diff(CASES.resolve("grids.c"), "swapped_in_time", folder, List.of()).succeeds();
    Places.write(
        folder.resolve("fail.h"),
        "extern const char *complaint;\n#define POLYAD_FAIL(message) (complaint = (message))\n");
    emulated(folder, "-c", "swapped_in_time_b.cu", "-include", "fail.h", "-o", "gpu.o");
    emulated(folder, "-c", INCLUDES, CASES.resolve("failures_main.c"));
    emulated(folder, "gpu.o", "failures_main.o");
    Run.program(folder, "timeout", "300", "./a.out").succeeds();
  }

  @Test
  void onlyNestsWithParallelWorkLeaveTheHost() {
    Run run =
        diff(CASES.resolve("grids.c"), "left_on_the_host", folder, List.of("--mode=tangent"))
            .succeeds();
    assertEquals("", run.err());
    List<String> nests =
        Pattern.compile("void (\\w+)_line\\d+_d\\((polyad_run)?")
            .matcher(Places.read(folder.resolve("left_on_the_host_d.cu")))
            .results()
            .map(nest -> nest.group(1) + (nest.group(2) == null ? " on the host" : " on the GPU"))
            .sorted()
            .toList();
    assertEquals(List.of("left_on_the_host on the host", "total on the GPU"), nests);
    String explained =
        Route.NOT_INLINED
            .during(
                () ->
                    Run.polyad(
                        "explain",
                        CASES.resolve("grids.c"),
                        "--function=left_on_the_host",
                        "--target=cuda"))
            .succeeds()
            .out();
    assertTrue(explained.contains("each time: grids.c:7."), explained);
  }

  private static Run diff(Path source, String function, Path out, List<?> words) {
    return Route.NOT_INLINED.during(
        () ->
            Run.polyad("diff", source, "--function", function, "--target=cuda", "-o", out, words));
  }

  private void emulated(Path place, Object... words) {
    Run.program(
            place,
            Map.of("EMULATED_RUNTIME", folder.resolve("runtime.o").toString()),
            CudaKit.EMULATED_NVCC,
            List.of(words))
        .succeeds();
  }

  private void check(String request) {
    String name = request.split(" ")[0];
    List<String> options = Stream.of(request.split(" ")).skip(1).toList();
    Path source = CASES.resolve(name + ".c");
    Path out = folder.resolve(name + options.size());
    List<MatchResult> cases =
        WholeProgramsTest.CASE.matcher(Places.read(source)).results().toList();
    List<MatchResult> wide =
        cases.stream()
            .filter(
                one ->
                    "double".equals(one.group(2))
                        && !one.group(1).contains("pragma")
                        && (EVERY_MODE || one.group(1).matches(WIDE)))
            .toList();

    List<MatchResult> curved = wide.stream().filter(one -> one.group(1).matches(CURVED)).toList();
    List<String> functions = new ArrayList<>();
    for (MatchResult one : cases) {
      Map<String, List<?>> modes =
          new TreeMap<>(Map.of("_b", options, "_d", List.of("--mode=tangent")));
      if (wide.contains(one)) {
        modes.putAll(
            Map.of(
                "_bv",
                List.of(options, "--vector"),
                "_dv",
                List.of("--vector", "--mode=tangent"),
                "_j",
                List.of("--mode=jacobian", "--extent=x=12")));
      }
      if (curved.contains(one)) {
        modes.putAll(
            Map.of(
                "_h",
                List.of("--mode=hessian"),
                "_hv",
                List.of("--mode=hessian", "--vector"),
                "_js",
                List.of("--mode=jacobian", "--sparse", "--extent=x=12")));
      }
      modes.forEach(
          (suffix, words) -> {
            diff(source, one.group(1), out, words).succeeds();
            functions.add(one.group(1) + suffix);
          });
    }
    functions.forEach(
        function ->
            Places.write(out.resolve(function + ".h"), "#include \"" + function + "_cuda.h\"\n"));
    Places.write(
        out.resolve("cases.h"), WholeProgramsTest.table(name, cases, wide, curved, curved));
    Places.write(
        out.resolve("batch.cu"),
        ("packed".equals(name) ? "#include \"packed.h\"\n" : "") + CudaKit.batch(out, functions));
    emulated(out, INCLUDES, "-Wall", "-Wextra", "-Werror", "-c", "batch.cu");
    Run.program(
            out,
            "gcc",
            INCLUDES,
            "-w",
            "-c",
            "-fopenmp",
            WholeProgramsTest.original(out, source),
            "-o",
            "original.o")
        .succeeds();
    emulated(out, INCLUDES, "-w", "-c", CASES.resolve("driver.c"));
    emulated(out, "batch.o", "original.o", "driver.o", "-fopenmp", WholeProgramsTest.LIBRARIES);
    Run.program(out, Map.of("OPENBLAS_NUM_THREADS", "1"), "timeout", "300", "./a.out").succeeds();
    if ((EVERY_MODE || request.matches(FOR_NVCC)) && CudaKit.hasNvcc()) {
      Run.program(
              out,
              "nvcc",
              INCLUDES,
              "-c",
              "batch.cu",
              "-arch=sm_80",
              "-Werror=all-warnings",
              "-Xcompiler=-Wall,-Wextra,-Werror")
          .succeeds();
    }
  }
}
