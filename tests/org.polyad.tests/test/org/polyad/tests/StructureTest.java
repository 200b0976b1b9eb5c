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
}
