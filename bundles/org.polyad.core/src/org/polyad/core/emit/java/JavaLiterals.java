package org.polyad.core.emit.java;

import java.util.Locale;
import java.util.stream.Collectors;

/** Spells text in Java. */
final class JavaLiterals {
  private JavaLiterals() {}

  static String string(String text) {
    return text.chars()
        .mapToObj(
            unit ->
                unit == '"' || unit == '\\'
                    ? "\\" + (char) unit
                    : unit == '\n'
                        ? "\\n"
                        : unit < ' '
                            ? String.format(Locale.ROOT, "\\%03o", unit)
                            : unit > '~'
                                ? String.format(Locale.ROOT, "\\u%04x", unit)
                                : Character.toString(unit))
        .collect(Collectors.joining("", "\"", "\""));
  }

  static String letter(String text) {
    return "'" + string(text).replaceAll("^\"|\"$", "").replace("'", "\\'") + "'";
  }
}
