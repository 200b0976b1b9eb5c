package org.polyad.core.emit.c;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CHelperTest {
  private static final String FOLDER = "bundles/org.polyad.core/src/org/polyad/core/emit/c/helpers";

  @Test
  void eachHelperHasAFileAndEachFileAHelper() throws IOException {
    List<String> wanted =
        Arrays.stream(CHelper.values())
            .map(helper -> helper.name().toLowerCase(Locale.ROOT) + ".c")
            .sorted()
            .toList();
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("polyad.root"), FOLDER))) {
      assertEquals(wanted, files.map(file -> file.getFileName().toString()).sorted().toList());
    }
  }
}
