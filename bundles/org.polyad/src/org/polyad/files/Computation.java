package org.polyad.files;

import java.util.regex.Pattern;

/** Compares generated C by what it computes, as far as its text shows that. */
public final class Computation {
  /** Comments, directives, messages and the table for the test of overlap. */
  private static final Pattern ASIDES =
      Pattern.compile(
          """
          /\\*.*?\\*/ | ^\\x20*\\#(?:[^\\n\\\\]++|\\\\.)*+ | "(?:[^"\\\\\\n]++|\\\\.)*+"
          | \\b(?:const\\x20)?polyad_array\\x20\\w+\\[]\\x20=.*?}; | \\brestrict\\b
          """,
          Pattern.COMMENTS | Pattern.DOTALL | Pattern.MULTILINE);

  /** A function or type of Polyad's own, whose text depends on its version and on no source. */
  private static final Pattern HELPER =
      Pattern.compile(
          """
          ^static\\x20[^(\\n]*\\bpolyad_\\w+\\((?:[^\\n]*}$|.*?^}$)
          | ^typedef\\x20(?:struct\\x20\\{[^}]*}|char)\\x20polyad_[^;]+;
          """,
          Pattern.COMMENTS | Pattern.DOTALL | Pattern.MULTILINE);

  private Computation() {}

  /** False may also mean that they compute the same in two ways. */
  public static boolean isSame(String one, String other) {
    return statements(one).equals(statements(other));
  }

  private static String statements(String code) {
    String bare = ASIDES.matcher(Stamp.normalize(code)).replaceAll("");
    return HELPER.matcher(bare).replaceAll("").replaceAll("\\s+", "");
  }
}
