package org.polyad.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.Options;
import org.polyad.ui.tests.pages.Console;
import org.polyad.ui.tests.pages.Dialog;
import org.polyad.ui.tests.pages.EditorPage;
import org.polyad.ui.tests.pages.Explorer;
import org.polyad.ui.tests.pages.Processes;
import org.polyad.ui.tests.pages.Workbench;
import org.polyad.workspace.ToolSettings;

/** Check Gradient and Benchmark. */
class TrialTest {
  @RegisterExtension final Workbench workbench = new Workbench();

  @AfterEach
  void forgetTheCompiler() {
    InstanceScope.INSTANCE.getNode(ToolSettings.NODE).remove(ToolSettings.COMPILER);
  }

  @Test
  void checksWithTheChoicesOfTheLatestDerivative() throws Exception {
    IFile source = workbench.example("three_point.loop");
    Kernels.differentiate(source, Options.defaults().withWrt(List.of("u")).withOf(List.of("r")));
    new Explorer(source);
    workbench.open(source).contextMenu("Check Gradient");
    assertTrue(Console.awaitText("Check passed: three_point_b").contains("--wrt u --of r"));
    workbench.screenshot("ide-check");
  }

  @Test
  void benchmarksAtTheSizesGivenAndRemembersThem() throws Exception {
    IFile source = workbench.write("scale.loop", Kernels.SCALE);
    new Explorer(source).contextMenu("Benchmark");
    Console.awaitText("extra memory");

    Console.press("Sizes and Data...");
    Dialog data = new Dialog("Sizes and Data");
    data.enter("Sizes", "n=many");
    data.awaitText("Write sizes as");
    assertFalse(data.isEnabled("Run"));
    data.enter("Sizes", "n=4242");
    data.screenshot("ide-sizes");
    data.closeWith("Run");
    Console.awaitText("4242");

    Console.press("Sizes and Data...");
    assertEquals("n=4242", new Dialog("Sizes and Data").entered("Sizes"));
    assertEquals(List.of(".project", ".settings", "scale.loop"), workbench.filesOnDisk());
  }

  @Test
  void callsASetUpFunctionAndReadsFilesBesideTheSource() throws Exception {
    workbench.write("x.csv", "2\n3\n");
    String source =
        """
        #include <stdlib.h>
        double *w;
        double f(const double x[2]) { return w[0] * x[0] * x[1]; }
        static void prepare(void) { w = malloc(sizeof *w), *w = 2; }
        """;
    workbench.open("f.c", source).contextMenu("Check Gradient");
    Console.awaitText("Check passed");
    Console.press("Sizes and Data...");
    Dialog data = new Dialog("Sizes and Data");
    data.enter("Files", "x.csv");
    data.awaitText("Write files as");
    data.enter("Files", "x=x.csv");
    data.enter("Set-up", "prepare");
    data.closeWith("Run");
    assertTrue(Console.awaitText("the data of prepare").contains("x is from"));
  }

  @Test
  void anErrorLinksToItsLineAndRunAgainSeesTheUnsavedRepair() throws Exception {
    EditorPage editor = workbench.open("scale.loop", Kernels.SCALE.replace("17", "unknown"));
    editor.contextMenu("Check Gradient");
    Console.followLink("scale.loop:3:");
    workbench.awaitCaret("scale.loop", "unknown");

    editor.replace("unknown", "17");
    Console.press("Run Again");
    Console.awaitText("Check passed");
  }

  @Test
  void aKernelThatCrashesOrHangsLeavesTheIdeRunning() throws Exception {
    String gather = "double f(int n, const int *at, const double *x) { return x[at[0]]; }\n";
    workbench.open("f.c", gather).contextMenu("Check Gradient");
    Console.press("Sizes and Data...");
    Dialog data = new Dialog("Sizes and Data");
    data.enter("Data", "at=-1000000000");
    data.closeWith("Run");
    Console.awaitText("polyad: error:");

    String endless = "double g(double x) { while (x == x) { x = x * 1; } return x; }\n";
    workbench.open("g.c", endless).contextMenu("Benchmark");
    ProcessHandle kernel = Processes.await("harness");
    Console.press("Stop");
    Console.awaitText("Stopped.");
    Processes.awaitEnd(kernel);
  }

  @Test
  void usesTheCompilerOfThePreferences(@TempDir Path work) throws Exception {
    Path compiler =
        Files.writeString(work.resolve("my cc"), "#!/bin/sh\ntouch \"$0.ran\"\nexec gcc \"$@\"\n");
    assertTrue(compiler.toFile().setExecutable(true));
    workbench.menu("Window", "Preferences...");
    Dialog preferences = new Dialog("Preferences");
    preferences.select("Polyad");
    preferences.screenshot("ide-preferences");
    preferences.enter("C compiler:", "'" + compiler + "' -g");
    preferences.closeWith("Apply and Close");

    workbench.open("scale.loop", Kernels.SCALE).contextMenu("Check Gradient");
    Console.awaitText("Check passed");
    assertTrue(Files.exists(work.resolve("my cc.ran")));
  }
}
