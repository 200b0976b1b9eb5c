package org.polyad.core.emit.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Prose for block comments. */
public final class Comments {
  /** Line ends, controls and the marks that reorder text on the screen. */
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}]+");

  /** The places inside a comment's delimiters and inside trigraphs. */
  private static final Pattern JOINTS =
      Pattern.compile("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?)(?=\\?)");

  private Comments() {}

  /**
   * The text on one line that cannot end a comment, not even through a line splice or one of Java's
   * escapes.
   */
  public static String harmless(String text) {
    return JOINTS
        .matcher(INVISIBLE.matcher(text).replaceAll(" ").replace('\\', '/'))
        .replaceAll(" ")
        .strip();
  }

  /** Such as "a, b and c". */
  public static String listed(List<String> words) {
    return words.size() < 2
        ? words.stream().findFirst().orElse("nothing")
        : String.join(", ", words.subList(0, words.size() - 1)) + " and " + words.getLast();
  }

  /** Breaks prose between words. */
  static List<String> fill(String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ")) {
      if (!line.isEmpty() && line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    lines.add(line.toString());
    return lines;
  }
}
