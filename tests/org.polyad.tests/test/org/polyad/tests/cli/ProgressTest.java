package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.cli.ProgressLine;
import org.polyad.core.driver.Compiler;
import org.polyad.core.passes.Progress;

class ProgressTest extends InFolder {
  private final StringWriter terminal = new StringWriter();

  private ProgressLine lineAt(Integer... seconds) {
    Iterator<Integer> clock = List.of(seconds).iterator();
    return new ProgressLine(new PrintWriter(terminal), () -> Duration.ofSeconds(clock.next()));
  }

  @Test
  void aShortRunShowsNothing() {
    try (ProgressLine line = lineAt(0, 2)) {
      line.show("reading");
      line.show("printing");
    }
    assertEquals("", terminal.toString());
  }

  @Test
  void aLongRunRewritesOneLineAndErasesIt() {
    try (ProgressLine line = lineAt(3, 3, 4)) {
      line.show("scheduling");
      line.show("scheduling");
      line.show("printing");
    }
    assertEquals(
        "\rpolyad: 3 s, scheduling\r\rpolyad: 4 s, printing  \r\r" + " ".repeat(21) + "\r",
        terminal.toString());
  }

  /** Each stage is told on the compiler's thread, so none is missed here. */
  @Test
  void theCompilerNamesItsStages() throws PolyadException {
    List<String> stages = new ArrayList<>();
    Polyad.create()
        .inspect(
            Source.read(write("square.c", SQUARE_C)),
            Options.defaults(),
            (procedure, request) -> {
              Progress.listen(stages::add);
              return Compiler.compile(procedure, request);
            });
    assertEquals(List.of("analysing square", "differentiating square"), stages.subList(0, 2));
    assertTrue(
        stages.stream().anyMatch(stage -> stage.startsWith("scheduling nest 1 of ")),
        stages::toString);
    assertEquals("verifying the loops", stages.getLast());
  }

  @Test
  void aListenerHearsOnTheCallingThread() throws PolyadException {
    Set<Thread> threads = new HashSet<>();
    Polyad.create()
        .derive(
            Source.read(write("square.c", SQUARE_C)),
            Options.defaults(),
            stage -> threads.add(Thread.currentThread()));
    assertEquals(Set.of(Thread.currentThread()), threads);
  }
}
