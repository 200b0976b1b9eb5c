package org.polyad.tests.rig;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.polyad.Mode;

/** A way to compile generated code so that some kinds of fault show. */
enum Build {
  /**
   * Finds warnings, accesses outside arrays, unset memory and leaks. Checks by call compile
   * quickest.
   */
  MEMORY(
      "gcc -fopenmp -fsanitize=address --param asan-instrumentation-with-call-threshold=0 "
          + System.getProperty("polyad.optimise", "-O0")),
  /** Finds races, even those that happen to give the right answer. */
  RACES("clang -fopenmp -fsanitize=thread -O0"),
  /** Finds what goes wrong only in vector lanes, where clang takes each directive at its word. */
  LANES("clang -fopenmp -O3 -march=native -w"),
  /** Finds what goes wrong where the compiler may assume finite numbers and regroup them. */
  FAST("gcc -fopenmp -Ofast -w");

  /** Small kernels must still get threads, and several tiles with remainders. */
  static final List<String> STRICT =
      words(
          "-std=c99 -pedantic -Wall -Wextra -Werror -DPOLYAD_MIN_PARALLEL_WORK=0"
              + " -DPOLYAD_TILE_BLOCKS=1 -DPOLYAD_TILE_ROWS=2 -DPOLYAD_TILE_COLUMNS=3"
              + " -DPOLYAD_TILE_BANDS=2 -DPOLYAD_TILE_ELEMENTS=3 -DPOLYAD_TILE_PANEL=5 -DPOLYAD_STRIP_DIRECTIONS=2");

  static final Map<String, String> ENVIRONMENT =
      Map.of(
          "OMP_WAIT_POLICY", "passive",
          "ASAN_OPTIONS", "malloc_fill_byte=255:max_malloc_fill_size=1000000",
          "TSAN_OPTIONS", "ignore_noninstrumented_modules=1:halt_on_error=1:atexit_sleep_ms=0");

  /** The sanitizers of older compilers fail where Linux randomises addresses widely. */
  static final List<String> LAUNCHER =
      Run.program(Path.of("."), "setarch", "-R", "true").status() == 0
          ? List.of("setarch", "-R")
          : List.of();

  private final String command;

  Build(String command) {
    this.command = command;
  }

  /**
   * Whether this build may show something new. Optimising is slow, so it is kept for the plainest
   * requests: the adjoint gets both such builds, and each other derivative one of them.
   */
  boolean suits(Experiment experiment, String code) {
    return switch (this) {
      case MEMORY -> true;
      case RACES -> code.contains("omp parallel");
      case LANES, FAST ->
          experiment.usesIsl()
              && !experiment.gradientOnly()
              && experiment.mode() != Mode.PRIMAL
              && experiment.source().equals(experiment.kernel().file())
              && (experiment.suffix().equals("b")
                  || this == (takesLanes(experiment) ? LANES : FAST));
    };
  }

  /** The same in every run, and true of about half. */
  private static boolean takesLanes(Experiment experiment) {
    return (experiment.kernel().name() + experiment.suffix()).hashCode() % 2 == 0;
  }

  List<String> compiler() {
    return words(command);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
