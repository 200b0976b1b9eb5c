package org.polyad.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.polyad.Table;
import picocli.CommandLine.Option;

/** The option of the commands that read tables. */
final class DecimalMark {
  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma. Default: as the table's numbers show.")
  Optional<String> decimal = Optional.empty();

  Table table(Path file) {
    Table table = Table.of(file.toString().equals("-") ? Path.of("/dev/stdin") : file);
    return decimal
        .map(word -> WrongUsage.oneOf("--decimal", word, List.of("point", "comma")))
        .map(mark -> table.withDecimalMark("point".equals(mark) ? '.' : ','))
        .orElse(table);
  }
}
