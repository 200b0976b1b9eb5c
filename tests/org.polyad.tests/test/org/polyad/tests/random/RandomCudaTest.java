package org.polyad.tests.random;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyad.Mode;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Places;

/**
 * Runs the CUDA of made-up programs on the GPU, or without one under emulation. The property
 * polyad.seeds picks them.
 */
class RandomCudaTest {
  @TestFactory
  Stream<DynamicTest> derivativesAgreeWithExactDifferences() {
    Path folder = Places.TESTS.resolve("target/random-cuda");
    List<Experiment> experiments =
        Arrays.stream(RandomProgramsTest.seeds("0-39,1000000-1000002"))
            .mapToObj(
                seed ->
                    Experiment.of(
                        RandomProgram.of(seed).save(folder),
                        seed % 4 == 3 ? Mode.TANGENT : Mode.ADJOINT))
            .toList();
    CudaKit kit = CudaKit.write(folder.resolve("kit"), experiments, RandomProgramsTest.LARGEST);
    Map<String, String> verdicts =
        kit.check(CudaKit.hasGpu() ? Path.of("nvcc") : CudaKit.EMULATED_NVCC);
    return kit.entries().stream()
        .map(
            entry ->
                dynamicTest(
                    entry.experiment().toString(),
                    () -> {
                      entry.generation().succeeds();
                      String verdict = verdicts.get(entry.function());
                      assertTrue(
                          List.of("agrees", "wild").contains(verdict),
                          () -> entry.function() + " in " + kit.folder() + ": " + verdict);
                    }));
  }
}
