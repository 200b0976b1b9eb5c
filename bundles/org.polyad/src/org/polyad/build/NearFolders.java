package org.polyad.build;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Looks where a project keeps its own headers, for one whose -I may have been forgotten. */
final class NearFolders {
  private static final int LEVELS = 3;

  private NearFolders() {}

  /** In the source's folder and the two above it: each, its folders, and their "include". */
  static List<Path> holding(String header, Path source) {
    return Stream.iterate(
            source.toAbsolutePath().normalize().toFile().getParentFile(),
            Objects::nonNull,
            File::getParentFile)
        .limit(LEVELS)
        .filter(folder -> folder.getParentFile() != null)
        .flatMap(folder -> Stream.concat(Stream.of(folder), children(folder)))
        .flatMap(folder -> Stream.of(folder, new File(folder, "include")))
        .filter(folder -> new File(folder, header).isFile())
        .distinct()
        .map(File::toPath)
        .toList();
  }

  private static Stream<File> children(File folder) {
    return Stream.ofNullable(folder.listFiles(File::isDirectory)).flatMap(Arrays::stream).sorted();
  }
}
