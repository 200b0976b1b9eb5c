package org.polyad.tests.java;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;
import org.polyad.Options;
import org.polyad.Polyad;
import org.polyad.PolyadException;
import org.polyad.Source;
import org.polyad.tests.rig.Route;

/** Compiles Java files without a warning, and loads them. */
public final class Classes {
  private final ClassLoader loader;

  public Classes(Path output, List<Path> files) throws IOException {
    List<String> words =
        new ArrayList<>(
            List.of(
                "-Xlint:all",
                "-Xdoclint:all,-missing",
                "-Werror",
                "-parameters",
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                output.toString(),
                "-d",
                output.toString()));
    files.forEach(file -> words.add(file.toString()));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler().run(null, said, said, words.toArray(String[]::new));
    assertEquals(0, status, () -> said.toString(StandardCharsets.UTF_8));
    loader = new URLClassLoader(new URL[] {output.toUri().toURL()}, null);
  }

  /** Writes a derivative into a folder, and gives its file. */
  public static Path derive(Path source, Options options, Path folder) throws PolyadException {
    return Polyad.create()
        .derive(Source.read(source), options)
        .write(folder, true)
        .getFirst()
        .path();
  }

  /** Likewise, by some route. */
  public static Path derive(Path source, Options options, Path folder, Route route) {
    return route.during(() -> assertDoesNotThrow(() -> derive(source, options, folder)));
  }

  Class<?> type(String name) throws ClassNotFoundException {
    return loader.loadClass(name);
  }

  public Method method(String className, String name) throws ClassNotFoundException {
    return Arrays.stream(type(className).getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
