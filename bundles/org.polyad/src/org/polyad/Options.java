package org.polyad;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.build.Flags;
import org.polyad.files.FileFailure;
import org.polyad.files.ShellWords;

/**
 * The choices that decide what is generated: those of {@code polyad diff}. Each with-method returns
 * a changed copy, and throws IllegalArgumentException, in words for users, for a value that can
 * never be right.
 */
public final class Options {
  /** How {@link #withOf} spells the function's result. */
  public static final String RESULT = "return";

  private static final Pattern MACRO_NAME = Pattern.compile("[A-Za-z_$][\\w$]*(\\([\\w ,.]*\\))?");
  private static final Pattern C_NAME = Pattern.compile("[A-Za-z_]\\w{0,199}");
  private static final Set<String> RESERVED =
      Set.of(
          ("auto break case char const continue default do double else enum extern float for goto if inline int long main register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while")
              .split(" "));

  /** The state, which changes only between being copied and being published in a final field. */
  private static final class Values {
    Optional<String> function = Optional.empty();
    Mode mode = Mode.ADJOINT;
    Optional<Target> target = Optional.empty();
    Optional<List<String>> wrt = Optional.empty();
    Optional<List<String>> of = Optional.empty();
    boolean vector;
    boolean sparse;
    boolean gradientOnly;
    OptionalInt checkpoints = OptionalInt.empty();
    Map<String, String> extents = Map.of();
    Optional<String> name = Optional.empty();
    Strategy strategy = Strategy.GATHER;
    boolean tiling = true;
    boolean python;
    List<Path> includeFolders = List.of();
    Map<String, String> macros = Map.of();
    Set<String> undefinedMacros = Set.of();
    Optional<Flags> compilerFlags = Optional.empty();
    List<String> objectFiles = List.of();
    List<Path> otherSources = List.of();
    Optional<Path> compileCommands = Optional.empty();
  }

  private final Values values;

  private Options(Values values) {
    this.values = values;
  }

  /** The adjoint, with OpenMP, of the file's one function in all its real parameters. */
  public static Options defaults() {
    return new Options(new Values());
  }

  public Optional<String> function() {
    return values.function;
  }

  public Options withFunction(String function) {
    require(!function.isBlank(), "--function needs a name");
    return with(copy -> copy.function = Optional.of(function));
  }

  public Mode mode() {
    return values.mode;
  }

  public Options withMode(Mode mode) {
    return with(copy -> copy.mode = mode);
  }

  /** Unless one is chosen this is OpenMP, though a source in Java then becomes Java. */
  public Target target() {
    return values.target.orElse(Target.OPENMP);
  }

  Optional<Target> chosenTarget() {
    return values.target;
  }

  public Options withTarget(Target target) {
    return with(copy -> copy.target = Optional.of(target));
  }

  /** The independent parameters. Nothing means every real one. */
  public Optional<List<String>> wrt() {
    return values.wrt;
  }

  public Options withWrt(List<String> parameters) {
    return with(copy -> copy.wrt = Optional.of(names("--wrt", parameters)));
  }

  /**
   * The dependent parameters, and {@link #RESULT}. Nothing means the result and every real
   * parameter that is passed by address.
   */
  public Optional<List<String>> of() {
    return values.of;
  }

  public Options withOf(List<String> parameters) {
    return with(copy -> copy.of = Optional.of(names("--of", parameters)));
  }

  /** Whether the function takes many directions at once, and their number last. */
  public boolean vector() {
    return values.vector;
  }

  public Options withVector(boolean vector) {
    return with(copy -> copy.vector = vector);
  }

  /** Whether a Jacobian comes in compressed rows. */
  public boolean sparse() {
    return values.sparse;
  }

  public Options withSparse(boolean sparse) {
    return with(copy -> copy.sparse = sparse);
  }

  /** What follows the original's name, unless {@link #name} gives another: "_b" or "_dv", say. */
  public String suffix() {
    return mode().suffix() + (vector() ? "v" : "") + (sparse() ? "s" : "");
  }

  /** Whether an adjoint may skip the original's results. */
  public boolean gradientOnly() {
    return values.gradientOnly;
  }

  public Options withGradientOnly(boolean gradientOnly) {
    return with(copy -> copy.gradientOnly = gradientOnly);
  }

  /** The number of snapshots from which an adjoint reverses the time loop. */
  public OptionalInt checkpoints() {
    return values.checkpoints;
  }

