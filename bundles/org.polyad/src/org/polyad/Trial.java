package org.polyad;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.files.ShellWords;
import org.polyad.run.GivenArray;
import org.polyad.run.Settings;
import org.polyad.table.ArrayFiles;

/**
 * How to run a derivative: the options of {@code polyad check} and {@code polyad bench}. Each
 * with-method returns a changed copy, and throws IllegalArgumentException for a value that can
 * never be right.
 */
public final class Trial {
  private static final Duration LONGEST = Duration.ofDays(365);

  private final Map<String, Long> sizes;
  private final Map<String, String> fills;
  private final Map<String, Table> data;
  private final Duration timeLimit;
  private final String compiler;
  private final List<Path> classPath;
  private final Optional<Path> outputFolder;
  private final Optional<SetUp> setUp;

  private record SetUp(String function, Path folder) {}

  private Trial(
      Map<String, Long> sizes,
      Map<String, String> fills,
      Map<String, Table> data,
      Duration timeLimit,
      String compiler,
      List<Path> classPath,
      Optional<Path> outputFolder,
      Optional<SetUp> setUp) {
    this.setUp = setUp;
    this.outputFolder = outputFolder;
    this.classPath = classPath;
    this.sizes = sizes;
    this.fills = fills;
    this.data = data;
    this.timeLimit = timeLimit;
    this.compiler = compiler;
  }

  /**
   * Sizes and data that Polyad chooses, five minutes, and the compiler in CC or else on the PATH.
   */
  public static Trial defaults() {
    return new Trial(
        Map.of(),
        Map.of(),
        Map.of(),
        Duration.ofMinutes(5),
        "",
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  /**
   * Gives an integer scalar its value. A struct's member is named as in {@code grid.n}, and the
   * lengths of a Java array as in {@code a.length} and {@code a[0].length}.
   */
  public Trial withSize(String parameter, long value) {
    return new Trial(
        Options.plus(sizes, parameter.strip(), value),
        fills,
        data,
        timeLimit,
        compiler,
        classPath,
        outputFolder,
        setUp);
  }

  /**
   * Gives an array or a real scalar its values, as a C or Java expression in the element number k,
   * a random r in [0.5, 1.5), and the sizes. It is compiled and run, so take it only from the user.
   */
  public Trial withFill(String parameter, String expression) {
    if (expression.isBlank()) {
      throw new IllegalArgumentException(
          "--fill needs a parameter and an expression, as in index=k%n");
    }
    return new Trial(
        sizes,
        Options.plus(fills, parameter.strip(), expression),
        data,
        timeLimit,
        compiler,
        classPath,
        outputFolder,
        setUp);
  }

  /**
   * Gives an array or a real scalar the values in a file: one of NumPy's, or a table of which the
   * column with the parameter's name counts, or else all numbers. Sizes that are not given follow
   * from its shape where they can. The file is read by each check or benchmark.
   */
  public Trial withData(String parameter, Table file) {
    return new Trial(
        sizes,
        fills,
        Options.plus(data, parameter.strip(), file),
        timeLimit,
        compiler,
        classPath,
        outputFolder,
        setUp);
  }

  /**
   * Names a function in the C sources that fills globals or builds arguments before the trial.
   *
   * @param folder the current one while it runs, where it finds its files
   */
  public Trial withSetup(String function, Path folder) {
    if (function.isBlank()) {
      throw new IllegalArgumentException("--setup needs the name of a function");
    }
    return new Trial(
        sizes,
        fills,
        data,
        timeLimit,
        compiler,
        classPath,
        outputFolder,
        Optional.of(new SetUp(function.strip(), folder)));
  }

  /** Limits the whole run, after which its processes are ended. */
  public Trial withTimeLimit(Duration limit) {
    if (!limit.isPositive() || limit.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("--timeout needs a time above zero and under a year");
    }
    return new Trial(sizes, fills, data, limit, compiler, classPath, outputFolder, setUp);
  }

  /**
   * The C compiler with any flags, quoted as for a shell, though none runs. Blank means the
   * default.
   */
  public Trial withCompiler(String command) {
    return new Trial(sizes, fills, data, timeLimit, command, classPath, outputFolder, setUp);
  }

  /** The jars and class folders that a source in Java needs, before those in CLASSPATH. */
  public Trial withClassPath(List<Path> entries) {
    return new Trial(
        sizes, fills, data, timeLimit, compiler, List.copyOf(entries), outputFolder, setUp);
  }

  /**
   * Where the derivative's files are kept, if not beside the source. A check writes nothing there,
   * but tells of files that differ from what it tested.
   */
  public Trial withOutputFolder(Path folder) {
    return new Trial(
        sizes, fills, data, timeLimit, compiler, classPath, Optional.of(folder), setUp);
  }

  Optional<String> setUp() {
    return setUp.map(SetUp::function);
  }

  Optional<Path> outputFolder() {
    return outputFolder;
  }

  Settings settings() {
    List<String> command = Reading.compilerWords(compiler);
    Map<String, GivenArray.Source> files = new LinkedHashMap<>();
    data.forEach(
        (name, table) ->
            files.put(name, wanted -> ArrayFiles.read(table.file(), table.decimalMark(), wanted)));
    return new Settings(
        sizes,
        fills,
        files,
        timeLimit,
        command,
        variable("NVCC"),
        variable("CFLAGS"),
        variable("LDFLAGS"),
        Stream.concat(
                classPath.stream(),
                Arrays.stream(
                        System.getenv().getOrDefault("CLASSPATH", "").split(File.pathSeparator))
                    .filter(entry -> !entry.isEmpty())
                    .map(Path::of))
            .toList(),
        setUp.map(SetUp::folder).orElse(Path.of("")));
  }

  private static List<String> variable(String name) {
    return ShellWords.split(System.getenv().getOrDefault(name, ""));
  }
}
