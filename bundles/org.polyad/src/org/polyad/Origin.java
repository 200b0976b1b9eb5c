package org.polyad;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.polyad.build.BuildRecord;
import org.polyad.files.Computation;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.Stamp;
import org.polyad.files.TextFiles;

/** What the opening comment of a generated file says about how it was made. */
public final class Origin {
  private final Path file;
  private final Path source;
  private final Options options;
  private final List<BuildRecord> records;
  private final boolean edited;
  private final String text;

  private Origin(Path file, String text) {
    Stamp stamp = Stamp.read(text);
    Path folder = Locations.homeOf(file);
    this.file = file;
    this.source = Locations.resolve(folder, stamp.source());
    this.options = OptionWords.read(stamp.options(), way -> Locations.resolve(folder, way));
    this.records = stamp.builds().stream().map(words -> BuildRecord.parse(words, folder)).toList();
    this.edited = !Stamp.isIntact(text);
    this.text = text;
  }

  /**
   * Reads a file's comment. Nothing if Polyad did not generate the file, which its first bytes
   * tell.
   *
   * @throws PolyadException if the file cannot be read, or its comment is damaged
   */
  public static Optional<Origin> read(Path file) throws PolyadException {
    Optional<String> text = generatedText(file);
    return text.isPresent() ? of(file, text.get()) : Optional.empty();
  }

  /** Like {@link #read}, from text that stands for the file. */
  public static Optional<Origin> of(Path file, String text) throws PolyadException {
    if (!Stamp.opens(text)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Origin(file, text));
    } catch (IllegalArgumentException | FileFailure damaged) {
      throw new PolyadException(
          "cannot use the opening comment of "
              + file
              + ": "
              + damaged.getMessage()
              + "; generate the file again with polyad diff --force",
          damaged);
    }
  }

  static Optional<String> generatedText(Path file) throws PolyadException {
    try {
      boolean special = Files.exists(file) && !Files.isRegularFile(file);
      return !special && Stamp.opens(TextFiles.read(file, Stamp.OPENING_BYTES))
          ? Optional.of(TextFiles.read(file, Integer.MAX_VALUE))
          : Optional.empty();
    } catch (FileFailure failure) {
      throw new PolyadException(failure);
    }
  }

  /** The generated file. */
  public Path file() {
    return file;
  }

  /** The source, which may no longer exist. */
  public Path source() {
    return source;
  }

  /** With the function named, and with paths resolved against the file's folder. */
  public Options options() {
    return options;
  }

  /** Whether the file computes the same as this derivative for certain. */
  boolean holds(Derivative derivative) {
    return Computation.isSame(text, derivative.texts().getFirst().getValue());
  }

  List<BuildRecord> records() {
    return records;
  }

  /**
   * The origin that speaks for all files of the derivative: that of its code, or else of its
   * header. A module or a header beside them may be left from older choices.
   */
  public Origin principal() throws PolyadException {
    String name = String.valueOf(file.getFileName());
    List<String> names =
        switch (options.target()) {
          case CUDA -> List.of(name.replaceFirst("_cuda\\.h$", ".cu"));
          case C, OPENMP ->
              List.of(name.replaceFirst("\\.(h|py)$", ".c"), name.replaceFirst("\\.py$", ".h"));
          case JAVA -> List.of();
        };
    for (String other : names) {
      if (other.equals(name)) {
        break;
      }
      Optional<Origin> origin =
          Files.exists(file.resolveSibling(other))
              ? read(file.resolveSibling(other))
              : Optional.empty();
      if (origin.isPresent()) {
        return origin.get();
      }
    }
    return this;
  }

  /** Whether anything but line endings has changed since Polyad wrote the file. */
  public boolean isEdited() {
    return edited;
  }
}
