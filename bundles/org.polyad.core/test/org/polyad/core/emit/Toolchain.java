package org.polyad.core.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CEmitter;

/** Compiles a routine under strict flags with each compiler that is installed, and runs it. */
public final class Toolchain {
  private static final String STRICT =
      " -std=c99 -pedantic -Wall -Wextra -Werror -DPOLYAD_MIN_PARALLEL_WORK=0 -include fail.h ";

  private static final List<String> RUN =
      List.of("gcc -O1 -fsanitize=address,undefined -fno-sanitize-recover=all", "gcc -O3 -fopenmp");

  private static final List<String> ONLY_COMPILED =
      List.of("gcc -O0 -fopenmp", "gcc -O2", "clang -O0", "clang -O3 -fopenmp-simd");

  /** Lets a test see failures, after which the function must return. */
  private static final String FAIL =
      "extern const char *complaint;\n#define POLYAD_FAIL(message) (complaint = (message))\n";

  private static final String MAIN =
      """
      #include "f.h"
      #include <assert.h>
      #include <stdbool.h>
      #include <math.h>
      #include <string.h>
      const char *complaint = "";
      int main(void) {
      %s
      return 0;
      }
      """;

  private final Path folder;

  private final String flags;

  public Toolchain(Path folder, String... extraFlags) {
    this.folder = folder;
    this.flags =
        STRICT + Arrays.stream(extraFlags).map(flag -> flag + " ").collect(Collectors.joining());
  }

  /** Runs statements of C that call f and assert, and gives f's text. */
  public CEmitter.Files check(Routine routine, String statements) throws IOException {
    assumeTrue(isInstalled("gcc"), "gcc is not installed");
    CEmitter.Files files = CEmitter.emit(routine);
    Files.writeString(folder.resolve("f.h"), files.header());
    Files.writeString(folder.resolve("f.c"), files.source());
    Files.writeString(folder.resolve("fail.h"), FAIL);
    Files.writeString(folder.resolve("main.c"), MAIN.formatted(statements));
    for (String compiler : RUN) {
      run(compiler + flags + "f.c main.c -lm -o program", files);
      run(folder.resolve("program").toString(), files);
    }
    for (String compiler : ONLY_COMPILED) {
      if (isInstalled(compiler.split(" ")[0])) {
        run(compiler + flags + "-c f.c", files);
      }
    }
    if (isInstalled("g++")) {
      run("g++ -pedantic -Wall -Werror -fsyntax-only -x c++ f.h", files);
    }
    return files;
  }

  public static boolean isInstalled(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(place -> Files.isExecutable(Path.of(place, program)));
  }

  private void run(String command, CEmitter.Files files) {
    ProcessBuilder builder =
        new ProcessBuilder(command.split(" ")).directory(folder.toFile()).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "OMP_NUM_THREADS",
                "3",
                "OMP_WAIT_POLICY",
                "passive",
                "ASAN_OPTIONS",
                "allocator_may_return_null=1"));
    try {
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertEquals(
          0,
          process.onExit().join().exitValue(),
          () -> command + "\n" + output + files.header() + files.source());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
