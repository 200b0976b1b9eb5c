package org.polyad.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import org.polyad.Problem;

/** Results go to the first stream, and diagnostics to the second. */
record Console(PrintWriter out, PrintWriter err, boolean errIsTerminal) {
  void report(List<Problem> problems) {
    problems.forEach(err::println);
  }

  /** Shows nothing unless the second stream is a terminal. */
  ProgressLine progress() {
    long start = System.nanoTime();
    return new ProgressLine(
        errIsTerminal ? err : new PrintWriter(Writer.nullWriter()),
        () -> Duration.ofNanos(System.nanoTime() - start));
  }

  void error(String message) {
    err.println("polyad: error: " + oneLine(message));
  }

  void say(String message) {
    out.println(oneLine(message));
  }

  static String oneLine(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
