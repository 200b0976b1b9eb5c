package org.polyad;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Routine;
import org.polyad.core.emit.c.CEmitter;
import org.polyad.core.emit.cuda.CudaEmitter;
import org.polyad.core.emit.java.JavaEmitter;
import org.polyad.core.inspect.Inspection;
import org.polyad.core.passes.Progress;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.diagram.page.Page;
import org.polyad.files.Depfile;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.Stamp;
import org.polyad.files.Transaction;
import org.polyad.python.PythonModule;
import org.polyad.run.RunFailure;
import org.polyad.run.Subject;

/** A generated function, in memory. */
public final class Derivative {
  private final Program program;
  private final Options options;
  private final Compilation compilation;
  private final Code code;
  private final String signature;
  private final Optional<String> python;

  /** A target's files by name, the code first, and its printer's warnings. */
  private record Code(
      List<Map.Entry<String, String>> files, List<Diagnostic> warnings, List<CEmitter.Loan> loans) {
    private static Stream<Diagnostic> notes(Routine routine, List<CEmitter.Loan> loans) {
      return loans.stream()
          .map(loan -> Diagnostic.note(routine.original().span(), CEmitter.instruction(loan)));
    }

    static Code of(Routine routine, Target target, Program program) {
      String name = routine.request().name();
      Progress.enter("printing " + name);
      return switch (target) {
        case OPENMP, C -> {
          CEmitter.Files files = CEmitter.emit(routine);
          yield new Code(
              List.of(
                  Map.entry(name + ".c", program.guard() + files.source()),
                  Map.entry(name + ".h", files.header())),
              notes(routine, files.loans()).toList(),
              files.loans());
        }
        case CUDA -> {
          CudaEmitter.Files files = CudaEmitter.emit(routine);
          yield new Code(
              List.of(
                  Map.entry(name + ".cu", program.guard() + files.source()),
                  Map.entry(CudaEmitter.headerName(routine), files.header())),
              Stream.concat(files.warnings().stream(), notes(routine, files.loans())).toList(),
              files.loans());
        }
        case JAVA -> {
          String className = program.classPrefix() + name;
          yield new Code(
              List.of(
                  Map.entry(
                      className + ".java",
                      JavaEmitter.emit(routine, program.packageName(), className))),
              List.of(),
              List.of());
        }
      };
    }
  }

  Derivative(Program program, Options options, Compilation compilation) {
    this.program = program;
    this.options = options.withFunction(compilation.routine().original().name());
    this.compilation = compilation;
    this.code = Code.of(compilation.routine(), options.target(), program);
    this.signature =
        options.target() == Target.JAVA
            ? JavaEmitter.signature(compilation.routine())
            : CEmitter.signature(compilation.routine());
    this.python =
        options.python()
            ? Optional.of(PythonModule.of(compilation.routine(), signature))
            : Optional.empty();
  }

  /** The name of the generated function. */
  public String name() {
    return compilation.routine().request().name();
  }

  public String signature() {
    return signature;
  }

  /** The choices that made it, with the function named. */
  public Options options() {
    return options;
  }

  /** Warnings and notes. */
  public List<Problem> problems() {
    return Problem.all(
        Stream.of(program.warnings(), compilation.diagnostics(), code.warnings())
            .flatMap(List::stream)
            .toList());
  }

  /**
   * Every file that was read to make it: the sources, their headers, and any compilation database.
   */
  public List<Path> inputs() {
    return program.inputs();
  }

  /**
   * The analyses and decisions, as {@code polyad explain} prints them. For people: the wording may
   * change.
   */
  public String explanation() {
    return Explanation.of(compilation, signature);
  }

  String json() {
    return JsonExplanation.of(compilation, signature, inspection());
  }

  String html() {
    return Page.of(inspection().with(compilation.report().blocks()), explanation());
  }

  private Inspection inspection() {
    Routine routine = compilation.routine();
    return routine.whole().isPresent()
        ? Inspection.ofOutline(routine.original(), routine.request())
        : Inspection.of(routine.original(), routine.request());
  }

  /** The folder of the source, where files go by default. */
  public Path defaultFolder() {
    return Locations.folderOf(program.source().path());
  }

