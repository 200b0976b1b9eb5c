package org.polyad.core.emit.java;

import java.util.regex.Pattern;

/**
 * Lets the statements that only use the tape share lines, so that those which compute stand out.
 */
final class SharedLines {
  private static final int LONGEST = 100;
  private static final Pattern TAPE =
      Pattern.compile(
          " *(final \\S+ \\w+ = (\\(\\S+\\) )?)?run\\d*\\.(keep|save|restore\\w+|take\\w+|place|at)\\(.*\\);");

  private SharedLines() {}

  static String in(String method) {
    StringBuilder text = new StringBuilder();
    int start = 0;
    boolean open = false;
    for (String line : method.lines().toList()) {
      boolean usesTape = TAPE.matcher(line).matches();
      if (open && usesTape && text.length() - start + line.strip().length() < LONGEST) {
        text.append(' ').append(line.strip());
      } else {
        start = text.append(text.isEmpty() ? "" : "\n").length();
        text.append(line);
      }
      open = usesTape;
    }
    return text + "\n";
  }
}
