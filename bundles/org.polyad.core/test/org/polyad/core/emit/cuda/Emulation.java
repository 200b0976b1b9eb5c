package org.polyad.core.emit.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.Toolchain;
import org.polyad.core.emit.c.CEmitter;

/** Builds the CUDA of a routine named f for the emulation in tests/cuda, and runs it. */
public final class Emulation {
  /** The sequential C of the same routine is f_on_cpu. After a failure the functions return. */
  private static final String MAIN =
      """
      #include "f_cuda.h"
      #include <assert.h>
      #include <math.h>
      #include <string.h>
      const char *complaint = "";
      __typeof__(f) f_on_cpu;
      static void fill(double *array, int count) {
        for (int k = 0; k < count; k++) array[k] = 1 + k * 7 %% 11 / 8.0;
      }
      static void same(const double *found, const double *expected, int count) {
        for (int k = 0; k < count; k++) assert(fabs(found[k] - expected[k]) <= 1e-11 * fabs(expected[k]));
      }
      %s
      int main(void) {
      %s
      assert(emulated.allocations == 0);
      return 0;
      }
      """;

  private static final String FAIL =
      "extern const char *complaint;\n#define POLYAD_FAIL(message) (complaint = (message))\n";

  private final Path folder;
  private final String nvcc =
      Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
          .map(place -> place.resolve("tests/cuda/emulation/nvcc"))
          .filter(Files::exists)
          .findFirst()
          .orElseThrow()
          .toString();

  /** How a program ended, and all that it printed. */
  public record Ending(int status, String output) {}

  public Emulation(Path folder) {
    this.folder = folder;
  }

  /** Runs statements of C, after some definitions, with this text for the routine's CUDA. */
  public Ending run(Routine routine, String source, String definitions, String statements)
      throws IOException {
    assumeTrue(Toolchain.isInstalled("g++"), "g++ is not installed");
    CEmitter.Files c = CEmitter.emit(routine);
    Files.writeString(folder.resolve("f.h"), c.header());
    Files.writeString(folder.resolve("f.c"), c.source());
    Files.writeString(folder.resolve("f_cuda.h"), CudaEmitter.emit(routine).header());
    Files.writeString(folder.resolve("f.cu"), source);
    Files.writeString(folder.resolve("fail.h"), FAIL);
    Files.writeString(folder.resolve("main.c"), MAIN.formatted(definitions, statements));
    build(source, nvcc, "-c f.cu -include fail.h -Wall -Wextra -Werror -o gpu.o");
    build(source, nvcc, "-c f.c -include fail.h -Df=f_on_cpu -o cpu.o");
    build(source, nvcc, "-c main.c");
    build(source, nvcc, "gpu.o cpu.o main.o -o program");
    return start(folder.resolve("program").toString(), "");
  }

  /** Compiles a file in the folder with the real nvcc, which must not warn. */
  void compile(String name) throws IOException {
    assumeTrue(Toolchain.isInstalled("nvcc"), "nvcc is not installed");
    build(
        "", "nvcc", "-c -arch=sm_80 -Werror all-warnings -Xcompiler=-Wall,-Wextra,-Werror " + name);
  }

  /** Compiles it for the emulation first, which needs no nvcc. */
  void compileForBoth(String name) throws IOException {
    assumeTrue(Toolchain.isInstalled("g++"), "g++ is not installed");
    build("", nvcc, "-c -Wall -Wextra -Werror " + name);
    compile(name);
  }

  private void build(String source, String program, String arguments) throws IOException {
    Ending ending = start(program, arguments);
    assertEquals(0, ending.status(), () -> ending.output() + source);
  }

  private Ending start(String program, String arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(List.of(arguments.split(" ")));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().put("EMULATED_RUNTIME", folder.resolve("runtime.o").toString());
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Ending(process.onExit().join().exitValue(), output);
  }
}
