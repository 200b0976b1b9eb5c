package org.polyad;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.polyad.core.FrontEnd;
import org.polyad.core.Request;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.Rejection;
import org.polyad.files.Locations;
import org.polyad.run.Bench;
import org.polyad.run.Check;
import org.polyad.table.Tabulation;

/**
 * Differentiates functions.
 *
 * <pre>{@code
 * Derivative adjoint = Polyad.create().derive(Source.read(file), Options.defaults());
 * adjoint.write(adjoint.defaultFolder(), false);
 * }</pre>
 *
 * <p>Any number of threads may share an instance. Calls block, and throw CancellationException once
 * the calling thread is interrupted or {@link #withCancellation} says so.
 */
public final class Polyad {
  private static final String BUDGET_VARIABLE = "POLYAD_ISL_BUDGET";

  private final BooleanSupplier cancelled;
  private final Reading reading;
  private final OptionalLong budget;

  private Polyad(BooleanSupplier cancelled, Reading reading, OptionalLong budget) {
    this.cancelled = cancelled;
    this.reading = reading;
    this.budget = budget;
  }

  public static Polyad create() {
    return new Polyad(
        () -> false, new Reading(List.of(), "", Optional.empty()), OptionalLong.empty());
  }

  /** A copy that asks, on the calling thread and many times a second, whether to give up. */
  public Polyad withCancellation(BooleanSupplier isCancelled) {
    return new Polyad(isCancelled, reading, budget);
  }

  /**
   * A copy that reads these texts in place of the headers and further sources that they stand for.
   */
  public Polyad withUnsaved(List<Source> files) {
    return new Polyad(
        cancelled, new Reading(List.copyOf(files), reading.compiler(), Optional.empty()), budget);
  }

  /**
   * A copy that asks this C compiler for the macros that it and its headers define. It is quoted as
   * for a shell, though none runs. Blank means that of CC, or else the first on the PATH. Take it
   * only from the user.
   */
  public Polyad withCompiler(String command) {
    return new Polyad(cancelled, new Reading(reading.unsaved(), command, Optional.empty()), budget);
  }

  /**
   * A copy that lets isl spend so many operations on each loop nest. A smaller budget gives slower
   * code, never wrong code, and with 0 isl is not needed. Overrides POLYAD_ISL_BUDGET.
   */
  public Polyad withIslBudget(long operations) {
    if (operations < 0) {
      throw new IllegalArgumentException("a budget cannot be negative");
    }
    return new Polyad(cancelled, reading, OptionalLong.of(operations));
  }

  /** The functions that a source defines, in order. */
  public List<FunctionInfo> functions(Source source, Options options) throws PolyadException {
    return Worker.run(
        cancelled,
        () ->
            new Program(source, options, reading)
                .parse().definitions().stream().map(FunctionInfo::new).toList());
  }

  /** The parameters of the chosen function, in order, and then its result if it has one. */
  public List<ParameterInfo> parameters(Source source, Options options) throws PolyadException {
    return Worker.run(
        cancelled,
        () -> {
          Program program = new Program(source, options, reading);
          return ParameterInfo.all(new Routes(program, program.parse(), options, 0).outline());
        });
  }

  /** The signature that {@link #derive} would give, usually much sooner. */
  public String signature(Source source, Options options) throws PolyadException {
    try {
      return withIslBudget(0).derive(source, options).signature();
    } catch (PolyadException perhapsForLackOfIsl) {
      return derive(source, options).signature();
    }
  }

  /**
   * The files that reading a source takes, as far as reading gets. Unlike {@link
   * Derivative#inputs}, this serves a broken source too.
   */
  public List<Path> inputs(Source source, Options options) {
    Program program = new Program(source, options, reading);
    try {
      return Worker.run(
          cancelled,
          () -> {
            new Routes(program, program.parse(), options, 0).outline();
            return program.inputs();
          });
    } catch (PolyadException broken) {
      return program.inputs();
    }
  }

  /** Generates a function in memory. */
  public Derivative derive(Source source, Options options) throws PolyadException {
    return derive(source, options, stage -> {});
  }

  /**
   * Likewise, and says what it is doing, on the calling thread and many times a second. The words
   * are for people, and may change.
   */
  public Derivative derive(Source source, Options options, Consumer<String> progress)
      throws PolyadException {
    Optional<String> conflict = options.conflict();
    if (conflict.isPresent()) {
      throw new PolyadException(conflict.get());
    }
    long operations = budget.isPresent() ? budget.getAsLong() : defaultBudget();
    return Worker.run(
        cancelled,
        progress,
        () -> {
          Program program = new Program(source, options, reading);
          FrontEnd.Unit unit = program.parse();
          Options chosen =
              options.withTarget(Language.of(source.path()).target(options.chosenTarget()));
          if (chosen.conflict().isPresent()) {
            throw new PolyadException(chosen.conflict().get());
          }
          return new Routes(program, unit, chosen, operations).derive();
        });
  }

