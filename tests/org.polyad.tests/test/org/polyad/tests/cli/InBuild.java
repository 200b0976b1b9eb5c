package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.Polyad;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** A test with a source m.c, whose function f is told apart by the factors in its derivative. */
abstract class InBuild extends InFolder {
  static final Polyad NO_COMPILER = Polyad.create().withCompiler("no-such-compiler");

  /** Has the factor 7.25 if the condition holds, and else 3.5. */
  static String choosing(String condition) {
    return "double f(double x) {\n#if %s\n  return 7.25 * x;\n#else\n  return 3.5 * x;\n#endif\n}\n"
        .formatted(condition);
  }

  /** Gives m.c one entry for each command, in the build folder. */
  void database(String... commands) {
    write(
        "build/compile_commands.json",
        Arrays.stream(commands)
            .map(
                "{\"directory\": \"..\", \"file\": \"m.c\", \"command\": \"%s -c m.c\"}"::formatted)
            .collect(Collectors.joining(", ", "[", "]")));
  }

  Run diff(Object... words) {
    return diffWith(Polyad.create(), words);
  }

  Run diffWith(Polyad polyad, Object... words) {
    return Run.with(
        polyad,
        Stream.concat(Stream.of("diff", folder.resolve("m.c"), "--function", "f"), Stream.of(words))
            .toArray());
  }

  void assertFactor(String factor) {
    String code = code(read("f_b.c"));
    assertContains(code, factor + " * ");
    assertFalse(code.contains(("3.5".equals(factor) ? "7.25" : "3.5") + " * "), code);
  }

  List<String> records() {
    return read("f_b.c")
        .lines()
        .filter(line -> line.startsWith(" * build: "))
        .map(line -> line.substring(" * build: ".length()))
        .toList();
  }

  void copy(String fixture) {
    Path from = Places.TESTS.resolve(fixture);
    Places.below(from).stream()
        .filter(Files::isRegularFile)
        .forEach(file -> write(from.relativize(file).toString(), Places.read(file)));
  }
}
