package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Callers;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Globals that are written, or that options name. The cases are in state/. */
class GlobalsTest {
  private static final Path CASES = Places.TESTS.resolve("state");

  @TempDir Path folder;

  @Test
  void everyModeTakesGlobalsAndLeavesThemAsTheFunctionDoes() {
    Callers callers = new Callers(CASES, folder);
    for (String mode :
        List.of(
            "adjoint",
            "adjoint --vector",
            "tangent",
            "tangent --vector",
            "hessian",
            "hessian --vector",
            "jacobian",
            "jacobian --sparse")) {
      callers.derive(
          "globals.c",
          "flow --wrt viscosity,x,Drag,config.rate --of return,stress --extent x=n --mode " + mode);
    }
    callers.derive(
        "globals.c",
        "flow --wrt viscosity --of return,stress --gradient-only --name lean",
        "relax --wrt work,viscosity --of work --checkpoints 2");
    callers.run("globals", "gcc", "-fsanitize=address");
    callers.run("globals", "clang", "-O2");
  }

  @Test
  void noGlobalIsChosenByDefault() {
    Callers callers = new Callers(CASES, folder);
    callers.derive("globals.c", "flow");
    String header = Places.read(folder.resolve("flow_b.h"));
    assertTrue(
        header.contains("flow_b(int n, const double *x, double *xb, double flowb);"), header);
    assertSays(
        callers.diff("globals.c", "relax"), "name globals with --wrt: choose from viscosity, work");
    assertSays(callers.diff("globals.c", "relax --wrt work"), "name globals with --of");
    assertSays(
        callers.diff("globals.c", "relax --wrt stress --of work"),
        "nor a global variable that it uses");
  }

  @Test
  void whatCannotHoldGlobalsSaysSo() {

    Path source =
        Places.write(
            folder.resolve("count.c"), "int calls;\ndouble f(double x) { return x * ++calls; }\n");
    Path table = Places.write(folder.resolve("table.csv"), "x\n1\n");
    assertSays(Run.polyad("eval", source, "--table", table), "no column for the global calls");
    assertEquals(List.of(source, table), Places.below(folder));
  }

  @Test
  void checkFillsWhatOptionsNameAndKeepsOtherValues() {
    Path source =
        Places.write(
            folder.resolve("root.c"),
            """
            #include <math.h>
            int count = 2;
            double offset = 100, shift;
            double root(const double *x) {
              double sum = 0;
              for (int i = 0; i < count; i++) sum += sqrt(offset - 90 + shift * x[i]);
              return sum;
            }
            """);
    Run.polyad("check", source).succeeds();
    String report = Run.polyad("check", source, "--size", "count=9").succeeds().out();
    assertTrue(report.contains("count=9"), report);
    assertSays(Run.polyad("check", source, "--fill", "offset=r"), "NaN");
  }

  private static void assertSays(Run run, String words) {
    assertTrue(run.exits(1).err().contains(words), run::toString);
  }
}
