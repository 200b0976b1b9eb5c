package org.polyad.table;

import java.io.BufferedReader;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Optional;
import org.polyad.files.TextFiles;
import org.polyad.run.Formula.Quantity;
import org.polyad.run.GivenArray;

/** Reads an array from one of NumPy's files or from a table, as the file's first bytes say. */
public final class ArrayFiles {
  private ArrayFiles() {}

  /**
   * @throws FileFailure if it holds no such array
   */
  public static GivenArray read(Path file, Optional<Character> decimalMark, Quantity wanted) {
    return TableFiles.read(
        file,
        stored -> {
          if (NumpyFile.claims(file, stored)) {
            return NumpyFile.read(file, stored, wanted);
          }
          try (Reader text = TextFiles.open(stored)) {
            return ArrayTable.read(file, new BufferedReader(text), wanted, decimalMark);
          }
        });
  }

  /** The cause and the remedy, if a number cannot be an element. */
  static Optional<String> fault(double value, Quantity wanted) {
    return Double.isFinite(value)
        ? TableReader.fault(value, wanted)
        : Optional.of("is not finite; correct it");
  }
}
