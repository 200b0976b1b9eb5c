package org.polyad.lang.c.preprocess;

import java.util.List;
import java.util.Map;
import org.polyad.core.source.SourceFile;

/**
 * A source without its conditionals, for CDT.
 *
 * @param forced how many of the includes come before the source
 * @param included the text for each include that is left, in the order of reading
 * @param imported the constants of the compiler and of unread headers that the code uses
 * @param constants the macros without parameters, as they are at the end
 * @param pragmas the text of each #pragma that is left, in order
 * @param pragmaOperators likewise for _Pragma
 * @param unread the headers that are missing, or were left to the compiler
 */
public record Preprocessed(
    Piece main,
    int forced,
    List<Piece> included,
    Map<String, String> imported,
    Map<String, String> constants,
    List<String> pragmas,
    List<String> pragmaOperators,
    List<String> unread,
    Relevance relevance) {
  /** The name of the header that takes the place of a pop_macro. */
  public static final String RESTORING = "%pop";

  /**
   * What is read of a file, at the offsets that it has there.
   *
   * @param depth 0 for the source
   */
  public record Piece(SourceFile file, char[] text, int depth) {}
}
