package org.polyad.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.Derivative;
import org.polyad.Outcome;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Trial;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that compiles a derivative and runs it. */
@Command(
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "",
      "CC names the C compiler. CFLAGS and LDFLAGS add to its flags.",
      "CLASSPATH names the libraries of a source in Java."
    })
abstract class TrialCommand implements Action {
  private final Polyad polyad;
  private final Console console;

  @Mixin Choices choices = new Choices();

  @Option(
      names = "--size",
      paramLabel = "N=100",
      description = "The value of an integer parameter, or in Java of A.length or A[0].length.")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--fill",
      paramLabel = "A=EXPR",
      description =
          "A parameter's data: a C or Java expression in the element number k, a random r in [0.5, 1.5), and the sizes.")
  List<String> fills = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "A=FILE",
      description = "A parameter's data from a .npy or CSV file, whose shape also gives the sizes.")
  List<String> data = new ArrayList<>();

  @Option(
      names = "--setup",
      paramLabel = "NAME",
      description =
          "A function in the sources that fills globals, or builds the arguments that its parameters are named after.")
  Optional<String> setUp = Optional.empty();

  @Mixin DecimalMark decimal = new DecimalMark();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up after this time. Default: 300.")
  Optional<Integer> timeout = Optional.empty();

  TrialCommand(Polyad polyad, Console console) {
    this.polyad = polyad;
    this.console = console;
  }

  abstract Outcome measure(Polyad with, Derivative derivative, Trial trial) throws PolyadException;

  @Override
  public int run() throws PolyadException {
    Trial trial;
    try {
      trial = trial();
    } catch (IllegalArgumentException wrong) {
      throw new WrongUsage(wrong);
    }
    Outcome outcome = measure(polyad, choices.derive(polyad, console), trial);
    console.out().print(outcome.text());
    return outcome.passed() ? Main.SUCCESS : Main.FAILURE;
  }

  private Trial trial() {
    Trial trial = Trial.defaults();
    for (String size : sizes.stream().flatMap(list -> Arrays.stream(list.split(","))).toList()) {
      Map.Entry<String, String> pair = WrongUsage.pair("--size", size, "n=100");
      if (!pair.getValue().strip().matches("-?\\d{1,15}")) {
        throw new WrongUsage("--size takes a whole number, as in n=100, not '" + size + "'");
      }
      trial = trial.withSize(pair.getKey(), Long.parseLong(pair.getValue().strip()));
    }
    for (String fill : fills) {
      Map.Entry<String, String> pair = WrongUsage.pair("--fill", fill, "index=k%n");
      trial = trial.withFill(pair.getKey(), pair.getValue());
    }
    for (String file : data) {
      Map.Entry<String, String> pair = WrongUsage.pair("--data", file, "x=x.npy");
      if (pair.getValue().isBlank()) {
        throw new WrongUsage("--data needs a parameter and a file, as in x=x.npy");
      }
      trial = trial.withData(pair.getKey(), decimal.table(Path.of(pair.getValue())));
    }
    if (setUp.isPresent()) {
      trial = trial.withSetup(setUp.get(), Path.of(""));
    }
    return timeout.map(Duration::ofSeconds).map(trial::withTimeLimit).orElse(trial);
  }

  @Command(
      name = "check",
      description = "Run the derivative and compare it with finite differences.")
  static final class CheckCommand extends TrialCommand {
    @Option(
        names = "-o",
        paramLabel = "DIR",
        description =
            "The folder that diff wrote to, whose files are compared with what is tested.")
    Optional<Path> folder = Optional.empty();

    CheckCommand(Polyad polyad, Console console) {
      super(polyad, console);
    }

    @Override
    Outcome measure(Polyad with, Derivative derivative, Trial trial) throws PolyadException {
      return with.check(derivative, folder.map(trial::withOutputFolder).orElse(trial));
    }
  }

  @Command(name = "bench", description = "Time the derivative against the original.")
  static final class BenchCommand extends TrialCommand {
    BenchCommand(Polyad polyad, Console console) {
      super(polyad, console);
    }

    @Override
    Outcome measure(Polyad with, Derivative derivative, Trial trial) throws PolyadException {
      return with.bench(derivative, trial);
    }
  }
}