  public Options withCheckpoints(int snapshots) {
    require(snapshots >= 1, "--checkpoints needs at least 1 snapshot");
    return with(copy -> copy.checkpoints = OptionalInt.of(snapshots));
  }

  /** The element counts of pointer parameters, as expressions in the integer parameters. */
  public Map<String, String> extents() {
    return values.extents;
  }

  public Options withExtent(String parameter, String count) {
    require(
        !parameter.isBlank() && !parameter.contains("=") && !count.isBlank(),
        "--extent needs a parameter and its element count, as in a=n*m");
    return with(copy -> copy.extents = plus(values.extents, parameter.strip(), count.strip()));
  }

  /** The name of the generated function and of its files, if it is not the default. */
  public Optional<String> name() {
    return values.name;
  }

  public Options withName(String name) {
    require(
        C_NAME.matcher(name).matches() && !RESERVED.contains(name),
        "--name needs a name that a C function may have, not '" + name + "'");
    return with(copy -> copy.name = Optional.of(name));
  }

  public Strategy strategy() {
    return values.strategy;
  }

  public Options withStrategy(Strategy strategy) {
    return with(copy -> copy.strategy = strategy);
  }

  /** Whether loops may be tiled for speed. Without that, the code is easier to read. */
  public boolean tiling() {
    return values.tiling;
  }

  public Options withTiling(boolean tiling) {
    return with(copy -> copy.tiling = tiling);
  }

  /** Whether a Python module that calls the function is among the files. */
  public boolean python() {
    return values.python;
  }

  public Options withPython(boolean python) {
    return with(copy -> copy.python = python);
  }

  public List<Path> includeFolders() {
    return values.includeFolders;
  }

  public Options withIncludeFolders(List<Path> folders) {
    return with(copy -> copy.includeFolders = List.copyOf(folders));
  }

  /** Macros by name, each with its replacement. */
  public Map<String, String> macros() {
    return values.macros;
  }

  /** A bare {@code -D NAME} has the replacement "1". */
  public Options withMacro(String name, String replacement) {
    require(MACRO_NAME.matcher(name).matches(), "-D needs the name of a macro, not '" + name + "'");
    require(
        replacement.chars().noneMatch(c -> c == '\n' || c == '\r' || c == 0),
        "the value of the macro " + name + " must fit on one line");
    Set<String> undefined = new TreeSet<>(values.undefinedMacros);
    undefined.remove(withoutParameters(name));
    return with(
        copy -> {
          copy.macros = plus(values.macros, name, replacement);
          copy.undefinedMacros = Collections.unmodifiableSet(undefined);
        });
  }

  /** The macros that count as undefined, whatever the build or the compiler says. */
  public Set<String> undefinedMacros() {
    return values.undefinedMacros;
  }

  /** As {@code -U NAME}. */
  public Options withoutMacro(String name) {
    require(
        MACRO_NAME.matcher(name).matches() && !name.contains("("),
        "-U needs the name of a macro, not '" + name + "'");
    Set<String> undefined = new TreeSet<>(values.undefinedMacros);
    undefined.add(name);
    Map<String, String> macros = new TreeMap<>(values.macros);
    macros.keySet().removeIf(head -> withoutParameters(head).equals(name));
    return with(
        copy -> {
          copy.macros = Collections.unmodifiableMap(macros);
          copy.undefinedMacros = Collections.unmodifiableSet(undefined);
        });
  }

  private static String withoutParameters(String macro) {
    return macro.replaceFirst("\\(.*", "");
  }

  /**
   * The flags with which the sources are compiled, quoted as for a shell. They follow those of a
   * compilation database. Paths are relative to the current folder. Flags that do not bear on how C
   * is read are left out.
   */
  public Options withCompilerFlags(String flags) {
    List<String> words = ShellWords.split(flags);
    try {
      return withFlags(
          Flags.parse(Flags.withResponses(words, Path.of(""), file -> {}), Path.of("")));
    } catch (FileFailure unusable) {
      throw new IllegalArgumentException(unusable.getMessage(), unusable);
    }
  }

  /** Replaces -U, the compiler's flags and the choice of a database with those of other options. */
  public Options withBuildOf(Options other) {
    return with(
        copy -> {
          copy.undefinedMacros = other.values.undefinedMacros;
          copy.compilerFlags = other.values.compilerFlags;
          copy.objectFiles = other.values.objectFiles;
          copy.compileCommands = other.values.compileCommands;
        });
  }

  Optional<Flags> flags() {
    return values.compilerFlags;
  }

  Options withFlags(Flags flags) {
    return with(copy -> copy.compilerFlags = Optional.of(flags));
  }

