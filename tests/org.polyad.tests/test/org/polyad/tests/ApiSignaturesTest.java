package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.polyad.Polyad;

/** Holds the package {@code org.polyad} to the list in {@code api.txt}. */
class ApiSignaturesTest {
  private static final Path ROOT = Path.of(System.getProperty("polyad.root"));
  private static final int VISIBLE = Modifier.PUBLIC | Modifier.PROTECTED;

  private static final List<String> LISTED = new ArrayList<>();
  private static final List<String> EXPORTED = new ArrayList<>();

  @BeforeAll
  static void read() throws IOException, ClassNotFoundException {
    Files.readAllLines(ROOT.resolve("tests/org.polyad.tests/api.txt")).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .forEach(LISTED::add);
    try (Stream<Path> files = Files.list(ROOT.resolve("bundles/org.polyad/src/org/polyad"))) {
      for (String name : files.map(file -> file.getFileName().toString()).sorted().toList()) {
        if (name.matches("[A-Z]\\w*\\.java")) {
          String type = "org.polyad." + name.replace(".java", "");
          describe(Class.forName(type, false, Polyad.class.getClassLoader()));
        }
      }
    }
  }

  @Test
  void nothingIsRemovedOrChanged() {
    assertEquals("", lacking(EXPORTED, LISTED), "programs that use these would break");
  }

  @Test
  void additionsAreListed() {
    assertEquals("", lacking(LISTED, EXPORTED), "add these to api.txt, or do not export them");
  }

  private static String lacking(List<String> present, List<String> wanted) {
    return wanted.stream()
        .filter(line -> !present.contains(line))
        .map(line -> "\n" + line)
        .collect(Collectors.joining());
  }

  private static void describe(Class<?> type) {
    if ((type.getModifiers() & VISIBLE) == 0) {
      return;
    }
    String parents =
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .map(Type::getTypeName)
            .collect(Collectors.joining(", ", " : ", ""));
    EXPORTED.add(shortened(type.toGenericString() + parents));
    Stream.of(
            visible(type.getDeclaredFields()).map(Field::toGenericString),
            visible(type.getDeclaredConstructors()).map(Constructor::toGenericString),
            visible(type.getDeclaredMethods()).map(Method::toGenericString))
        .flatMap(lines -> lines.map(ApiSignaturesTest::shortened).sorted())
        .forEach(EXPORTED::add);
    Stream.of(type.getDeclaredClasses()).forEach(ApiSignaturesTest::describe);
  }

  private static <M extends Member> Stream<M> visible(M[] members) {
    return Stream.of(members)
        .filter(member -> (member.getModifiers() & VISIBLE) != 0 && !member.isSynthetic());
  }

  private static String shortened(String signature) {
    return signature.replaceAll("\\b(java\\.lang|java\\.util|org\\.polyad)\\.(?=[A-Z])", "");
  }
}
