package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Mode;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Reread;
import org.polyad.tests.rig.Result;
import org.polyad.tests.rig.Workers;

/**
 * Vector modes, Hessians and Jacobians. The property polyad.kernels picks kernels to take through
 * all of them.
 */
class ModesTest {
  private static final double LARGEST = 1e30;
  private static final String WANTED = System.getProperty("polyad.kernels", "");

  @TestFactory
  Stream<DynamicTest> agreeWithExactDifferences() {
    return run(
        kernels()
            .flatMap(
                kernel -> (WANTED.isEmpty() ? usual(kernel) : Experiment.composed(kernel)).stream())
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> generatedCodeCanBeDifferentiatedAgain(@TempDir Path folder) {
    return run(
        kernels()
            .filter(kernel -> !WANTED.isEmpty() || kernel.words("modes").contains("again"))
            .filter(kernel -> kernel.line("globals").isEmpty())
            .map(kernel -> Reread.adjointOf(kernel, folder))
            .flatMap(
                kernel ->
                    Stream.of(Mode.TANGENT, Mode.ADJOINT).map(mode -> Experiment.of(kernel, mode)))
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> cudaAgreesWithExactDifferences(@TempDir Path folder) {
    List<Experiment> experiments =
        kernels()
            .filter(kernel -> !WANTED.isEmpty() || kernel.words("modes").contains("cuda"))
            .flatMap(kernel -> Experiment.composed(kernel).stream())
            .toList();
    CudaKit kit = CudaKit.write(folder.resolve("kit"), experiments, LARGEST);
    Map<String, String> verdicts =
        kit.check(CudaKit.hasGpu() ? Path.of("nvcc") : CudaKit.EMULATED_NVCC);
    return kit.entries().stream()
        .map(
            entry ->
                dynamicTest(
                    entry.experiment().toString(),
                    () -> {
                      entry.generation().succeeds();
                      assertEquals("agrees", verdicts.get(entry.function()));
                    }));
  }

  private static Stream<Kernel> kernels() {
    return Places.sources(Places.KERNELS).stream()
        .filter(file -> Places.ROOT.relativize(file).toString().matches(".*(" + WANTED + ").*"))
        .map(Kernel::read)
        .filter(kernel -> kernel.file().toString().endsWith(".c") && kernel.hasSizes());
  }

  private static Stream<DynamicTest> run(List<Experiment> experiments) {
    List<CompletableFuture<Result>> results = Workers.start(experiments, LARGEST);
    return IntStream.range(0, experiments.size())
        .mapToObj(
            at ->
                dynamicTest(
                    experiments.get(at).toString(),
                    () -> judge(experiments.get(at), results.get(at).join())));
  }

  private static List<Experiment> usual(Kernel kernel) {
    List<String> names = new ArrayList<>(kernel.words("modes"));
    if (kernel.file().getParent().endsWith("papers")
        || kernel.file().getParent().endsWith("speed")) {
      names.addAll(List.of("dv", "bv", "h"));
    }
    return Experiment.composed(kernel).stream()
        .filter(experiment -> names.contains(experiment.suffix()))
        .toList();
  }

  private static void judge(Experiment experiment, Result result) {
    assertEquals(Result.Kind.AGREES, result.kind(), experiment + "\n" + result);
    Kernel kernel = experiment.kernel();
    if (kernel.line("level").orElse("").equals("affine")) {
      assertFalse(result.code().contains("omp atomic"), experiment::toString);
      if (experiment.mode() == Mode.HESSIAN && kernel.words("expect").contains("parallel")) {
        assertTrue(result.code().contains("omp parallel"), experiment::toString);
      }
    }
  }
}
