package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.polyad.run.Scratch;
import org.polyad.tests.rig.Run;

/** How generated files take the place of what is there. */
class WritingTest extends InFolder {
  private static final String ABANDONED = ".polyad-0123456789abcdef";

  @Test
  void aLinkStaysAndItsTargetIsWritten() throws IOException {
    Path source = write("square.c", SQUARE_C);
    Run.polyad("diff", source, "-o", folder.resolve("real")).succeeds();
    Files.delete(folder.resolve("real/square_b.h"));
    link("between", "real/square_b.c");
    List<Path> links =
        List.of(link("square_b.c", "between"), link("square_b.h", "real/square_b.h"));
    write("square.c", SQUARE_C.replace("sum", "total"));
    Run.polyad("diff", source).succeeds();
    assertTrue(links.stream().allMatch(Files::isSymbolicLink));
    assertContains(read("real/square_b.c"), "total");
    assertEquals(List.of("square_b.c", "square_b.h"), names(folder.resolve("real")));
    Run.polyad("refresh", "--check", links.getFirst()).succeeds();
    Run.polyad("refresh", "--check", folder.resolve("real")).succeeds();
  }

  @Test
  void linksThatLeadToNoFileOfItsOwnChangeNothing() throws IOException {
    Path source = write("square.c", SQUARE_C);
    write("notes.txt", "mine");
    link("square_b.c", "notes.txt");
    assertOneLine(Run.polyad("diff", source), "Polyad did not write it");
    for (Map.Entry<String, String> fault :
        Map.of("square_b.h", "in a circle", "notes.txt", "the one name", ".", "a folder")
            .entrySet()) {
      Path header = link("square_b.h", fault.getKey());
      assertOneLine(Run.polyad("diff", source, "--force"), fault.getValue());
      Files.delete(header);
    }
    assertEquals("mine", read("notes.txt"));
    assertEquals(List.of("notes.txt", "square.c", "square_b.c"), names(folder));
  }

  @Test
  void onlyWhatADeadProcessLeftIsClearedAway() throws IOException {
    write("square.c", SQUARE_C);
    write(ABANDONED, "");
    write(ABANDONED + ".d/draft", "half");
    write(".polyad-cafe", "mine");
    write(".polyad-0123456789abcde0/notes", "mine");
    try (Scratch alive = Scratch.in(folder)) {
      Path draft = Files.writeString(alive.folder().resolve("draft"), "half");
      // A run in this process must leave its lock in force for the other.
      Run.polyad("diff", folder.resolve("square.c")).succeeds();
      spawn(Map.of(), "diff", "square.c").succeeds();
      assertTrue(Files.exists(draft));
    }
    assertEquals(
        List.of(".polyad-0123456789abcde0", ".polyad-cafe", "square.c", "square_b.c", "square_b.h"),
        names(folder));
  }

  private Path link(String name, String target) throws IOException {
    return Files.createSymbolicLink(folder.resolve(name), Path.of(target));
  }

  private static List<String> names(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
