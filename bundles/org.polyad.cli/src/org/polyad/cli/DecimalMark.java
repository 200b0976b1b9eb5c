package org.polyad.cli;

/** The option of the commands that read tables. */
final class DecimalMark {
  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "point or comma. Default: as the table's numbers show.")
  Optional<String> decimal = Optional.empty();

  Table table(Path file) {
    Table table = Table.of(file.toString().equals("-") ? Path.of("/dev/stdin") : file);
    return decimal.map(word -> WrongUsage.oneOf("--decimal", word, List.of("point", "comma")))
        .map(mark -> table.withDecimalMark("point".equals(mark) ? '.' : ','))
        .orElse(table);
  }
}
