package org.polyad;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A CSV file for {@link Polyad#evaluate}, or the file of an array for {@link Trial#withData}. It is
 * read once, in order, so it may be a pipe.
 */
public final class Table {
  private final Path file;
  private final Optional<Character> decimalMark;

  private Table(Path file, Optional<Character> decimalMark) {
    this.file = file;
    this.decimalMark = decimalMark;
  }

  /** Its encoding, separator and decimal mark are found from its start. */
  public static Table of(Path file) {
    return new Table(file, Optional.empty());
  }

  /**
   * A copy that settles what 1,234 means.
   *
   * @throws IllegalArgumentException unless the mark is a point or a comma
   */
  public Table withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException("a decimal mark is a point or a comma");
    }
    return new Table(file, Optional.of(mark));
  }

  Path file() {
    return file;
  }

  Optional<Character> decimalMark() {
    return decimalMark;
  }
}
