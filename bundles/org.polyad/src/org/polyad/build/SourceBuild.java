package org.polyad.build;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyad.build.Flags.Flag;
import org.polyad.files.Locations;
import org.polyad.lang.c.preprocess.Answer;
import org.polyad.lang.c.preprocess.Build;
import org.polyad.lang.c.preprocess.Decision;
import org.polyad.lang.c.preprocess.Names;
import org.polyad.lang.c.preprocess.Prelude;
import org.polyad.lang.c.preprocess.Quirk;
import org.polyad.run.Subject;

/** How one source is built, and what of that has decided its reading. */
final class SourceBuild implements Build {
  /**
   * Where flags come from. A later layer's macros win, and the options' folders come first.
   *
   * @param entry those of the database, or of the record that stands for it
   */
  record Layers(Flags environment, Flags entry, Flags options) {
    Flags all() {
      return options
          .only(Flag::isFolder)
          .plus(environment.only(flag -> !flag.isFolder()))
          .plus(entry)
          .plus(options.only(flag -> !flag.isFolder()))
          .plus(environment.only(Flag::isFolder));
    }
  }

  /** These build for another machine, or need more at the link. */
  private static final Pattern NOT_FOR_CHECK =
      Pattern.compile(
          "-m(16|x?32|long-double.*|cpu=.*)|--target.*|.*sysroot.*|-f(sanitize.*|(no-)?(pic|PIC|pie|PIE)|open.*)");

  private final Path source;
  private final Optional<Path> database;
  private final Layers layers;
  private final Flags flags;
  private final Oracle oracle;
  private final Map<String, Flag> macroFlags;
  private final Map<String, String> macros = new LinkedHashMap<>();
  private final Map<Folder, Flag> folders = new LinkedHashMap<>();
  private final Map<List<Object>, Answer> answers = new HashMap<>();
  private final Set<Decision> decisions = new LinkedHashSet<>();

  SourceBuild(Path source, Optional<Path> database, Layers layers, Oracle oracle) {
    this.source = source;
    this.database = database;
    this.layers = layers;
    this.flags = layers.all();
    this.oracle = oracle;
    this.macroFlags = flags.macros();
    for (Flag flag : macroFlags.values()) {
      String[] parts = flag.value().split("=", 2);
      if (parts.length == 2) {
        macros.put(parts[0], parts[1]);
      }
    }
    for (Flag flag : flags.folders()) {
      Search search =
          switch (flag.option()) {
            case "-iquote" -> Search.QUOTES;
            case "-idirafter" -> Search.LATE;
            default -> Search.EARLY;
          };
      folders.putIfAbsent(new Folder(search, flag.value()), flag);
    }
  }

  @Override
  public Map<String, String> macros() {
    return macros;
  }

  @Override
  public List<Folder> folders() {
    return List.copyOf(folders.keySet());
  }

  /** Compilers take all of -imacros before any of -include. */
  @Override
  public List<Forced> forced() {
    return flags.only(Flag::isForced).all().stream()
        .map(flag -> new Forced(flag.value(), "-imacros".equals(flag.option())))
        .sorted(Comparator.comparing(forced -> !forced.macrosOnly()))
        .toList();
  }

  @Override
  public Answer macro(String name, Prelude prelude) {
    if (isUndefined(name)) {
      return new Answer.No(layers.options().macros().containsKey(name) ? "" : name);
    }
    return answers.computeIfAbsent(List.of(name, prelude), key -> oracle.macro(name, prelude));
  }

  /** A -U does not keep the library from defining its own. */
  private boolean isUndefined(String name) {
    return macroFlags.containsKey(name)
        && "-U".equals(macroFlags.get(name).option())
        && (layers.options().macros().containsKey(name) || Names.isTuning(name));
  }

  @Override
  public Answer openMp() {
    if (isUndefined(Names.OPENMP)) {
      return macro(Names.OPENMP, Prelude.EMPTY);
    }
    return oracle
        .openMp()
        .filter(any -> !macros.containsKey(Names.OPENMP))
        .orElseGet(Build.super::openMp);
  }

  @Override
  public boolean wouldName(String macro) {
    return oracle.stated() || oracle.lost().isPresent() || macroFlags.containsKey(macro);
  }

  @Override
  public List<String> foldersNear(String header) {
    return NearFolders.holding(header, source).stream().map(Path::toString).toList();
  }

  @Override
  public Answer query(String condition) {
    return oracle.query(condition);
  }

  @Override
  public Optional<Boolean> recall(String condition) {
    return oracle.recorded().condition(condition);
  }

  @Override
  public boolean isForeign(String name, Prelude prelude) {
    return oracle.isForeign(name, prelude);
  }

