package org.polyad.tests;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Route;
import org.polyad.tests.rig.Run;

/** The cases in whole/ agree with finite differences as CUDA too, under emulation. */
class WholeCudaTest {
  private static final Path CASES = WholeProgramsTest.CASES;
  private static final List<String> STRICT = List.of("-Wall", "-Wextra", "-Werror");
  private static final boolean EVERY_MODE = Boolean.getBoolean("polyad.everyMode");

  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> programs() {
    return Stream.of(
            "calls",
            "heap",
            "statics",
            "scratch",
            "effects",
            "callers",
            "idioms",
            "jumps",
            "libraries",
            "old",
            "nests",
            "grids",
            "grids --checkpoints=3",
            "cleared",
            "only_c",
            "packed",
            "steps --checkpoints=3",
            "ruled --checkpoints=2")
        .filter(Pattern.compile(System.getProperty("polyad.kernels", "")).asPredicate())
        .map(request -> DynamicTest.dynamicTest(request, () -> check(request)));
  }

  private void check(String request) {
    String name = request.split(" ")[0];
    List<String> options = Stream.of(request.split(" ")).skip(1).toList();
    Path source = CASES.resolve(name + ".c");
    Path out = Places.TESTS.resolve("target/whole-cuda").resolve(name);
    if (Files.exists(out)) {
      Places.delete(out);
    }
    List<MatchResult> cases =
        WholeProgramsTest.CASE.matcher(Places.read(source)).results().toList();
    List<MatchResult> wide =
        cases.stream()
            .filter(
                one ->
                    "double".equals(one.group(2))
                        && !one.group(1).contains("pragma")
                        && (EVERY_MODE || one == cases.getFirst()))
            .toList();
    List<MatchResult> curved =
        wide.stream()
            .filter(one -> !"ruled".equals(name) && !one.group(1).contains("discarded"))
            .toList();
    List<MatchResult> sparse = curved.stream().filter(one -> one == cases.getFirst()).toList();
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
      if (sparse.contains(one)) {
        modes.put("_js", List.of("--mode=jacobian", "--sparse", "--extent=x=12"));
      }
      if (curved.contains(one)) {
        modes.put("_h", List.of("--mode=hessian"));
        modes.put("_hv", List.of("--mode=hessian", "--vector"));
      }
      modes.forEach(
          (suffix, words) -> {
            Route.NOT_INLINED
                .during(
                    () ->
                        Run.polyad(
                            "diff",
                            source,
                            "--function",
                            one.group(1),
                            "--target=cuda",
                            "-o",
                            out,
                            words))
                .succeeds();
            functions.add(one.group(1) + suffix);
          });
    }
    functions.forEach(
        function ->
            Places.write(out.resolve(function + ".h"), "#include \"" + function + "_cuda.h\"\n"));
    Places.write(
        out.resolve("cases.h"), WholeProgramsTest.table(name, cases, wide, sparse, curved));
    Places.write(
        out.resolve("batch.cu"),
        ("packed".equals(name) ? "#include \"packed.h\"\n" : "") + CudaKit.batch(out, functions));
    Map<String, String> environment =
        Map.of(
            "EMULATED_RUNTIME",
            folder.resolve("runtime.o").toString(),
            "OPENBLAS_NUM_THREADS",
            "1");
    List<Object> includes = List.of("-I.", "-I", CASES);
    // The macro sends every nest to the GPU, however small.
    Run.program(
            out,
            CudaKit.EMULATED_NVCC,
            includes,
            STRICT,
            "-DPOLYAD_MIN_PARALLEL_WORK=0",
            "-c",
            "batch.cu")
        .succeeds();
    Run.program(
            out,
            "gcc",
            includes,
            "-w",
            "-c",
            "-fopenmp",
            WholeProgramsTest.original(out, source),
            "-o",
            "original.o")
        .succeeds();
    Run.program(out, "gcc", includes, "-w", "-c", CASES.resolve("driver.c")).succeeds();
    Run.program(
            out,
            environment,
            CudaKit.EMULATED_NVCC,
            "batch.o",
            "original.o",
            "driver.o",
            "-fopenmp",
            WholeProgramsTest.LIBRARIES)
        .succeeds();
    Run.program(out, environment, "timeout", "300", "./a.out").succeeds();
  }
}
