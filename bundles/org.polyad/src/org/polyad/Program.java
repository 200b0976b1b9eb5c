package org.polyad;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.build.Builds;
import org.polyad.build.Flags;
import org.polyad.build.Flags.Flag;
import org.polyad.build.UsersCompiler;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.Stamp;
import org.polyad.files.TextFiles;
import org.polyad.run.RunFailure;
import org.polyad.run.Subject;

/**
 * A source with all that it needs from the file system, on its way through a front end. It no
 * longer changes once the function is lowered.
 */
final class Program {
  private static final Pattern GUARD = Pattern.compile("static inline [a-z ]+ polyad_(scale|over)");

  private static final Pattern OPENMP = Pattern.compile("\\b(omp|_OPENMP)\\b");

  private final Source source;
  private final Options options;
  private final Reading reading;
  private final Map<Path, String> unsaved = new HashMap<>();
  private final Map<Path, SourceFile> loaded = new LinkedHashMap<>();
  private final List<SourceFile> sources = new ArrayList<>();
  private final Set<Path> inputs = new LinkedHashSet<>();
  private final Builds builds;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private String packageName = "";

  Program(Source source, Options options, Reading reading) {
    this.source = source;
    this.options = options;
    this.reading = reading;
    this.builds =
        new Builds(
            Stream.concat(Stream.of(source.path()), options.otherSources().stream()).toList(),
            choices(options),
            new UsersCompiler(Reading.compilerWords(reading.compiler())),
            reading.records(),
            inputs::add);
    reading.unsaved().forEach(file -> unsaved.put(Locations.real(file.path()), file.text()));
    unsaved.put(Locations.real(source.path()), source.text());
    inputs.add(source.path());
    inputs.addAll(options.otherSources());
  }

  private static Builds.Choices choices(Options options) {
    List<Flag> flags = new ArrayList<>();
    options.includeFolders().forEach(folder -> flags.add(new Flag("-I", spelled(folder))));
    options.flags().ifPresent(given -> flags.addAll(given.all()));
    options.macros().forEach((name, value) -> flags.add(new Flag("-D", name + "=" + value)));
    options.undefinedMacros().forEach(name -> flags.add(new Flag("-U", name)));
    return new Builds.Choices(
        new Flags(flags),
        options.flags().isPresent(),
        options.compileCommands(),
        options.objectFiles(),
        options.name().map(name -> name + ".c"));
  }

  private static String spelled(Path folder) {
    return folder.toString().isEmpty() ? "." : folder.toString();
  }

  /** The same source and choices, to be read again. */
  Program unread() {
    return new Program(source, options, reading);
  }

  FrontEnd.Unit parse() {
    Language language = Language.of(source.path());
    TextFiles.requireWithinLimit(source.path(), source.text().length());
    for (Path other : options.otherSources()) {
      if (Language.of(other) != language) {
        throw new FileFailure(
            other
                + " is not in the language of "
                + source.path()
                + "; name sources of one language");
      }
    }
    // A shell's *.c names the main source a second time.
    Set<Path> seen = new HashSet<>();
    Stream.concat(Stream.of(source.path()), options.otherSources().stream())
        .filter(path -> seen.add(Locations.real(path)))
        .map(this::load)
        .forEach(sources::add);
    return parse(builds);
  }

  private FrontEnd.Unit parse(Builds under) {
    return Language.of(source.path())
        .frontEnd(file -> under.of(pathOf(file)))
        .parse(
            sources.getFirst(),
            new FrontEnd.Setup(
                options.includeFolders().stream().map(Program::spelled).toList(),
                options.macros(),
                sources.subList(1, sources.size()),
                this::find));
  }

  private static Path pathOf(SourceFile file) {
    return Path.of(file.name());
  }

  private boolean isC() {
    return Language.of(source.path()) == Language.C;
  }

