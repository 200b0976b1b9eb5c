package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.polyad.Mode;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;
import org.polyad.tests.rig.Workers;

/** Takes the kernels through --target cuda. The property polyad.kernels picks some. */
class CudaTest {
  private static final double LARGEST = 1e30;
  private static final Pattern SPILLS =
      Pattern.compile("Function properties for (\\w+)\\n.*, ([1-9]\\d*) bytes spill stores");

  private static CudaKit kit;

  @BeforeAll
  static void writeKit() {
    String wanted = System.getProperty("polyad.kernels", "");
    List<Experiment> experiments =
        Places.sources(Places.KERNELS).stream()
            .filter(file -> Places.ROOT.relativize(file).toString().matches(".*(" + wanted + ").*"))
            .map(Kernel::read)
            .filter(kernel -> kernel.file().toString().endsWith(".c") && kernel.hasSizes())
            .flatMap(CudaTest::experiments)
            .distinct()
            .toList();
    kit = CudaKit.write(Places.TESTS.resolve("target/cuda-kit"), experiments, LARGEST);
  }

  private static Stream<Experiment> experiments(Kernel kernel) {
    Experiment adjoint = Experiment.of(kernel, Mode.ADJOINT);
    Experiment tangent = Experiment.of(kernel, Mode.TANGENT);
    List<Experiment> all = new ArrayList<>(List.of(adjoint, tangent));
    all.addAll(CudaKit.timed(kernel));
    Path twin = kernel.file().resolveSibling(kernel.name() + ".loop");
    if (Files.exists(twin)) {
      all.addAll(List.of(adjoint.from(twin), tangent.from(twin)));
    }
    return all.stream();
  }

  /** Run alone, this only writes the kit. */
  @TestFactory
  Stream<DynamicTest> generates() {
    return kit.entries().stream()
        .map(entry -> dynamicTest(entry.experiment().toString(), () -> assertStructure(entry)));
  }

  private static void assertStructure(CudaKit.Entry entry) {
    Kernel kernel = entry.experiment().kernel();

    entry.generation().succeeds();
    String code = kit.code(entry);
    if (kernel.line("level").orElse("").equals("affine")) {
      assertFalse(code.contains("atomicAdd"), () -> entry.function() + " has an atomic");
    }
    if (kernel.words("expect").contains("parallel") && entry.experiment().mode() == Mode.ADJOINT) {
      String sizes = String.join("|", kernel.settings("sizes").getFirst().keySet());
      String launches = code.substring(code.indexOf(entry.function() + "_launch("));
      assertTrue(
          Pattern.compile("polyad_(threads|teams)\\([^()]*\\b(" + sizes + ")\\b")
              .matcher(launches)
              .find(),
          () -> entry.function() + " has no grid that grows with the problem:\n" + launches);
    }
  }

  @TestFactory
  Stream<DynamicTest> agreesWithExactDifferencesUnderEmulation() {
    Stream<DynamicTest> checks = agreement(kit.check(CudaKit.EMULATED_NVCC));
    Run timer = Run.program(kit.folder(), "./timer", "small");
    return Stream.concat(
        checks,
        Stream.of(
            dynamicTest(
                "both entry points agree with plain C",
                () -> {
                  assumeTrue(
                      Files.exists(kit.folder().resolve("timings.c")),
                      "no kernel with a bench line was picked");
                  timer.succeeds();
                })));
  }

  @TestFactory
  Stream<DynamicTest> agreesWithExactDifferencesOnAGpu() {
    assumeTrue(CudaKit.hasGpu(), "this machine has no GPU");
    return agreement(kit.check(Path.of("nvcc")));
  }

  private static Stream<DynamicTest> agreement(Map<String, String> verdicts) {
    return kit.entries().stream()
        .filter(CudaKit.Entry::exists)
        .map(
            entry ->
                dynamicTest(
                    entry.experiment().toString(),
                    () ->
                        assertEquals("agrees", verdicts.get(entry.function()), entry.function())));
  }

  @Test
  void compilesWithoutWarningsOrSpills() {
    assumeTrue(CudaKit.hasNvcc(), "nvcc is not installed");
    List<CompletableFuture<Run>> runs =
        kit.batches().stream()
            .map(
                batch ->
                    Workers.start(
                        () ->
                            Run.program(
                                kit.folder(),
                                "nvcc",
                                "-c",
                                batch,
                                "-o",
                                "/dev/null",
                                "-gencode=arch=compute_80,code=[sm_80,sm_90]",
                                "-Xptxas=-v",
                                "-Werror=all-warnings",
                                "-Xcompiler=-Wall,-Wextra,-Werror")))
            .toList();
    List<String> timed =
        kit.entries().stream()
            .filter(entry -> entry.experiment().kernel().line("bench").isPresent())
            .map(CudaKit.Entry::function)
            .toList();
    for (CompletableFuture<Run> started : runs) {
      Run run = started.join();
      assertEquals(
          0,
          run.status(),
          () -> run.err().replaceAll("(?m)^(ptxas info|.*bytes stack frame).*\\n", ""));
      assertTrue(run.err().contains("0 bytes spill stores"), run::toString);
      assertEquals(
          List.of(),
          SPILLS
              .matcher(run.err())
              .results()
              .map(found -> found.group(1))
              .filter(kernel -> timed.stream().anyMatch(kernel::contains))
              .toList());
    }
  }
}
