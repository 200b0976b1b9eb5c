package org.polyad.build;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.build.Database.Entry;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Build;
import org.polyad.lang.c.preprocess.Decision;
import org.polyad.run.Subject;

/**
 * The builds of a derivative's sources. A first reading takes each from the database. A later one
 * takes the recorded database while that lasts, and otherwise only the record. So only a database
 * that the user has named can change what a derivative computes.
 */
public final class Builds {
  /**
   * What the user has said.
   *
   * @param flags those of -I, -D, -U and --cflags
   * @param complete whether they are all that the build has, where no database tells
   * @param outputs patterns for the object files of the entries to prefer, the best first
   * @param generated the name of the generated code's file, whose entry serves a source without one
   */
  public record Choices(
      Flags flags,
      boolean complete,
      Optional<Path> database,
      List<String> outputs,
      Optional<String> generated) {}

  /** The entries that a database has for a source. */
  private record Listed(Path database, List<Entry> entries) {}

  private final List<Path> sources;
  private final Path main;
  private final Choices choices;
  private final UsersCompiler compiler;
  private final Optional<List<BuildRecord>> records;
  private final Consumer<Path> inputs;
  private final int variant;
  private final Map<Path, SourceBuild> builds = new LinkedHashMap<>();
  private final Map<Path, Database> databases = new HashMap<>();
  private int variants = 1;

  /**
   * @param records those of the derivative that is being refreshed, if one is
   * @param inputs hears of each file that is read
   */
  public Builds(
      List<Path> sources,
      Choices choices,
      UsersCompiler compiler,
      Optional<List<BuildRecord>> records,
      Consumer<Path> inputs) {
    this(sources, choices, compiler, records, inputs, 0);
  }

  private Builds(
      List<Path> sources,
      Choices choices,
      UsersCompiler compiler,
      Optional<List<BuildRecord>> records,
      Consumer<Path> inputs,
      int variant) {
    this.sources = sources;
    this.main = sources.getFirst();
    this.choices = choices;
    this.compiler = compiler;
    this.records = records;
    this.inputs = inputs;
    this.variant = variant;
  }

  public Build of(Path source) {
    return build(source);
  }

  private SourceBuild build(Path source) {
    return builds.computeIfAbsent(source, this::find);
  }

  private SourceBuild find(Path source) {
    Optional<BuildRecord> record = recordOf(source);
    Optional<Listed> listed = listed(source);
    record
        .filter(any -> listed.isEmpty() || choices.database().isEmpty())
        .ifPresent(BuildRecord::requireFolders);
    Flags environment =
        record.map(BuildRecord::environment).orElseGet(compiler::flags).plus(searchPath());
    if (listed.isPresent()) {
      List<Entry> entries = listed.get().entries();
      variants = Math.max(variants, entries.size());
      Entry entry = entries.get(Math.min(variant, entries.size() - 1));
      SourceBuild.Layers layers =
          new SourceBuild.Layers(environment, entry.flags(), choices.flags());
      Oracle oracle =
          new Oracle(
              compiler, layers.all(), true, entry.compiler(), MacroAnswers.NONE, Optional.empty());
      return new SourceBuild(source, Optional.of(listed.get().database()), layers, oracle);
    }
    Flags flags = record.map(BuildRecord::flags).orElse(Flags.NONE);
    Optional<Path> lost = record.flatMap(BuildRecord::database);
    SourceBuild.Layers layers = new SourceBuild.Layers(environment, flags, choices.flags());
    MacroAnswers facts = record.map(BuildRecord::facts).orElse(MacroAnswers.NONE);
    boolean stated = choices.complete() && lost.isEmpty();
    return new SourceBuild(
        source, lost, layers, new Oracle(compiler, layers.all(), stated, "", facts, lost));
  }

  private Optional<BuildRecord> recordOf(Path source) {
    return records.stream()
        .flatMap(List::stream)
        .filter(record -> Locations.real(record.source()).equals(Locations.real(source)))
        .findFirst();
  }

  private Optional<Listed> listed(Path source) {
    Optional<BuildRecord> record = recordOf(source);
    List<Path> paths;
    if (record.isPresent()) {
      paths = record.get().database().filter(Files::isRegularFile).stream().toList();
    } else if (choices.database().isPresent()) {
      paths = List.of(Database.at(choices.database().get()));
    } else {
      paths =
          Stream.of(main, source)
              .flatMap(one -> Database.nearest(one).stream())
              .distinct()
              .toList();
    }
    for (Path database : paths) {
      List<Entry> entries = entries(database, source);
      if (!entries.isEmpty()) {
        return Optional.of(new Listed(database, entries));
      }
    }
    if (!source.equals(main) && (record.isEmpty() || !paths.isEmpty())) {
      return listed(main).map(Builds::borrowed);
    }
    if (record.isEmpty() && choices.database().isPresent()) {
      throw new FileFailure(
          paths.getFirst() + " has no entry for " + source + "; give -I and -D instead");
    }
    return Optional.empty();
  }

  /** A source without an entry may be compiled with the macros of the first, or without. */
  private static Listed borrowed(Listed first) {
    Entry entry = first.entries().getFirst();
    Entry bare = new Entry(entry.compiler(), entry.flags().only(flag -> !flag.isMacro()), "");
    return new Listed(first.database(), List.of(entry, bare));
  }

  private Database open(Path path) {
    Set<String> names = new HashSet<>(choices.generated().stream().toList());
    sources.stream()
        .flatMap(source -> Stream.of(source, Locations.real(source)))
        .forEach(source -> names.add(String.valueOf(source.getFileName())));
    return new Database(path, names, inputs);
  }

