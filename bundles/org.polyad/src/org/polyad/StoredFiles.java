package org.polyad;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.files.Stamp;

/** A check tests code that it generates anew, which need not be the code that the user compiles. */
final class StoredFiles {
  private StoredFiles() {}

  /** A line for each file in a folder that has one of these names, and other code. */
  static String differences(Path folder, List<Map.Entry<String, String>> tested) {
    return tested.stream()
        .flatMap(file -> difference(folder.resolve(file.getKey()), file.getValue()).stream())
        .collect(Collectors.joining());
  }

  private static Optional<String> difference(Path file, String code) {
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      return reason(Origin.generatedText(file), code)
          .map(why -> "  " + file + " on disk differs from what was tested: " + why + ".\n");
    } catch (PolyadException unreadable) {
      return Optional.of(
          "  " + file + " on disk cannot be read, and may differ from what was tested.\n");
    }
  }

  /** The opening comments may differ, as they do after --python. */
  private static Optional<String> reason(Optional<String> stored, String code) {
    if (stored.isEmpty()) {
      return Optional.of("Polyad did not write it");
    }
    if (!Stamp.isIntact(stored.get())) {
      return Optional.of("it was edited by hand");
    }
    return Stamp.normalize(stored.get()).endsWith(Stamp.normalize(code))
        ? Optional.empty()
        : Optional.of("it is stale, or was made with other choices");
  }
}
