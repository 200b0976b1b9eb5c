package org.polyad.tests.random;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Mode;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Result;
import org.polyad.tests.rig.Route;
import org.polyad.tests.rig.Workers;

/** Differentiates made-up programs. The properties that steer it are in docs/testing.md. */
class RandomProgramsTest {
  /** Beyond this, a program amplifies rounding too much to be compared. */
  static final double LARGEST = 1e3;

  private static final Path FAILURES = Places.TESTS.resolve("target/failures");
  private static final Pattern ATOMIC = Pattern.compile("omp (atomic|critical)");

  @TestFactory
  List<DynamicTest> derivativesAgreeWithExactDifferences(@TempDir Path folder) {
    return compare(RandomProgram::of, seeds("0-79,1000000-1000011"), folder);
  }

  @TestFactory
  List<DynamicTest> globalsServeAsVariables(@TempDir Path folder) {
    return compare(seed -> RandomProgram.of(seed).withGlobals(), seeds("80-95"), folder);
  }

  @TestFactory
  List<DynamicTest> openMpKeepsItsMeaning(@TempDir Path folder) {
    return compare(OpenMpPrograms::of, seeds("0-15"), folder);
  }

  @TestFactory
  List<DynamicTest> solversOfMixedScalesAgree(@TempDir Path folder) {
    return compare(SolverPrograms::of, seeds("0-7"), folder);
  }

  @TestFactory
  List<DynamicTest> callsAndAliasesAgree(@TempDir Path folder) {
    return compare(CallingProgram::of, seeds("0-9"), folder);
  }

  @TestFactory
  List<DynamicTest> withoutInlining(@TempDir Path folder) {
    return compare(RandomProgramsTest::ofAnyFamily, seeds("10-21"), Route.NOT_INLINED, folder);
  }

  @TestFactory
  List<DynamicTest> withoutResolvingPointers(@TempDir Path folder) {
    return compare(RandomProgramsTest::ofAnyFamily, seeds("22-33"), Route.NOT_RESOLVED, folder);
  }

  private static MadeUp ofAnyFamily(long seed) {
    return switch ((int) (seed % 6)) {
      case 0, 1 -> RandomProgram.of(seed);
      // Without inlining, a task must say which variables it shares.
      case 3 ->
          Optional.of(OpenMpPrograms.of(seed))
              .filter(one -> seed % 12 == 3 && !one.toString().contains("omp task"))
              .orElseGet(() -> RandomProgram.of(seed).withGlobals());
      default -> CallingProgram.of(seed);
    };
  }

  private static List<DynamicTest> compare(LongFunction<MadeUp> maker, long[] seeds, Path folder) {
    return compare(maker, seeds, Route.AS_CHOSEN, folder);
  }

  private static List<DynamicTest> compare(
      LongFunction<MadeUp> maker, long[] seeds, Route route, Path folder) {
    List<MadeUp> programs = new ArrayList<>();
    List<Experiment> experiments = new ArrayList<>();
    for (long seed : seeds) {
      MadeUp program = maker.apply(seed);
      for (Experiment experiment : experiments(seed, program.save(folder))) {
        programs.add(program);
        experiments.add(experiment);
      }
    }
    List<Result> results =
        route.during(
            () ->
                Workers.start(experiments, LARGEST).stream().map(CompletableFuture::join).toList());
    List<DynamicTest> tests = new ArrayList<>();
    for (int at = 0; at < experiments.size(); at++) {
      Shrinker.Failure found =
          new Shrinker.Failure(programs.get(at), experiments.get(at), results.get(at));
      tests.add(dynamicTest(found.experiment().toString(), () -> judge(found, route, folder)));
    }
    tests.add(
        dynamicTest(
            "few programs are too wild to compare",
            () -> {
              long wild = results.stream().filter(one -> one.kind() == Result.Kind.WILD).count();
              assertTrue(wild <= 1 + results.size() / 50, wild + " of " + results.size());
            }));
    return tests;
  }

  /** Such as "0-99,512". */
  static long[] seeds(String byDefault) {
    return Pattern.compile(",")
        .splitAsStream(System.getProperty("polyad.seeds", byDefault))
        .map(range -> range.split("-"))
        .flatMapToLong(
            ends ->
                LongStream.rangeClosed(
                    Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])))
        .toArray();
  }

  /** An adjoint of every program, and for half of them one thing more. */
  private static List<Experiment> experiments(long seed, Kernel kernel) {
    Dice dice = new Dice(-1 - seed);
    List<Experiment> all = new ArrayList<>();
    Experiment adjoint = perhapsSelecting(Experiment.of(kernel, Mode.ADJOINT), dice);
    all.add(dice.percent(30) ? adjoint.onlyGradient() : adjoint);
    if (dice.percent(50)) {
      Experiment tangent = perhapsSelecting(Experiment.of(kernel, Mode.TANGENT), dice);
      all.add(
          dice.pick(
              List.of(
                  tangent,
                  tangent,
                  Experiment.of(kernel, Mode.PRIMAL),
                  all.getFirst().withoutIsl())));
    }
    return all;
  }

  private static Experiment perhapsSelecting(Experiment experiment, Dice dice) {
    return dice.percent(50)
        ? experiment.selecting(experiment.kernel().setting("select"))
        : experiment;
  }

  private static void judge(Shrinker.Failure found, Route route, Path folder) {
    if (found.result().isFault()) {
      Shrinker.Failure shown =
          Boolean.getBoolean("polyad.shrink")
              ? route.during(() -> Shrinker.shrink(found, folder))
              : found;
      String report = shown.experiment() + " " + route + "\n" + shown.result() + "\n";
      Places.write(FAILURES.resolve(shown.program().name() + ".txt"), report);
      fail(shown.program().save(FAILURES).file() + "\n" + report + shown.program());
    }
    if (found.experiment().kernel().line("level").orElseThrow().equals("affine")) {
      assertTrue(!ATOMIC.matcher(found.result().code()).find(), "atomics in " + found.program());
    }
  }
}
