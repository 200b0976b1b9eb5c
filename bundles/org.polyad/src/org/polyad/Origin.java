package org.polyad;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.polyad.files.FileFailure;
import org.polyad.files.Locations;
import org.polyad.files.Stamp;
import org.polyad.files.TextFiles;

/** What the opening comment of a generated file says about how it was made. */
public final class Origin {
  private final Path file;
  private final Path source;
  private final Options options;
  private final boolean edited;

  private Origin(Path file, Stamp stamp, boolean edited) {
    Path folder = Locations.homeOf(file);
    this.file = file;
    this.source = Locations.resolve(folder, stamp.source());
    this.options = OptionWords.read(stamp.options(), way -> Locations.resolve(folder, way));
    this.edited = edited;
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
      return Optional.of(new Origin(file, Stamp.read(text), !Stamp.isIntact(text)));
    } catch (IllegalArgumentException damaged) {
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

  /** Whether anything but line endings has changed since Polyad wrote the file. */
  public boolean isEdited() {
    return edited;
  }
}