  /**
   * The files as they would be in a folder: first the code, then any header, then any files to
   * compile in place of sources, then any module.
   */
  public List<GeneratedFile> files(Path folder) throws PolyadException {
    List<GeneratedFile> files = new ArrayList<>();
    try {
      for (Map.Entry<String, String> file : code.files()) {
        Path path = folder.resolve(file.getKey());
        files.add(new GeneratedFile(path, stamp(path).above(file.getValue())));
      }
      for (CEmitter.Loan loan : code.loans()) {
        Path path = folder.resolve(loan.fileName());
        String source = Locations.relative(Locations.homeOf(path), Path.of(loan.source().name()));
        files.add(
            new GeneratedFile(
                path, stamp(path).above("#include \"" + source + "\"\n\n" + loan.text())));
      }
      Path module = folder.resolve(name() + ".py");
      python.ifPresent(
          text -> files.add(new GeneratedFile(module, stamp(module).abovePython(text))));
    } catch (FileFailure failure) {
      throw new PolyadException(failure);
    }
    Set<Path> inputs = inputs().stream().map(Locations::real).collect(Collectors.toSet());
    for (GeneratedFile file : files) {
      // A source may well include the header of its own derivative.
      if (inputs.contains(Locations.real(file.path()))
          && (file == files.getFirst() || file.state() == FileState.FOREIGN)) {
        throw new PolyadException(
            file.path()
                + " is one of the sources, and is never replaced; choose another --name, or another folder with -o");
      }
    }
    return List.copyOf(files);
  }

  private Stamp stamp(Path file) {
    Path home = Locations.homeOf(file);
    return new Stamp(
        Locations.relative(home, program.source().path()),
        OptionWords.write(options, path -> Locations.relative(home, path)),
        program.records(path -> Locations.relative(home, path)));
  }

  /**
   * Writes all the files into a folder, or none, and creates the folder if need be.
   *
   * @param force whether to replace files that Polyad did not write, or that were edited since
   */
  public List<GeneratedFile> write(Path folder, boolean force) throws PolyadException {
    return write(files(folder), force, Map.of());
  }

  /** Also writes a rule that tells Make or Ninja which {@link #inputs} the files depend on. */
  public List<GeneratedFile> write(Path folder, boolean force, Path depfile)
      throws PolyadException {
    List<GeneratedFile> files = files(folder);
    List<Path> outputs = files.stream().map(GeneratedFile::path).toList();
    try {
      Depfile.requireReplaceable(depfile, outputs, inputs(), force);
      return write(files, force, Map.of(depfile, Depfile.rule(outputs, inputs())));
    } catch (FileFailure failure) {
      throw new PolyadException(failure);
    }
  }

  private static List<GeneratedFile> write(
      List<GeneratedFile> files, boolean force, Map<Path, String> others) throws PolyadException {
    Map<Path, String> texts = new LinkedHashMap<>(others);
    for (GeneratedFile file : files) {
      FileState state = force ? FileState.STALE : file.state();
      if (state.isProtected()) {
        String why =
            state == FileState.EDITED
                ? " was edited by hand"
                : " exists, and Polyad did not write it";
        throw new PolyadException(file.path() + why + "; move it away, or replace it with --force");
      }
      texts.put(file.path(), file.text());
    }
    try {
      Transaction.write(texts);
    } catch (FileFailure failure) {
      throw new PolyadException(failure);
    }
    return files;
  }

  /** The code by the names of its files, without the comment that opens each. */
  List<Map.Entry<String, String>> texts() {
    return code.files();
  }

  Optional<Rejection> doubt() {
    return program.doubt();
  }

  Subject subject() {
    return subject(Optional.empty());
  }

  /** A table is evaluated in C, in which Java can be printed only as a kernel. */
  Subject forTable() {
    if (options.target() != Target.JAVA || compilation.routine().whole().isEmpty()) {
      return subject();
    }
    Program again = program.unread();
    return new Routes(again, again.parse(), options, compilation.routine().request().budget())
        .inlined()
        .subject();
  }

  /** For check and bench. */
  Subject subject(Trial trial) {
    if (trial.setUp().isPresent() && program.cSources().isEmpty()) {
      throw new RunFailure("--setup is for sources in C; give data with --fill or --data");
    }
    boolean hasState =
        trial.setUp().isPresent()
            || compilation.routine().whole().isPresent() && options.target() != Target.JAVA;
    return subject(
        hasState
            ? Optional.of(
                program.declarations(compilation.routine().original().name(), trial.setUp()))
            : Optional.empty());
  }

  private Subject subject(Optional<Subject.Declarations> declarations) {
    return new Subject(
        compilation.routine(),
        program.cSources(),
        options.target() == Target.JAVA ? Optional.of(program.javaCode(name())) : Optional.empty(),
        declarations);
  }
}
