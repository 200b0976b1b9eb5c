package org.polyad.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.polyad.files.FileFailure;
import org.polyad.run.Scratch;

/** Opens a file of data, which may be a pipe, and words the failures of reading it. */
final class TableFiles {
  /** What is done with a file that can be read several times. */
  @FunctionalInterface
  interface Use<T> {
    T of(Path stored) throws IOException, BadRow;
  }

  private TableFiles() {}

  static <T> T read(Path file, Use<T> use) {
    try (Scratch scratch = Scratch.create()) {
      return use.of(Files.isRegularFile(file) ? file : spool(file, scratch));
    } catch (BadRow bad) {
      throw new FileFailure(file + ", " + bad.getMessage(), bad);
    } catch (CharacterCodingException | UnsupportedCharsetException failure) {
      throw FileFailure.decoding(file, failure);
    } catch (IOException failure) {
      throw FileFailure.reading(file, failure);
    } catch (UncheckedIOException failure) {
      throw failure.getCause() instanceof CharacterCodingException
          ? FileFailure.decoding(file, failure)
          : FileFailure.reading(file, new IOException(failure.getMessage(), failure));
    }
  }

  /** A pipe can be read only once, and the first accent may come after a million rows. */
  private static Path spool(Path pipe, Scratch scratch) throws IOException {
    Path copy = scratch.folder().resolve("table");
    try (InputStream in = Files.newInputStream(pipe)) {
      Files.copy(in, copy);
    }
    return copy;
  }
}
