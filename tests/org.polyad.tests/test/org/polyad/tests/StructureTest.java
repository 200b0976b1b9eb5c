package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyad.Mode;
import org.polyad.tests.rig.Experiment;
import org.polyad.tests.rig.Kernel;
import org.polyad.tests.rig.Places;

/** The shape of generated code, where a line in a kernel's comment cannot describe it. */
class StructureTest {
  private static final Pattern PARALLEL_BODY =
      Pattern.compile(
          "(?ms)omp parallel for.*?^( +)for \\([^\\n]*\\)( \\{\\n.*?^\\1\\}|\\n[^;]*;)");

  @ParameterizedTest
  @ValueSource(strings = {"three_point.c", "three_point.loop"})
  void theAdjointOfAStencilIsAGatherWithItsBoundariesOutside(String name) {
    String code =
        Experiment.of(Kernel.read(Places.KERNELS.resolve("papers").resolve(name)), Mode.ADJOINT)
            .selecting(Map.of("wrt", "u", "of", "r"))
            .onlyGradient()
            .code();
    List<String> bodies = PARALLEL_BODY.matcher(code).results().map(loop -> loop.group(2)).toList();
    assertEquals(1, bodies.size(), code);
    assertTrue(bodies.getFirst().matches("[\\s{]*ub\\[\\w+] \\+= [^;?]*;[\\s}]*"), code);
    assertEquals(3, bodies.getFirst().split("rb\\[", -1).length - 1, code);
    assertTrue(code.replace(bodies.getFirst(), "").matches("(?s).*ub\\[[^]]*] [+-]= .*"), code);
    assertFalse(code.contains("alloc("), code);
  }

  private static String adjointOf(String kernel) {
    return Experiment.of(Kernel.read(Places.KERNELS.resolve(kernel)), Mode.ADJOINT).code();
  }

  @Test
  void repeatedCastsHaveNames() {
    String rows = adjointOf("solvers/flat_grid_copy.c");
    assertTrue(
        rows.contains("const long i_row = (long)i * n;") && rows.contains("u[i_row - n + j]"),
        rows);
    String sizes = adjointOf("c/size_t_sizes.c");
    assertTrue(sizes.contains("j < signed_columns"), sizes);
  }

  @Test
  void longPathsHaveNamesUnlessTheirStructMayBeMissing() {
    String code = adjointOf("c/nested_members.c");
    assertTrue(
        code.contains("first_output[i] = gain * sin(first_weights[i] * x[i]) * m->limits->floor;"),
        code);
  }

  @Test
  void compressedRowsRunOnThreadsOnceTheirStartsAreSeenToRise() {
    String code =
        Experiment.of(
                Kernel.read(Places.KERNELS.resolve("schedules/overlapping_rows.c")), Mode.ADJOINT)
            .code();
    assertTrue(
        code.matches("(?s).*if \\(overlapping_rows == 0\\) \\{[^#]*#pragma omp parallel for.*"),
        code);
    assertFalse(code.contains("omp atomic"), code);
  }

  /** The function itself, without the helpers before it. */
  private static String sweepsOf(String kernel) {
    String code = adjointOf("reversal/" + kernel + ".c");
    return code.substring(code.lastIndexOf("\n}\n", code.length() - 4));
  }

  @Test
  void aTurnedIterationCallsLibmOnceAndStoresNothingBeyondItself() {
    String code = sweepsOf("turned_paths");
    assertFalse(code.replaceAll("exp_saved[^;=]*=\\s*exp", "").contains("exp(rate"), code);
    assertTrue(code.contains("exp_saved[t][lane] ="), code);
    assertFalse(code.contains("polyad_count(paths"), code);
  }

  @Test
  void aSumIsKeptWhereItsLoopWouldRunAgain() {
    String code = sweepsOf("unturned_loops");
    assertFalse(code.substring(code.indexOf("= sum_saved[")).contains(" sum += w"), code);
  }

  @Test
  void rotatingBuffersAreNamedInEachStep() {
    String code = sweepsOf("rotating_buffers");
    assertTrue(code.contains("t += 3") && code.contains("first_history"), code);
    assertFalse(code.contains("taken"), code);
  }

  @Test
  void stateThatEdgesReadIsStoredByNode() {
    String code = sweepsOf("gathered_history");
    assertTrue(code.contains("u_history"), code);
    assertFalse(code.contains("u_saved"), code);
  }

  @Test
  void arraysAreBuiltOnTheirTape() {
    String code = sweepsOf("levels_on_a_tape");
    assertEquals(1, code.split("polyad_extend\\(", -1).length - 1, code);
    assertFalse(code.contains("polyad_push("), code);
  }

  @Test
  void noRegionIsEnteredForOneThread() {
    String code = adjointOf("papers/three_point.c");
    assertTrue(code.contains("POLYAD_MAX_THREADS == 1"), code);
    assertFalse(code.matches("(?s).*#pragma omp parallel[^\\n]*(\\\\\\n)?[^\\n]* if \\(.*"), code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v_cycle.c", "levels_in_one_array.c"})
  void theLevelsOfAMultigridAreReversedOnThreads(String name) {
    String code =
        Experiment.of(Kernel.read(Places.KERNELS.resolve("schedules").resolve(name)), Mode.ADJOINT)
            .code();
    assertTrue(
        PARALLEL_BODY
            .matcher(code)
            .results()
            .anyMatch(loop -> loop.group(2).matches("(?s).*\\b(u|work)b\\[[^;]*] \\+=.*")),
        code);
  }

  @Test
  void lanesUpdateTheirSumsOutsideAllTests() {
    String code = sweepsOf("sums_under_tests");
    assertTrue(code.contains("total_term -=") && code.contains("total += total_term;"), code);
  }
}