  /**
   * Regular expressions, the best first. Of several entries that a compilation database has for a
   * source, those count whose object file's path holds a match.
   */
  public List<String> objectFiles() {
    return values.objectFiles;
  }

  public Options withObjectFiles(List<String> patterns) {
    for (String pattern : patterns) {
      try {
        require(!Pattern.compile(pattern).pattern().isEmpty(), "--object needs a pattern");
      } catch (PatternSyntaxException wrong) {
        throw new IllegalArgumentException(
            "--object needs a regular expression, not '" + pattern + "'", wrong);
      }
    }
    return with(copy -> copy.objectFiles = List.copyOf(patterns));
  }

  /** Replaces all macros. */
  public Options withMacros(Map<String, String> macros) {
    Options options = with(copy -> copy.macros = Map.of());
    for (Map.Entry<String, String> macro : macros.entrySet()) {
      options = options.withMacro(macro.getKey(), macro.getValue());
    }
    return options;
  }

  /** Further files that define what the function calls. */
  public List<Path> otherSources() {
    return values.otherSources;
  }

  public Options withOtherSources(List<Path> files) {
    return with(copy -> copy.otherSources = List.copyOf(files));
  }

  /**
   * A compilation database, or its folder. Nothing means the nearest one above the source, if any.
   */
  public Optional<Path> compileCommands() {
    return values.compileCommands;
  }

  public Options withCompileCommands(Path database) {
    return with(copy -> copy.compileCommands = Optional.of(database));
  }

  /** Why these choices do not go together, if they do not. */
  public Optional<String> conflict() {
    if (gradientOnly() && !mode().hasGradient()) {
      return Optional.of("--gradient-only applies only to --mode adjoint and hessian");
    }
    if (checkpoints().isPresent() && (!mode().reverses() || sparse())) {
      return Optional.of(
          "--checkpoints applies only to --mode adjoint, hessian, and jacobian without --sparse");
    }
    if (vector() && !mode().takesDirections()) {
      return Optional.of("--vector applies only to --mode adjoint, tangent and hessian");
    }
    if (sparse() && mode() != Mode.JACOBIAN) {
      return Optional.of("--sparse applies only to --mode jacobian");
    }
    if (python() && composition().isPresent()) {
      return Optional.of("--python does not go with " + composition().get());
    }
    if (python() && target() != Target.OPENMP && target() != Target.C) {
      return Optional.of("--python does not go with --target " + target());
    }
    return Optional.empty();
  }

  /** The option that asks for more than one tangent, one adjoint or the primal, if any does. */
  Optional<String> composition() {
    if (mode() == Mode.HESSIAN || mode() == Mode.JACOBIAN) {
      return Optional.of("--mode " + mode());
    }
    return vector() ? Optional.of("--vector") : Optional.empty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Options options && words().equals(options.words());
  }

  @Override
  public int hashCode() {
    return words().hashCode();
  }

  /** As on the command line, for people to read. */
  @Override
  public String toString() {
    return String.join(" ", words());
  }

  private List<String> words() {
    return OptionWords.write(this, Path::toString);
  }

  private Options with(Consumer<Values> change) {
    Values copy = new Values();
    copy.function = values.function;
    copy.mode = values.mode;
    copy.target = values.target;
    copy.wrt = values.wrt;
    copy.of = values.of;
    copy.vector = values.vector;
    copy.sparse = values.sparse;
    copy.gradientOnly = values.gradientOnly;
    copy.checkpoints = values.checkpoints;
    copy.extents = values.extents;
    copy.name = values.name;
    copy.strategy = values.strategy;
    copy.tiling = values.tiling;
    copy.python = values.python;
    copy.includeFolders = values.includeFolders;
    copy.macros = values.macros;
    copy.undefinedMacros = values.undefinedMacros;
    copy.compilerFlags = values.compilerFlags;
    copy.objectFiles = values.objectFiles;
    copy.otherSources = values.otherSources;
    copy.compileCommands = values.compileCommands;
    change.accept(copy);
    return new Options(copy);
  }

  private static List<String> names(String flag, List<String> names) {
    require(
        !names.isEmpty() && names.stream().noneMatch(name -> name.isBlank() || name.contains(",")),
        flag + " needs one or more names of parameters");
    return names.stream().map(String::strip).distinct().toList();
  }

  /** Sorted, so that the order of flags does not change the generated bytes. */
  static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
    Map<String, V> more = new TreeMap<>(map);
    more.put(key, value);
    return Collections.unmodifiableMap(more);
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
