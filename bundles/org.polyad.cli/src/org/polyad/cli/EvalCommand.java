package org.polyad.cli;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Table;
import org.polyad.Trial;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "eval",
    description = "Print a table with the value and the gradient of each row.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {"", "CC names the C compiler. CFLAGS and LDFLAGS add to its flags."})
final class EvalCommand implements Action {
  private final Polyad polyad;
  private final Console console;

  @Option(
      names = "--table",
      required = true,
      paramLabel = "DATA.csv",
      description = "A table with a column for each parameter, or - for standard input.")
  Path file = Path.of("-");

  @Mixin DecimalMark decimal = new DecimalMark();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up on a row after this time. Default: 10.")
  int timeout = 10;

  @Mixin Choices choices = new Choices();

  EvalCommand(Polyad polyad, Console console) {
    this.polyad = polyad;
    this.console = console;
  }

  @Override
  public int run() throws PolyadException {
    Table table = decimal.table(file);
    Trial trial;
    try {
      trial = Trial.defaults().withTimeLimit(Duration.ofSeconds(timeout));
    } catch (IllegalArgumentException wrong) {
      throw new WrongUsage(wrong);
    }
    console.report(polyad.evaluate(choices.derive(polyad, console), table, trial, checkedOut()));
    return Main.SUCCESS;
  }

  /** A PrintWriter keeps quiet about a full disk and a closed pipe. */
  private Writer checkedOut() {
    return new FilterWriter(console.out()) {
      @Override
      public void flush() throws IOException {
        if (console.out().checkError()) {
          throw new IOException("standard output is closed or full");
        }
      }
    };
  }
}