  /**
   * Generates again, from the present source, the function that a generated file holds. Its files
   * belong in that file's folder, and the file is one of them whatever its comment says. The
   * choices, and the record of how the source was read, are those of {@link Origin#principal}.
   */
  public Derivative derive(Origin of) throws PolyadException {
    Origin origin = of.principal();
    if (String.valueOf(of.file().getFileName()).endsWith(".py") && !origin.options().python()) {
      throw new PolyadException(
          of.file()
              + " is left from older choices than those of "
              + origin.file()
              + "; delete it, or run polyad diff with --python");
    }
    Path path = origin.source();
    Optional<Source> open =
        reading.unsaved().stream()
            .filter(file -> Locations.real(file.path()).equals(Locations.real(path)))
            .findFirst();
    if (open.isEmpty() && !Files.isRegularFile(path)) {
      throw new PolyadException(
          "the source of "
              + origin.file()
              + ", "
              + path
              + ", is gone; generate the file again with polyad diff, or delete it");
    }
    Reading asRecorded =
        new Reading(reading.unsaved(), reading.compiler(), Optional.of(origin.records()));
    Polyad again = new Polyad(cancelled, asRecorded, budget);
    Source source = open.isPresent() ? open.get() : Source.read(path);
    Derivative derivative = again.derive(source, origin.options());
    Optional<Rejection> doubt = derivative.doubt();
    // Versions differ in how they share a loop among threads, so the plain loop may match instead.
    if (doubt.isPresent()
        && !origin.holds(derivative)
        && !(origin.options().target() == Target.OPENMP
            && origin.holds(again.derive(source, origin.options().withTarget(Target.C))))) {
      throw new PolyadException(doubt.get());
    }
    if (derivative.files(Locations.folderOf(origin.file())).stream()
        .noneMatch(file -> file.path().equals(origin.file()))) {
      throw new PolyadException(
          origin.file()
              + " holds "
              + derivative.name()
              + " under another name; generate it again with polyad diff --name, or delete it");
    }
    return derivative;
  }

  /**
   * Compiles a derivative, runs it in a child process, and compares it with the original and with
   * finite differences of the original. The outcome's text also tells of its files on disk that
   * hold other code.
   *
   * @throws PolyadException if it cannot be built, or no arguments suit the original
   */
  public Outcome check(Derivative derivative, Trial trial) throws PolyadException {
    requireRunnable(derivative, "check");
    Path folder = trial.outputFolder().orElse(derivative.defaultFolder());
    return Worker.run(
        cancelled,
        () ->
            new Outcome(
                Check.run(derivative.subject(trial), trial.settings()),
                StoredFiles.differences(folder, derivative.texts())));
  }

  /**
   * Compiles a derivative, and times it against the original in a child process.
   *
   * @throws PolyadException if it cannot be built or run
   */
  public Outcome bench(Derivative derivative, Trial trial) throws PolyadException {
    requireRunnable(derivative, "bench");
    return Worker.run(
        cancelled, () -> new Outcome(Bench.run(derivative.subject(trial), trial.settings())));
  }

  /**
   * Compiles the adjoint or tangent of a function of scalars, and writes a table again with the
   * value and the gradient of each row. Of the trial, the compiler counts, and the time limit holds
   * for each row. The writer is flushed and left open.
   *
   * @return warnings
   * @throws PolyadException at the first bad row, when the rows above it have been written
   */
  public List<Problem> evaluate(Derivative derivative, Table table, Trial trial, Writer out)
      throws PolyadException {
    return Worker.run(
        cancelled,
        () ->
            Problem.all(
                Tabulation.run(
                    derivative.forTable(),
                    trial.settings(),
                    table.file(),
                    table.decimalMark(),
                    out)));
  }

  /** The facts of {@link Derivative#explanation} and of the IDE's views, as JSON. Its keys stay. */
  public String explainAsJson(Derivative derivative) throws PolyadException {
    return Worker.run(cancelled, derivative::json);
  }

  /** The IDE's views of a derivative's original and its adjoint, as one self-contained page. */
  public String explainAsHtml(Derivative derivative) throws PolyadException {
    return Worker.run(cancelled, derivative::html);
  }

  /**
   * Reads the chosen function, and hands it to Polyad's own views on the compiler's thread.
   *
   * @noreference This method is not intended to be referenced by clients.
   */
  public <T> T inspect(Source source, Options options, BiFunction<Procedure, Request, T> work)
      throws PolyadException {
    long operations = budget.isPresent() ? budget.getAsLong() : defaultBudget();
    return Worker.run(
        cancelled,
        () -> {
          Program program = new Program(source, options, reading);
          FrontEnd.Unit unit = program.parse();
          Procedure original = program.lower(unit);
          return work.apply(
              original, new Routes(program, unit, options, operations).request(original));
        });
  }

  private static void requireRunnable(Derivative derivative, String command)
      throws PolyadException {
    Optional<String> option = derivative.options().composition();
    if (option.isPresent()) {
      throw new PolyadException(
          command
              + " does not take "
              + option.get()
              + "; run it on the plain adjoint and tangent, which that function is made from");
    }
  }

  private static long defaultBudget() throws PolyadException {
    String text = System.getenv().getOrDefault(BUDGET_VARIABLE, "").strip();
    if (!text.matches("\\d{0,18}")) {
      throw new PolyadException(
          BUDGET_VARIABLE + " is '" + text + "'; set it to a number of operations, or unset it");
    }
    return text.isEmpty() ? Request.DEFAULT_BUDGET : Long.parseLong(text);
  }
}