  /** The function that the options name, or else the only one that they can mean. */
  Procedure lower(FrontEnd.Unit unit) {
    packageName = unit.packageName();
    String name = function(unit);
    Procedure procedure;
    try {
      procedure = unit.lower(name);
    } catch (Rejection rejection) {
      // No remedy that asks for an edit suits generated code.
      refuseOwnOutput(rejection.diagnostics().stream().map(Diagnostic::span).toList());
      throw rejection;
    }
    refuseOwnOutput(Stmts.all(procedure.body()).stream().map(Stmt::span).toList());
    settle(other -> requireSameUnder(other, procedure));
    return procedure;
  }

  String function(FrontEnd.Unit unit) {
    return options.function().orElseGet(() -> onlyFunction(unit.definitions()));
  }

  Optional<FrontEnd.Translated> translate(FrontEnd.Unit unit) {
    packageName = unit.packageName();
    return unit.translate(
        function(unit),
        Stream.concat(options.wrt().stream(), options.of().stream())
            .flatMap(List::stream)
            .map(name -> name.replaceFirst("[-.\\[].*", ""))
            .collect(Collectors.toSet()));
  }

  /** Refuses a program that was not inlined, where {@link #lower} would refuse a kernel. */
  void accept(WholeProgram whole, List<Diagnostic> remarks) {
    refuseOutputWith(
        "",
        whole.subprograms().stream().map(Subprogram::span).toList(),
        "output for a program that is not inlined",
        "use --mode hessian on the original");
    settle(
        other -> {
          if (!builds.agrees(other)) {
            throw undecided(other, whole.entry().name(), whole.entry().span());
          }
        });
    warnings.addAll(remarks);
  }

  private void settle(Consumer<Builds> requireSame) {
    if (isC()) {
      sources.forEach(file -> builds.of(pathOf(file)));
      builds.alternatives().forEach(requireSame);
      builds.requireAsRecorded();
      warnings.clear();
      warnings.addAll(builds.warnings());
    }
  }

  /** A database may have several entries for one source, as for two targets. */
  private void requireSameUnder(Builds other, Procedure procedure) {
    Optional<Procedure> otherwise;
    try {
      otherwise = Optional.of(parse(other).lower(procedure.name()));
    } catch (Rejection unreadable) {
      otherwise = Optional.empty();
    }
    if (!otherwise
        .map(
            read ->
                builds.agrees(other)
                    || Subject.plainText(read).equals(Subject.plainText(procedure)))
        .orElse(false)) {
      throw undecided(other, procedure.name(), procedure.span());
    }
  }

  private Rejection undecided(Builds other, String function, Span span) {
    return Rejection.at(
            builds.disagreement(other).orElse(span),
            "the compilation database does not single out the flags of each source, and "
                + function
                + " depends on them",
            "give every source one entry, choose among several with --object, or settle it with -D or -U")
        .conclusive();
  }

  /**
   * Generated OpenMP code skips sums that are zero, whose slopes need not be. The code for a solver
   * has lost its mark, and would be taken for plain loops.
   */
  private void refuseOwnOutput(List<Span> places) {
    refuseOutputWith(
        "the fixed-point loop at line",
        places,
        "derivative of a solver",
        "use --mode hessian on the original");
    refuseOutputWith(
        "#pragma omp",
        places,
        "OpenMP output",
        "generate it with --target c, or use --mode hessian on the original");
  }

  private void refuseOutputWith(String words, List<Span> places, String what, String remedy) {
    List<SourceFile> refused =
        loaded.values().stream()
            .filter(file -> isOwnOutput(file.text()) && file.text().contains(words))
            .toList();
    for (Span place : places) {
      if (refused.contains(place.file())) {
        throw Rejection.at(
                place,
                "this is Polyad's own " + what + ", which cannot be differentiated again",
                remedy)
            .conclusive();
      }
    }
  }

  /**
   * Without its opening comment it is known by its guards, which lose slopes at zero if they are
   * read as they stand.
   */
  private static boolean isOwnOutput(String text) {
    return Stamp.opens(text) || GUARD.matcher(text).find();
  }

