package org.polyad;

import java.nio.file.Path;
import java.util.List;
import org.polyad.files.FileFailure;
import org.polyad.files.TextFiles;

/** The text of a source file. Its path decides the language, and where headers are looked for. */
public final class Source {
  private final Path path;
  private final String text;

  private Source(Path path, String text) {
    this.path = path;
    this.text = text;
  }

  /** Reads a file, whose bytes tell its encoding. */
  public static Source read(Path path) throws PolyadException {
    try {
      return new Source(path, TextFiles.readSource(path));
    } catch (FileFailure failure) {
      throw new PolyadException(failure);
    }
  }

  /** Text that stands for a file, such as an editor's unsaved content. The file need not exist. */
  public static Source of(Path path, String text) {
    return new Source(path, TextFiles.withoutByteOrderMark(text));
  }

  /** Whether a file's name is that of a language which Polyad reads. */
  public static boolean isSupported(Path path) {
    return Language.find(path).isPresent();
  }

  /** The targets that go with a file's language, the default first. None if it is unsupported. */
  public static List<Target> targets(Path path) {
    return Language.find(path).map(Language::targets).orElse(List.of());
  }

  public Path path() {
    return path;
  }

  /** With its own line endings, and without a byte-order mark. */
  public String text() {
    return text;
  }
}
