package org.polyad.tests.random;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.polyad.Mode;
import org.polyad.tests.rig.CudaKit;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Route;

/**
 * Runs the CUDA of made-up programs on the GPU, or without one under emulation. The property
 * polyad.seeds picks them.
 */
class RandomCudaTest {
  @TestFactory
  Stream<DynamicTest> derivativesAgreeWithExactDifferences() {
    return compare(RandomProgram::of, "0-39,1000000-1000002", Route.AS_CHOSEN, "random-cuda");
  }

  @TestFactory
  Stream<DynamicTest> wholeProgramsAgree() {
    return compare(
        seed -> seed % 3 == 2 ? RandomProgram.of(seed).withGlobals() : CallingProgram.of(seed),
        "0-11",
        Route.NOT_INLINED,
        "random-whole-cuda");
  }

  private static Stream<DynamicTest> compare(
      LongFunction<MadeUp> maker, String seeds, Route route, String name) {
    Path folder = Places.TESTS.resolve("target").resolve(name);
    List<Experiment> experiments =
        Arrays.stream(RandomProgramsTest.seeds(seeds))
            .mapToObj(
                seed ->
                    Experiment.of(
                        maker.apply(seed).save(folder),
                        seed % 4 == 3 ? Mode.TANGENT : Mode.ADJOINT))
            .toList();
    CudaKit kit =
        route.during(
            () -> CudaKit.write(folder.resolve("kit"), experiments, RandomProgramsTest.LARGEST));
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
