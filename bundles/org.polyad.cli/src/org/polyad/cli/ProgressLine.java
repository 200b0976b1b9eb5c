package org.polyad.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/** One line of a terminal, which says what a long run is doing and is erased when that ends. */
public final class ProgressLine implements AutoCloseable {
  private static final Duration QUIET = Duration.ofSeconds(3);

  /** A line that wraps cannot be overwritten. */
  private static final int WIDEST = 79;

  private final PrintWriter terminal;
  private final Supplier<Duration> elapsed;
  private String shown = "";

  public ProgressLine(PrintWriter terminal, Supplier<Duration> elapsed) {
    this.terminal = terminal;
    this.elapsed = elapsed;
  }

  /** Java's own console says nothing of standard error, so this asks Linux. */
  static boolean isStandardErrorATerminal() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts/\\d+|tty\\w*|console)");
    } catch (IOException unknown) {
      return false;
    }
  }

  /** Prints nothing during the first few seconds. */
  public void show(String stage) {
    Duration time = elapsed.get();
    if (time.compareTo(QUIET) >= 0) {
      String line = "polyad: " + time.toSeconds() + " s, " + Console.oneLine(stage);
      replace(line.substring(0, Math.min(line.length(), WIDEST)));
    }
  }

  private void replace(String line) {
    if (!line.equals(shown)) {
      terminal.print("\r" + line + " ".repeat(Math.max(0, shown.length() - line.length())) + "\r");
      terminal.flush();
      shown = line;
    }
  }

  @Override
  public void close() {
    replace("");
  }
}
