package org.polyad.tests.numbers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Tables of small cases, many of which go into one function and so into one compilation. */
final class Cases {
  /** Only the generated files get these flags, so that the checks themselves are exact. */
  private static final List<String> COMPILERS =
      List.of("gcc -O1", "gcc -Ofast", "clang -Ofast -march=native");

  private Cases() {}

  /** The fields of each line of a file under numbers/. */
  static List<List<String>> read(String name) {
    return Places.read(Places.TESTS.resolve("numbers").resolve(name))
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> List.of(line.split(" \\| ")))
        .toList();
  }

  /** Writes the derivative that the options ask for, and gives its file. */
  static Path derive(Path source, String name, String options) {
    Run.polyad("diff", source, "--name", name, List.of(options.split(" "))).succeeds();
    return source.resolveSibling(name + ".c");
  }

  /** Runs a program that prints what is wrong, with the generated files built in each way. */
  static void assertSilent(Path main, List<Path> generated) {
    Path folder = main.getParent();
    Run.program(folder, "gcc", "-w", "-c", "-o", "main.o", main).succeeds();
    List<String> objects =
        generated.stream().map(file -> file.toString().replaceFirst("c$", "o")).toList();
    Stream<String> complaints =
        COMPILERS.stream()
            .flatMap(
                compiler -> {
                  String flags = " -std=c99 -pedantic -Wall -Wextra -Werror -fopenmp-simd -c";
                  Run.program(folder, List.of((compiler + flags).split(" ")), generated).succeeds();
                  Run.program(folder, "gcc", "-o", "main", "main.o", objects, "-lm").succeeds();
                  String out = Run.program(folder, "./main").succeeds().out();
                  return out.lines().map(line -> compiler + ": " + line);
                });
    assertEquals("", String.join("\n", complaints.toList()));
  }
}
