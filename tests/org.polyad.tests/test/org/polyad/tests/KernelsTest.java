package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyad.Mode;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Result;
import org.polyad.tests.rig.Run;
import org.polyad.tests.rig.Workers;

/** Every file under kernels/ and examples/ is a test. The property polyad.kernels picks some. */
class KernelsTest {
  private static final double LARGEST = 1e30;

  @TestFactory
  Stream<DynamicTest> derivativesAgreeWithExactDifferences() {
    List<Experiment> experiments =
        kernels(Places.KERNELS).filter(Kernel::hasSizes).flatMap(KernelsTest::experiments).toList();
    List<CompletableFuture<Result>> results = Workers.start(experiments, LARGEST);
    return IntStream.range(0, experiments.size())
        .mapToObj(
            at ->
                dynamicTest(
                    experiments.get(at).toString(),
                    () -> {
                      Result result = results.get(at).join();
                      assertEquals(
                          Result.Kind.AGREES, result.kind(), experiments.get(at) + "\n" + result);
                      assertStructure(experiments.get(at), result.code());
                    }));
  }

  /** This tests polyad check, and the kernels whose parameters the rig cannot pass. */
  @TestFactory
  List<DynamicTest> checkPasses() {
    List<DynamicTest> tests = new ArrayList<>();
    for (Kernel kernel :
        Stream.concat(kernels(Places.KERNELS), kernels(Places.ROOT.resolve("examples"))).toList()) {
      for (Mode mode :
          kernel.hasSizes() ? List.of(Mode.ADJOINT) : List.of(Mode.ADJOINT, Mode.TANGENT)) {
        Experiment experiment = Experiment.of(kernel, mode);
        CompletableFuture<Run> run =
            Workers.start(
                () ->
                    Run.polyad(
                        "check", kernel.file(), experiment.options(), kernel.words("check")));
        tests.add(
            dynamicTest(
                "polyad check " + kernel.file().getFileName() + " --mode " + mode,
                () -> {
                  assertEquals(0, run.join().status(), kernel.file() + ": " + run.join());
                  if (!kernel.hasSizes() && kernel.line("expect").isPresent()) {
                    assertStructure(experiment, experiment.code());
                  }
                }));
      }
    }
    return tests;
  }

  private static Stream<Kernel> kernels(Path folder) {
    String wanted = System.getProperty("polyad.kernels", "");
    return Places.sources(folder).stream()
        .filter(file -> Places.ROOT.relativize(file).toString().matches(".*(" + wanted + ").*"))
        .filter(file -> !file.toString().endsWith(".loop") || !Files.exists(sibling(file, ".c")))
        // ExamplesTest runs the Java example, which is a project and no kernel.
        .filter(file -> !file.toString().endsWith(".java"))
        .map(Kernel::read)
        .filter(
            kernel ->
                !kernel.text().contains("\nint main(") || kernel.file().startsWith(Places.KERNELS));
  }

  private static Stream<Experiment> experiments(Kernel kernel) {
    Experiment adjoint = Experiment.of(kernel, Mode.ADJOINT);
    Experiment tangent = Experiment.of(kernel, Mode.TANGENT);
    List<Experiment> all =
        new ArrayList<>(
            List.of(
                adjoint,
                adjoint.onlyGradient(),
                adjoint.withoutIsl(),
                tangent,
                Experiment.of(kernel, Mode.PRIMAL)));
    for (Map<String, String> names : kernel.settings("select")) {
      all.add(adjoint.selecting(names));
      all.add(adjoint.selecting(names).onlyGradient());
      all.add(tangent.selecting(names));
    }
    Path twin = sibling(kernel.file(), ".loop");
    if (Files.exists(twin)) {
      all.addAll(List.of(adjoint.from(twin), tangent.from(twin)));
    }
    return all.stream();
  }

  private static void assertStructure(Experiment experiment, String code) {
    if (!experiment.usesIsl()) {
      return;
    }
    List<String> expected = new ArrayList<>(experiment.kernel().words("expect"));
    if (experiment.kernel().line("level").orElse("").equals("affine")) {
      expected.addAll(List.of("no-atomics", "no-tape"));
    }
    for (String property : expected) {
      String message = experiment + " should be " + property + ":\n" + code;
      switch (property) {
        case "parallel" ->
            assertTrue(experiment.mode() == Mode.PRIMAL || code.contains("omp parallel"), message);
        case "eliminated" ->
            assertTrue(experiment.mode() == Mode.PRIMAL || Result.eliminates(code), message);
        case "no-atomics" -> assertFalse(code.matches("(?s).*omp (atomic|critical).*"), message);
        case "no-tape" -> assertFalse(code.contains("polyad_tape"), message);
        // The test of overlap has lists of its own, where two arrays' ranges meet.
        case "no-storage" ->
            assertFalse(code.matches("(?s).*polyad_(zeros|dense|replicate|tape).*"), message);
        default -> throw new AssertionError("no test knows the expectation " + property);
      }
    }
  }

  private static Path sibling(Path file, String extension) {
    return file.resolveSibling(file.getFileName().toString().replaceFirst("\\.\\w+$", extension));
  }
}
