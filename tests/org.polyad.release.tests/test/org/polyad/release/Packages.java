package org.polyad.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the build has made for users. */
final class Packages {
  static final Path SITE = Command.ROOT.resolve("update-site/target/repository");
  private static final Path TARGET = Command.ROOT.resolve("releng/products/target");

  private Packages() {}

  static Path product(String id) {
    return TARGET.resolve("products/" + id + "/linux/gtk/x86_64");
  }

  /** Unpacks the archive of a kind, "cli" or "ide", under a path with a space. Returns its top. */
  static Path unpack(String kind, Path folder) throws IOException, InterruptedException {
    Path parent = Files.createDirectory(folder.resolve("my programs"));
    Command.run(parent, "tar", "-xzf", only(TARGET, "polyad-*-" + kind + ".tar.gz")).expect(0);
    return only(parent, "*");
  }

  static Path bundle(Path top, String name) throws IOException {
    return only(top.resolve("plugins"), name + "_*.jar");
  }

  static Set<String> bundlesIn(Path top) {
    return Arrays.stream(top.resolve("plugins").toFile().list())
        .map(name -> name.replaceFirst("_\\d+\\.\\d.*", ""))
        .collect(Collectors.toSet());
  }

  /** Asserts that a package has the licence, and that its notices name each foreign bundle. */
  static void assertNotices(Path top) throws IOException {
    assertTrue(Files.readString(top.resolve("LICENSE")).contains("Apache License"));
    assertTrue(Files.readString(top.resolve("licenses/EPL-2.0.md")).contains("Eclipse Public"));
    assertTrue(Files.readString(top.resolve("licenses/antlr.txt")).contains("Redistribution"));
    assertTrue(Files.readString(top.resolve("licenses/slf4j.txt")).contains("Permission is"));
    assertTrue(
        Files.readString(top.resolve("licenses/juniversalchardet.txt")).contains("Mozilla Public"));
    List<String> named =
        Pattern.compile("`([^`]+)`")
            .matcher(Files.readString(top.resolve("NOTICE.md")))
            .results()
            .map(match -> match.group(1) + ".")
            .toList();
    assertEquals(
        List.of(),
        bundlesIn(top).stream()
            .filter(name -> !name.startsWith("org.polyad") || name.contains(".wrapped."))
            .filter(name -> named.stream().noneMatch((name + ".")::startsWith))
            .toList(),
        "Bundles that NOTICE.md leaves out");
  }

  private static Path only(Path folder, String glob) throws IOException {
    try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, glob)) {
      return found.iterator().next();
    }
  }
}
