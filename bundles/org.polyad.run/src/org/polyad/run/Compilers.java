package org.polyad.run;

import java.io.File;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the C compiler of a user who has named none. */
public final class Compilers {
  private Compilers() {}

  public static Optional<String> onPath() {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator);
    return Stream.of("cc", "gcc", "clang")
        .filter(
            name -> Arrays.stream(folders).anyMatch(folder -> new File(folder, name).canExecute()))
        .findFirst();
  }
}
