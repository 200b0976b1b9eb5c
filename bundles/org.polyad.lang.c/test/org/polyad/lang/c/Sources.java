package org.polyad.lang.c;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.FrontEnd;
import org.polyad.core.ir.Procedure;
import org.polyad.core.source.SourceFile;

/** Reads C from strings. */
final class Sources {
  private Sources() {}

  /** Parses main.c, which may include the other files, or call those of them that end in .c. */
  static FrontEnd.Unit parse(String text, Map<String, String> files) {
    return parse(text, files, Map.of("FROM_OPTION", "3"));
  }

  static FrontEnd.Unit parse(String text, Map<String, String> files, Map<String, String> macros) {
    List<SourceFile> others =
        files.entrySet().stream()
            .filter(file -> file.getKey().endsWith(".c"))
            .map(file -> new SourceFile(file.getKey(), file.getValue()))
            .toList();
    return new CFrontEnd()
        .parse(
            new SourceFile("main.c", text),
            new FrontEnd.Setup(
                List.of("include"),
                macros,
                others,
                path ->
                    Optional.ofNullable(files.get(path))
                        .map(found -> new SourceFile(path, found))));
  }

  /** The function f. */
  static Procedure lower(String text) {
    return parse(text, Map.of()).lower("f");
  }

  static String resource(String name) {
    try (InputStream stream = Sources.class.getResourceAsStream(name)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
