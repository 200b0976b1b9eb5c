package org.polyad.tests.random;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Mode;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Reread;
import org.polyad.tests.rig.Result;
import org.polyad.tests.rig.Workers;

/**
 * Sends each made-up program through a vector mode, the Hessian or a Jacobian, or else
 * differentiates its adjoint as C.
 */
class RandomModesTest {
  @TestFactory
  Stream<DynamicTest> agreeWithExactDifferences(@TempDir Path folder) {
    return compare(
        Arrays.stream(RandomProgramsTest.seeds("0-11,1000002,1000005"))
            .mapToObj(seed -> experiment(seed, RandomProgram.of(seed).save(folder), folder))
            .toList());
  }

  @TestFactory
  Stream<DynamicTest> solversOfMixedScalesAgree(@TempDir Path folder) {
    return compare(
        Arrays.stream(RandomProgramsTest.seeds("0-5"))
            .mapToObj(
                seed -> {
                  List<Experiment> all = Experiment.composed(SolverPrograms.of(seed).save(folder));
                  return all.get((int) (seed % all.size()));
                })
            .toList());
  }

  private static Stream<DynamicTest> compare(List<Experiment> experiments) {
    List<CompletableFuture<Result>> results =
        Workers.start(experiments, RandomProgramsTest.LARGEST);
    return IntStream.range(0, experiments.size())
        .mapToObj(
            at ->
                dynamicTest(
                    experiments.get(at).toString(),
                    () -> {
                      Experiment experiment = experiments.get(at);
                      Result result = results.get(at).join();
                      assertFalse(
                          result.isFault(),
                          () -> experiment + "\n" + result + "\n" + experiment.kernel().text());
                    }));
  }

  /** An affine program and the irregular one after it take the same mode. */
  private static Experiment experiment(long seed, Kernel kernel, Path folder) {
    List<Experiment> all = Experiment.composed(kernel);
    int turn = (int) (seed / 2 % (all.size() + 2));
    if (turn >= all.size()) {
      return Experiment.of(
          Reread.adjointOf(kernel, folder), turn == all.size() ? Mode.TANGENT : Mode.ADJOINT);
    }
    Experiment experiment = all.get(turn);
    return new Dice(-1 - seed).percent(50)
        ? experiment.selecting(kernel.setting("select"))
        : experiment;
  }
}
