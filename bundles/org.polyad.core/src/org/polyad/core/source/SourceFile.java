package org.polyad.core.source;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of one file, under the name that diagnostics show. Compared by identity. */
public final class SourceFile {
  private final String name;
  private final String text;
  private final int[] lineStarts;

  /** Lines may end in LF, CRLF or CR. */
  public SourceFile(String name, String text) {
    this.name = name;
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length()).filter(at -> startsLine(text, at)).toArray();
  }

  private static boolean startsLine(String text, int at) {
    return at == 0
        || text.charAt(at - 1) == '\n'
        || text.charAt(at - 1) == '\r' && !text.startsWith("\n", at);
  }

  public String name() {
    return name;
  }

  /** Without its folders. */
  public String shortName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  public String text() {
    return text;
  }

  /** The line that holds an offset, counted from 1. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The column of an offset in code points, counted from 1. */
  public int columnAt(int offset) {
    return text.codePointCount(lineStarts[lineAt(offset) - 1], Math.min(offset, text.length())) + 1;
  }

  /** One line without its ending and trailing blanks. */
  public String lineText(int line) {
    int end = line < lineStarts.length ? lineStarts[line] : text.length();
    return text.substring(lineStarts[line - 1], end).stripTrailing();
  }

  @Override
  public String toString() {
    return name;
  }
}
