package org.polyad.run;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CEmitter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.library.Library;
import org.polyad.core.source.SourceFile;

/** Builds the harness around a subject with the user's C compiler. No shell takes part. */
final class Toolchain implements Builder {
  static final String PROGRAM = "polyad_harness";

  static final String EXACT = "-ffp-contract=off";
  static final String FORCE_THREADS = "-DPOLYAD_MIN_PARALLEL_WORK=0";
  static final String LOG = "polyad_compiler.log";
  private static final String OPENMP = "-fopenmp";
  private static final String REFERENCE = "polyad_reference";

  private static final String WATCH_THE_HEAP =
      "--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=aligned_alloc,--wrap=memalign,--wrap=posix_memalign";

  private final Workshop workshop;
  private final Settings settings;
  private final List<String> compiler;
  private final List<String> flags;
  private final List<String> openMp;
  private final List<String> objects = new ArrayList<>();
  private final List<String> harnessFlags = new ArrayList<>();
  private final List<String> linkerWords = new ArrayList<>();
  private Optional<Gpu> gpu = Optional.empty();

  /** Flags that the compiler does not know are left out. */
  Toolchain(Workshop workshop, Settings settings, List<String> wanted) {
    this.workshop = workshop;
    this.settings = settings;
    this.compiler = settings.compiler().isEmpty() ? List.of(findCompiler()) : settings.compiler();
    workshop.write("polyad_probe.c", "int main(void) { return 0; }\n");
    boolean knowsAll = accepts(join(wanted, List.of(OPENMP)));
    if (!knowsAll && !accepts(List.of())) {
      throw new RunFailure(
          "the C compiler "
              + String.join(" ", compiler)
              + " cannot build a program"
              + firstError()
              + "; install gcc and libc6-dev, or name another in CC");
    }
    this.flags =
        join(
            wanted.stream().filter(flag -> knowsAll || accepts(List.of(flag))).toList(),
            settings.flags());
    this.openMp = knowsAll || accepts(List.of(OPENMP)) ? List.of(OPENMP) : List.of();
  }

  @Override
  public boolean hasThreads() {
    return !openMp.isEmpty();
  }

  @Override
  public String toString() {
    return String.join(" ", join(compiler, flags, openMp));
  }

  @Override
  public void build(Subject subject, Inventory inventory, Map<Slot, String> fills) {
    List<Slot> slots = inventory.slots();
    Routine routine = subject.routine();
    CEmitter.Files code = CEmitter.emit(routine);
    String name = routine.request().name();
    workshop.write(name + ".h", code.header());
    List<String> preprocessor =
        subject.sources().map(Toolchain::preprocessorFlags).orElse(List.of());
    subject
        .sources()
        .ifPresentOrElse(
            sources -> compileSources(sources, routine, inventory, code.loans()),
            () -> compileReference(subject, inventory));
    if (routine.request().device()) {
      gpu = Optional.of(new Gpu(workshop, settings));
      objects.addAll(gpu.get().compile(routine, inventory, preprocessor, flags.contains(EXACT)));
      // The caller knows only the header of the C target, as after switching targets by relinking.
      compile(
          "the generated header",
          Glue.derivative(routine, inventory),
          join(
              preprocessor,
              inventory.anatomy().isPresent() ? List.of() : List.of(Gpu.RENAME_CALLER)));
      harnessFlags.add("-DPOLYAD_GPU");
    } else {
      compile(
          "the generated code",
          Glue.lineMark(name + ".c") + code.source() + Glue.derivative(routine, inventory),
          join(openMp, preprocessor));
    }
    compile(
        "the declaration of the globals",
        inventory.anatomy().isPresent()
            ? ObjectGlue.tables(inventory)
            : Glue.globals(routine, inventory),
        join(openMp, preprocessor));
    if (inventory.anatomy().isPresent()) {
      workshop.write("polyad_objects.c", resource("objects.c"));
      harnessFlags.add("-DPOLYAD_OBJECTS");
    }
    if (inventory.setUp().isPresent()) {
      harnessFlags.add("-DPOLYAD_SET_UP");
      linkerWords.add(WATCH_THE_HEAP);
      workshop.tellHarness(
          "POLYAD_SET_UP_FOLDER", settings.setUpFolder().toAbsolutePath().toString());
    }
    workshop.write("polyad_harness.c", resource("harness.c"));
    workshop.write("polyad_fill.c", Glue.fills(fills, slots));
    List<String> libraries =
        Library.linked(
            Stream.concat(Stream.of(routine), routine.kernels().stream())
                .flatMap(part -> part.original().body().stream())
                .toList());
    if (!link(List.of()) && !linkWith(libraries)) {
      String error = firstError();
      throw new RunFailure(
          error.contains("--fill")
              ? "a fill does not compile" + error + "; write a C expression in k, r and the sizes"
              : "the program does not link"
                  + error
                  + "; name the source that defines it after FILE, or its library in LDFLAGS"
                  + (libraries.isEmpty()
                      ? ""
                      : "; libopenblas-dev has BLAS and LAPACK, and liblapacke-dev has LAPACKE"));
    }
  }

  @Override
  public Optional<Gpu> gpu() {
    return gpu;
  }

  /** For what LDFLAGS has left undefined. Some systems have OpenBLAS only under its own name. */
  private boolean linkWith(List<String> libraries) {
    return !libraries.isEmpty()
        && (link(List.of("-lopenblas"))
            || link(libraries.stream().map(name -> "-l" + name).toList()));
  }