  private List<Entry> entries(Path path, Path source) {
    Database database = databases.computeIfAbsent(path, this::open);
    Path real = Locations.real(source);
    List<Entry> entries = database.entries(file -> Locations.real(file).equals(real));
    if (entries.isEmpty() && !choices.outputs().isEmpty() && choices.generated().isPresent()) {
      entries = database.entries(file -> file.endsWith(choices.generated().get()));
    }
    for (String output : choices.outputs()) {
      List<Entry> preferred =
          entries.stream()
              .filter(entry -> Pattern.compile(output).matcher(entry.output()).find())
              .toList();
      if (!preferred.isEmpty()) {
        entries = preferred;
        break;
      }
    }
    return entries.stream()
        .map(entry -> new Entry(entry.compiler(), entry.flags(), ""))
        .distinct()
        .toList();
  }

  /**
   * Compilers take CPATH as -I, and C_INCLUDE_PATH as -isystem. An empty part is the current
   * folder.
   */
  private static Flags searchPath() {
    List<String> words = new ArrayList<>();
    Stream.of(Map.entry("CPATH", "-I"), Map.entry("C_INCLUDE_PATH", "-isystem"))
        .forEach(
            variable ->
                Optional.ofNullable(System.getenv(variable.getKey()))
                    .filter(list -> !list.isEmpty())
                    .stream()
                    .flatMap(list -> Arrays.stream(list.split(File.pathSeparator, -1)))
                    .forEach(
                        folder ->
                            words.addAll(
                                List.of(variable.getValue(), folder.isEmpty() ? "." : folder))));
    return Flags.parse(words, Path.of(""));
  }

  /** The other ways in which the database builds the sources that have been read. */
  public List<Builds> alternatives() {
    return Stream.iterate(1, next -> next < variants, next -> next + 1)
        .map(next -> new Builds(sources, choices, compiler, records, inputs, next))
        .toList();
  }

  /** Whether both have read the function alike for certain. */
  public boolean agrees(Builds other) {
    return builds.keySet().stream().allMatch(source -> words(source).equals(other.words(source)));
  }

  private List<String> words(Path source) {
    return build(source).record().words(Path::toString);
  }

  /** A test that came out otherwise in the other, if there is one. */
  public Optional<Span> disagreement(Builds other) {
    List<Decision> own = decisions();
    List<Decision> others = other.decisions();
    return Stream.concat(own.stream(), others.stream())
        .filter(decision -> own.contains(decision) != others.contains(decision))
        .flatMap(
            one -> one instanceof Decision.OfMacro macro ? Stream.of(macro.span()) : Stream.empty())
        .findFirst();
  }

  private List<Decision> decisions() {
    return builds.values().stream().flatMap(build -> build.decisions().stream()).toList();
  }

  /** The lines for the opening comment. None if no build could have read the sources otherwise. */
  public List<List<String>> records(Function<Path, String> spelling) {
    if (choices.database().isEmpty()
        && builds.values().stream().map(SourceBuild::record).allMatch(BuildRecord::isEmpty)) {
      return List.of();
    }
    return builds.values().stream().map(build -> build.record().words(spelling)).toList();
  }

  /**
   * See {@link Guard}. A named database and a forced header may give the generated file flags of
   * its own.
   */
  public String guard() {
    SourceBuild build = build(main);
    return choices.database().isEmpty() && build.forced().isEmpty() ? Guard.of(build) : "";
  }

  public Subject.Flags checkFlags(Path source, boolean mentionsOpenMp) {
    return build(source).checkFlags(mentionsOpenMp);
  }

  /** Refuses where a database that nobody named has come to contradict the record. */
  public void requireAsRecorded() {
    if (choices.database().isEmpty()) {
      builds.forEach(
          (source, build) -> recordOf(source).ifPresent(record -> record.requireKeptBy(build)));
    }
  }

  /** For a comment without a record, the macros that decide now and may have been others then. */
  private Stream<Decision.OfMacro> unrecorded(SourceBuild build) {
    if (records.filter(List::isEmpty).isEmpty() || choices.database().isPresent()) {
      return Stream.empty();
    }
    return build.decisions().stream()
        .flatMap(one -> one instanceof Decision.OfMacro macro ? Stream.of(macro) : Stream.empty())
        .filter(Decision.OfMacro::changesResults);
  }

  /** Whether it is undefined only because nothing gives the flags. */
  private boolean isGuess(SourceBuild build, Decision.OfMacro macro) {
    return macro.answer() instanceof Answer.No && !build.hasDatabase() && !choices.complete();
  }

  /**
   * A comment without a record may have been made with a database that has gone. This is the error
   * for the case that the new code does not compute what the old does.
   */
  public Optional<Rejection> doubt() {
    return builds.values().stream()
        .flatMap(build -> unrecorded(build).filter(macro -> isGuess(build, macro)))
        .findFirst()
        .map(
            macro ->
                Rejection.at(
                    macro.span(),
                    "cannot tell whether your build defines "
                        + macro.name()
                        + ": the derivative's comment has no record of it, and its code would change",
                    "configure the build again, or run polyad diff with the comment's options and your flags"));
  }

  /** For the unrecorded macros that a database or the compiler settles. */
  public List<Diagnostic> warnings() {
    return builds.values().stream()
        .flatMap(build -> unrecorded(build).filter(macro -> !isGuess(build, macro)))
        .map(
            macro ->
                Diagnostic.warning(
                        macro.span(),
                        macro.name()
                            + " counts as "
                            + (macro.answer() instanceof Answer.No ? "undefined" : "defined")
                            + ", and the derivative's comment has no record of it")
                    .withRemedy("if your build says otherwise, run polyad diff with its flags"))
        .toList();
  }
}
