package org.polyad.core.emit.text;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the run-time helpers, which are files in their own languages beside the printers. */
public final class Resources {
  private static final Map<String, String> LOADED = new ConcurrentHashMap<>();

  private Resources() {}

  /** The text of a file, by its path from the package of a class. */
  public static String text(Class<?> neighbour, String path) {
    return LOADED.computeIfAbsent(
        neighbour.getPackageName() + "/" + path, key -> read(neighbour, path));
  }

  private static String read(Class<?> neighbour, String path) {
    try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