  private String onlyFunction(List<FrontEnd.Definition> definitions) {
    boolean mayHaveDriver = isC() && definitions.size() > 1;
    List<FrontEnd.Definition> all =
        definitions.stream().filter(one -> !(mayHaveDriver && one.name().equals("main"))).toList();
    List<FrontEnd.Definition> exported =
        all.stream().filter(FrontEnd.Definition::exported).toList();
    List<FrontEnd.Definition> candidates = exported.isEmpty() ? all : exported;
    if (candidates.isEmpty()) {
      throw Rejection.at(new Span(load(source.path()), 0, 0), "this file defines no function");
    }
    if (candidates.size() > 1) {
      String names =
          candidates.stream().map(FrontEnd.Definition::name).collect(Collectors.joining(", "));
      throw Rejection.at(
          candidates.getFirst().nameSpan(),
          "this file defines several functions: " + names,
          "choose one with --function NAME");
    }
    return candidates.getFirst().name();
  }

  private Optional<SourceFile> find(String name) {
    try {
      Path path = Path.of(name);
      return Files.isRegularFile(path) || unsaved.containsKey(Locations.real(path))
          ? Optional.of(load(path))
          : Optional.empty();
    } catch (InvalidPathException noPath) {
      return Optional.empty();
    }
  }

  private SourceFile load(Path path) {
    inputs.add(path);
    return loaded.computeIfAbsent(
        path,
        key -> {
          String text = unsaved.get(Locations.real(path));
          return new SourceFile(path.toString(), text == null ? TextFiles.readSource(path) : text);
        });
  }

  Source source() {
    return source;
  }

  String packageName() {
    return packageName;
  }

  /** What the name of a generated class starts with: "Model_" for Model.java. */
  String classPrefix() {
    return Language.of(source.path()) == Language.JAVA
        ? String.valueOf(source.path().getFileName())
            .replaceFirst("\\.java$", "_")
            .replaceAll("[^\\p{javaJavaIdentifierPart}]", "_")
        : "";
  }

  List<Path> inputs() {
    return inputs.stream().map(path -> path.toAbsolutePath().normalize()).distinct().toList();
  }

  /** What a C compiler needs to build the original, if that is in C. */
  Optional<Subject.Sources> cSources() {
    boolean mentionsOpenMp =
        loaded.values().stream().anyMatch(file -> OPENMP.matcher(file.text()).find());
    return isC()
        ? Optional.of(
            new Subject.Sources(
                sources,
                sources.stream()
                    .map(file -> builds.checkFlags(pathOf(file), mentionsOpenMp))
                    .toList()))
        : Optional.empty();
  }

  /** Reads the C again, so that what a trial asks leaves no trace in the record of the build. */
  Subject.Declarations declarations(String function, Optional<String> setUp) {
    FrontEnd.Unit unit = unread().parse();
    FrontEnd.Translated whole = translate(unit).orElseThrow();
    Set<String> blank =
        whole.program().residents().stream()
            .filter(
                one ->
                    one.reach() == Resident.Reach.EXPORTED
                        ? unit.isBlank(one.cell().name())
                        : one.initial().isEmpty())
            .map(one -> one.cell().name())
            .collect(Collectors.toSet());
    return new Subject.Declarations(
        whole,
        blank,
        unit.heading(function).orElseThrow(),
        setUp.map(
            name ->
                unit.heading(name)
                    .orElseThrow(
                        () ->
                            new RunFailure(
                                "--setup names "
                                    + name
                                    + ", which no source defines; name the file that does after "
                                    + source.path().getFileName()))));
  }

  /** The directives that keep generated code from being compiled under other macros. */
  String guard() {
    return isC() ? builds.guard() : "";
  }

  /** See {@link Builds#doubt}. */
  Optional<Rejection> doubt() {
    return builds.doubt();
  }

  /** The build lines of the opening comment. */
  List<List<String>> records(Function<Path, String> spelling) {
    return isC() ? builds.records(spelling) : List.of();
  }

  /** What javac needs to build a generated method, and the original if that is in Java. */
  Subject.JavaCode javaCode(String method) {
    return new Subject.JavaCode(
        packageName,
        classPrefix() + method,
        Language.of(source.path()) == Language.JAVA ? List.copyOf(loaded.values()) : List.of(),
        options.includeFolders());
  }

  List<Diagnostic> warnings() {
    return warnings;
  }
}
