package org.polyad.tests.rig;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs hand-written C programs that call generated functions.
 *
 * @param cases the folder with each NAME.c and its caller, NAME_main.c
 * @param folder where the derivatives go
 */
public record Callers(Path cases, Path folder) {
  private static final Path CHECKS = Places.TESTS.resolve("ranges/checks.h");
  private static final List<String> STRICT =
      List.of("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fopenmp");

  /** Each request is a function's name and options. */
  public void derive(String source, String... requests) {
    for (String request : requests) {
      diff(source, request).succeeds();
    }
  }

  public Run diff(String source, String request) {
    return Run.polyad(
        "diff", cases.resolve(source), "-o", folder, List.of(("--function " + request).split(" ")));
  }

  public List<Path> files(String ending) {
    return Places.below(folder).stream().filter(file -> file.toString().endsWith(ending)).toList();
  }

  /** Only the generated files must compile without a warning. */
  public void run(String name, String compiler, String flag) {
    List<Object> common = List.of(compiler, flag, "-I.", "-I", cases, "-include", CHECKS);
    Run.program(folder, common, STRICT, "-c", files(".c")).succeeds();
    Run.program(
            folder,
            common,
            "-w",
            "-fopenmp",
            files(".o"),
            cases.resolve(name + ".c"),
            cases.resolve(name + "_main.c"),
            "-lm")
        .succeeds();
    Run.program(folder, Map.of("OMP_NUM_THREADS", "3"), folder.resolve("a.out")).succeeds();
  }
}