  @Override
  public boolean changes(String name, String replacement, Prelude prelude) {
    return oracle.changes(name, replacement, prelude);
  }

  @Override
  public boolean mayHaveQuirks() {
    return oracle.mayHaveQuirks();
  }

  @Override
  public Optional<String> cause(Quirk quirk) {
    return oracle.cause(quirk);
  }

  @Override
  public String resolve(String folder, String name) {
    return Flags.resolve(Path.of(folder), name).toString().replace(File.separatorChar, '/');
  }

  @Override
  public String identity(String path) {
    return Locations.real(Path.of(path)).toString();
  }

  @Override
  public boolean isOfSystem(Folder folder) {
    Path path = Locations.real(Path.of(folder.path()));
    return Stream.of(
            List.of("stdio.h", "stdlib.h"),
            List.of("stddef.h", "stdarg.h"),
            List.of("bits/types.h"))
        .anyMatch(names -> names.stream().map(path::resolve).allMatch(Files::exists));
  }

  @Override
  public void decided(Set<Decision> more) {
    decisions.addAll(more);
  }

  boolean hasDatabase() {
    return database.isPresent();
  }

  Flags entry() {
    return layers.entry();
  }

  Set<Decision> decisions() {
    return decisions;
  }

  /** Whether a macro's value comes from the options, which the comment holds anyway. */
  boolean isOption(String macro) {
    return layers.options().macros().containsKey(macro);
  }

  BuildRecord record() {
    List<Path> named =
        folders.entrySet().stream()
            .filter(folder -> decisions.contains(new Decision.Searched(folder.getKey())))
            .filter(folder -> layers.options().all().contains(folder.getValue()))
            .map(folder -> Path.of(folder.getKey().path()))
            .toList();
    return new BuildRecord(
        source,
        database,
        used(layers.entry()),
        used(layers.environment()),
        named,
        MacroAnswers.of(decisions));
  }

  /** With the macros sorted, since their order no longer matters. */
  private Flags used(Flags layer) {
    List<Flag> used = new ArrayList<>();
    decisions.stream()
        .flatMap(
            one ->
                one instanceof Decision.Given given
                    ? Stream.of(new Flag("-D", given.head() + "=" + given.replacement()))
                    : Stream.empty())
        .filter(flag -> layer.all().contains(flag) && !isOption(flag.macro()))
        .distinct()
        .sorted(Comparator.comparing(Flag::value))
        .forEach(used::add);
    folders.forEach(
        (folder, flag) -> {
          // Without the database, tests that do not matter may include other headers than they did.
          boolean isKept = oracle.lost().isPresent() && layers.entry().all().contains(flag);
          if ((isKept || decisions.contains(new Decision.Searched(folder)))
              && layer.all().contains(flag)
              && !layers.options().all().contains(flag)) {
            used.add(flag);
          }
        });
    used.addAll(layer.only(Flag::isForced).all());
    flags.quirks().stream().filter(layer.all()::contains).forEach(used::add);
    return new Flags(used);
  }

  /**
   * How {@code check} builds the source for this machine. It adds its own -O, so the macros that
   * such flags set are pinned as they were read.
   */
  Subject.Flags checkFlags(boolean mentionsOpenMp) {
    List<String> preprocessor = new ArrayList<>();
    List<String> dialect = new ArrayList<>();
    for (Flag flag : flags.all()) {
      if (flag.isFolder()) {
        preprocessor.addAll(
            List.of(flag.option(), Path.of(flag.value()).toAbsolutePath().toString()));
      } else if (flag.isForced()) {
        preprocessor.addAll(List.of(flag.option(), flag.value()));
      } else if (flag.isMacro()) {
        // The derivative needs the compiler's own macros as they are.
        boolean isOfCompiler =
            Names.isTuning(flag.macro())
                || Names.isReserved(flag.macro()) && "-U".equals(flag.option());
        (isOfCompiler ? dialect : preprocessor).add(flag.option() + flag.value());
      } else if (!NOT_FOR_CHECK.matcher(flag.option()).matches()) {
        dialect.add(flag.option());
      }
    }
    MacroAnswers.of(decisions)
        .macros()
        .forEach(
            (name, answer) -> {
              if (Names.isTuning(name) && !Names.OPENMP.equals(name)) {
                dialect.add("-U" + name);
                if (!(answer instanceof Answer.No)) {
                  dialect.add(
                      "-D"
                          + name
                          + (answer instanceof Answer.Definition known
                              ? "=" + known.replacement()
                              : ""));
                }
              }
            });
    return new Subject.Flags(
        preprocessor, dialect, mentionsOpenMp && !(openMp() instanceof Answer.No));
  }
}