  private boolean link(List<String> libraries) {
    // Without the sections that nothing calls, the rest of the user's file needs no libraries.
    String dropUnused =
        System.getProperty("os.name", "").startsWith("Mac") ? "-dead_strip" : "--gc-sections";
    String forLinker = String.join(",", join(List.of(dropUnused), linkerWords));
    List<String> parts = List.of(inFolder("polyad_harness.c"), inFolder("polyad_fill.c"));
    List<String> rest =
        join(
            List.of("-w", "-o", inFolder(PROGRAM)),
            objects,
            settings.linkFlags(),
            libraries,
            List.of("-lm"));
    if (gpu.isEmpty()) {
      return run(
          join(parts, List.of("-Wl," + forLinker), harnessFlags, settings.flags(), openMp, rest));
    }
    return parts.stream()
            .allMatch(
                part ->
                    run(
                        join(
                            List.of("-w", "-c", part, "-o", part + ".o"),
                            harnessFlags,
                            settings.flags())))
        && gpu.get()
            .nvcc(
                join(
                    parts.stream().map(part -> part + ".o").toList(),
                    List.of("-Xlinker=" + forLinker),
                    rest));
  }

  private void compileSources(
      Subject.Sources sources, Routine routine, Inventory inventory, List<CEmitter.Loan> loans) {
    Procedure original = routine.original();
    for (int at = 0; at < sources.files().size(); at++) {
      SourceFile file = sources.files().get(at);
      Subject.Flags own = sources.flags().get(at);
      String caller =
          loans.stream()
                  .filter(loan -> loan.source().name().equals(file.name()))
                  .map(CEmitter.Loan::text)
                  .collect(Collectors.joining())
              + ObjectGlue.after(file, inventory)
              + (at == 0 ? Glue.original(original.name(), original, inventory) : "");
      boolean knowsAll = own.dialect().isEmpty() || accepts(own.dialect());
      compile(
          file.name(),
          Glue.lineMark(file.name()) + file.text() + "\n\n" + caller,
          own.dialect().stream().filter(flag -> knowsAll || accepts(List.of(flag))).toList(),
          join(
              List.of("-Dmain=polyad_main" + at, "-iquote", folderOf(file)),
              own.preprocessor(),
              own.openMp() && !routine.request().device() ? openMp : List.of()));
    }
  }

  private void compileReference(Subject subject, Inventory inventory) {
    CEmitter.Files code = CEmitter.emit(subject.plainOriginal(REFERENCE));
    workshop.write(REFERENCE + ".h", code.header());
    compile(
        "the original",
        code.source() + Glue.original(REFERENCE, subject.routine().original(), inventory),
        List.of());
  }

  private void compile(String what, String text, List<String> more) {
    compile(what, text, List.of(), more);
  }

  /** Polyad's own flags, which choose the level of optimisation, override the first ones. */
  private void compile(String what, String text, List<String> first, List<String> more) {
    String stem = "polyad_part" + objects.size();
    workshop.write(stem + ".c", text);
    objects.add(inFolder(stem + ".o"));
    if (!run(
        join(
            List.of(
                "-w",
                "-c",
                "-ffunction-sections",
                "-fdata-sections",
                inFolder(stem + ".c"),
                "-o",
                objects.getLast()),
            first,
            flags,
            more))) {
      throw new RunFailure(
          what
              + " does not compile"
              + firstError()
              + "; give the compiler what it lacks with -I, -D or CFLAGS");
    }
  }

  private static List<String> preprocessorFlags(Subject.Sources sources) {
    List<String> words = new ArrayList<>();
    sources.files().forEach(file -> words.addAll(List.of("-iquote", folderOf(file))));
    words.addAll(sources.flags().getFirst().preprocessor());
    return words;
  }

  private static String folderOf(SourceFile file) {
    return Path.of(file.name()).toAbsolutePath().resolveSibling("").toString();
  }

  private boolean accepts(List<String> candidates) {
    return run(
        join(
            candidates,
            settings.flags(),
            List.of(inFolder("polyad_probe.c"), "-o", inFolder("polyad_probe"))));
  }

  private boolean run(List<String> arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(join(compiler, arguments))
            .redirectErrorStream(true)
            .redirectOutput(new File(inFolder(LOG)));
    builder.environment().put("LC_ALL", "C");
    try {
      return workshop.finish(workshop.start(builder)) == 0;
    } catch (IOException missing) {
      throw new RunFailure(
          "cannot start the C compiler "
              + compiler.getFirst()
              + "; install gcc or clang, or name a compiler in CC",
          missing);
    }
  }

  private String firstError() {
    List<String> lines = workshop.lines(LOG);
    return lines.stream()
        .filter(
            line -> line.matches("(?s).*(error:|[Uu]ndefined|multiple definition|cannot find).*"))
        .findFirst()
        .or(() -> lines.stream().findFirst())
        .map(
            line ->
                " ("
                    + line.replace(workshop.folder() + File.separator, "")
                        .replaceFirst("^.*\\(\\.\\w+\\S*\\): ", "")
                        .strip()
                    + ")")
        .orElse("");
  }

  private String inFolder(String name) {
    return workshop.folder().resolve(name).toString();
  }

  private static String findCompiler() {
    return Compilers.onPath()
        .orElseThrow(
            () ->
                new RunFailure(
                    "no C compiler is on the PATH; install gcc or clang, or name a compiler in CC"));
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Toolchain.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @SafeVarargs
  private static List<String> join(List<String>... parts) {
    List<String> all = new ArrayList<>();
    for (List<String> part : parts) {
      all.addAll(part);
    }
    return all;
  }
}
