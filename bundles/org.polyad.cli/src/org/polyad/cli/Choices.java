package org.polyad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.UnaryOperator;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.polyad.Derivative;
import org.polyad.Mode;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.Strategy;
import org.polyad.Target;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The sources and the options that decide what is generated, which several commands share. */
final class Choices {
  private static final Map<String, String> MODE_ALIASES =
      Map.of("forward", "tangent", "reverse", "adjoint");

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A .c, .java or .loop file, and then any others that define what it calls.")
  List<Path> files = new ArrayList<>();

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function, if the file has several.")
  Optional<String> function = Optional.empty();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "adjoint (the default), tangent, primal, hessian or jacobian.")
  String mode = Mode.ADJOINT.toString();

  @Option(names = "--vector", description = "Take many directions at once, and their number last.")
  boolean vector;

  @Option(names = "--sparse", description = "Give the Jacobian in compressed rows.")
  boolean sparse;

  @Option(
      names = "--wrt",
      paramLabel = "A,B",
      description = "The independent parameters, members or globals. Default: all real parameters.")
  List<String> wrt = new ArrayList<>();

  @Option(
      names = "--of",
      paramLabel = "C,return",
      description =
          "The dependent ones. Default: the result, and all real parameters passed by address.")
  List<String> of = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "TARGET",
      description = "openmp (the default), c, cuda or java (the default for Java).")
  Optional<String> target = Optional.empty();

  @Option(names = "--gradient-only", description = "Skip what the gradient does not need.")
  boolean gradientOnly;

  @Option(
      names = "--checkpoints",
      paramLabel = "N",
      description = "Reverse the time loop from N snapshots.")
  Optional<Integer> checkpoints = Optional.empty();

  @Option(names = "--extent", paramLabel = "A=N*M", description = "The element count of a pointer.")
  List<String> extents = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The name of the generated function and its files.")
  Optional<String> name = Optional.empty();

  @Option(names = "--no-tile", description = "Do not tile loops: slower, but easier to read.")
  boolean noTile;

  @Option(
      names = "--strategy",
      paramLabel = "STRATEGY",
      description = "gather (the default), or scatter for a conventional adjoint with atomics.")
  String strategy = Strategy.GATHER.toString();

  @Option(
      names = {"-I", "--source-path"},
      paramLabel = "DIR",
      description = "Look for headers, or Java packages, in this folder.")
  List<Path> includeFolders = new ArrayList<>();

  /** What -D and -U do to the options, in their order. */
  private final List<UnaryOperator<Options>> macros = new ArrayList<>();

  @Option(
      names = "--cflags",
      paramLabel = "FLAGS",
      parameterConsumer = AnyWord.class,
      description = "The flags with which you compile the source, such as '-O2 -fopenmp'.")
  List<String> compilerFlags = new ArrayList<>();

  @Option(
      names = "--object",
      paramLabel = "REGEX",
      description = "Of the database's entries for a source, take those whose object file matches.")
  List<String> objectFiles = new ArrayList<>();

  @Option(
      names = {"-p", "--compile-commands"},
      paramLabel = "PATH",
      description =
          "Take each source's flags from this compile_commands.json or its folder. Default: the nearest one.")
  Optional<Path> compileCommands = Optional.empty();

  /** Takes the next word even if it looks like an option. */
  static final class AnyWord implements IParameterConsumer {
    @Override
    @NonNullByDefault({})
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new ParameterException(command.commandLine(), "--cflags needs the flags");
      }
      option.<List<String>>getValue().add(words.pop());
    }
  }

  /** Picocli gives all values so far, each time that it meets the option. */
  @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro.")
  void define(List<String> definitions) {
    if (!definitions.isEmpty()) {
      String[] parts = definitions.getLast().split("=", 2);
      macros.add(options -> options.withMacro(parts[0], parts.length == 2 ? parts[1] : "1"));
    }
  }

  @Option(names = "-U", paramLabel = "NAME", description = "Take a macro as undefined.")
  void undefine(List<String> names) {
    if (!names.isEmpty()) {
      String macro = names.getLast();
      macros.add(options -> options.withoutMacro(macro));
    }
  }

  /** Generates the function, and shows its warnings. */
  Derivative derive(Polyad polyad, Console console) throws PolyadException {
    return derive(polyad, console, UnaryOperator.identity());
  }

  /** With the options that only one command has. */
  Derivative derive(Polyad polyad, Console console, UnaryOperator<Options> more)
      throws PolyadException {
    Options options;
    try {
      options = more.apply(withPreprocessor(options()));
    } catch (IllegalArgumentException wrong) {
      throw new WrongUsage(wrong);
    }
    options
        .conflict()
        .ifPresent(
            conflict -> {
              throw new WrongUsage(conflict);
            });
    Derivative derivative;
    try (ProgressLine line = console.progress()) {
      derivative = polyad.derive(Source.read(files.getFirst()), options, line::show);
    }
    console.report(derivative.problems());
    return derivative;
  }

  private Options options() {
    Options options =
        Options.defaults()
            .withMode(
                WrongUsage.oneOf(
                    "--mode", MODE_ALIASES.getOrDefault(mode, mode), List.of(Mode.values())))
            .withStrategy(WrongUsage.oneOf("--strategy", strategy, List.of(Strategy.values())))
            .withVector(vector)
            .withSparse(sparse)
            .withTiling(!noTile)
            .withGradientOnly(gradientOnly);
    options =
        target
            .map(word -> WrongUsage.oneOf("--target", word, List.of(Target.values())))
            .map(options::withTarget)
            .orElse(options);
    options = function.map(options::withFunction).orElse(options);
    options = wrt.isEmpty() ? options : options.withWrt(names(wrt));
    options = of.isEmpty() ? options : options.withOf(names(of));
    options = checkpoints.map(options::withCheckpoints).orElse(options);
    for (String extent : extents) {
      Map.Entry<String, String> pair = WrongUsage.pair("--extent", extent, "a=n*m");
      options = options.withExtent(pair.getKey(), pair.getValue());
    }
    return name.map(options::withName).orElse(options);
  }

  private Options withPreprocessor(Options plain) {
    Options options =
        plain.withOtherSources(files.subList(1, files.size())).withIncludeFolders(includeFolders);
    for (UnaryOperator<Options> macro : macros) {
      options = macro.apply(options);
    }
    options = options.withObjectFiles(objectFiles);
    if (!compilerFlags.isEmpty()) {
      options = options.withCompilerFlags(String.join(" ", compilerFlags));
    }
    return compileCommands.map(options::withCompileCommands).orElse(options);
  }

  private static List<String> names(List<String> lists) {
    return lists.stream().flatMap(list -> Arrays.stream(list.split(","))).toList();
  }
}
