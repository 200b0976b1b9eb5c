package org.polyad.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;
import org.mozilla.universalchardet.UnicodeBOMInputStream;

/** Turns files into text, whichever editor saved them. Line endings stay as they are. */
public final class TextFiles {
  /** The size of the largest source. */
  public static final int SOURCE_LIMIT = 16 << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Charset WESTERN = Charset.forName("windows-1252");

  private TextFiles() {}

  /** Reads a source or a header. */
  public static String readSource(Path file) {
    byte[] bytes = bytes(file, SOURCE_LIMIT + 1);
    requireWithinLimit(file, bytes.length);
    String text = decode(file, bytes);
    if (text.indexOf('\0') >= 0) {
      throw new FileFailure(file + " is not a text file; save it as UTF-8");
    }
    return text;
  }

  public static void requireWithinLimit(Path file, int size) {
    if (size > SOURCE_LIMIT) {
      throw new FileFailure(
          file + " is larger than the limit of 16 MB; move the function to a smaller file");
    }
  }

  /** The text of a file's first bytes. */
  public static String read(Path file, int limit) {
    return decode(file, bytes(file, limit));
  }

  /** Reads a regular file of any size, without its byte-order mark. */
  public static Reader open(Path file) throws IOException {
    return ReaderFactory.createBufferedReader(file.toFile(), WESTERN);
  }

  public static boolean hasByteOrderMark(Path file) throws IOException {
    try (UnicodeBOMInputStream in = new UnicodeBOMInputStream(Files.newInputStream(file))) {
      return in.getBOM() != UnicodeBOMInputStream.BOM.NONE;
    }
  }

  public static String withoutByteOrderMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }

  private static byte[] bytes(Path file, int limit) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(limit);
    } catch (IOException failure) {
      throw FileFailure.reading(file, failure);
    }
  }

  private static String decode(Path file, byte[] bytes) {
    StringWriter text = new StringWriter();
    try (Reader reader = ReaderFactory.createBufferedReader(bytes, WESTERN)) {
      reader.transferTo(text);
    } catch (IOException | UnsupportedCharsetException failure) {
      throw FileFailure.decoding(file, failure);
    }
    return text.toString();
  }
}
