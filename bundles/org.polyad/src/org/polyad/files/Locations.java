package org.polyad.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Arithmetic on paths that holds across symbolic links. */
public final class Locations {
  /** As in Linux. */
  private static final int MOST_LINKS = 40;

  private Locations() {}

  /** The folder that holds a file. It is the empty path for a bare name. */
  public static Path folderOf(Path file) {
    return file.resolveSibling("");
  }

  /** The folder that holds a file's content, which for a link is that of its target. */
  public static Path homeOf(Path file) {
    try {
      return folderOf(behindLinks(file));
    } catch (IOException failure) {
      throw FileFailure.writing(folderOf(file), failure);
    }
  }

  /** The file itself, or the target of the last link from it, which need not exist. */
  static Path behindLinks(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("the link " + file.getFileName() + " leads in a circle");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  /** An absolute path without links, as far as it exists. */
  public static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      return absolute.getParent() == null ? absolute : realFolder(absolute).normalize();
    }
  }

  private static Path realFolder(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    return parent == null ? absolute : real(parent).resolve(absolute.getFileName());
  }

  /**
   * The way from a folder to a path, with forward slashes. A path that is itself a link stays one.
   */
  public static String relative(Path folder, Path path) {
    try {
      String way = real(folder).relativize(realFolder(path).normalize()).toString();
      return way.isEmpty() ? "." : way.replace(File.separatorChar, '/');
    } catch (IllegalArgumentException otherDrive) {
      throw new FileFailure(
          "no relative path leads from "
              + folder
              + " to "
              + path
              + "; choose a folder on the same drive with -o",
          otherDrive);
    }
  }

  /** The inverse of {@link #relative}. Keeps the folder's spelling unless a link would mislead. */
  public static Path resolve(Path folder, String way) {
    Path plain = folder.resolve(way).normalize();
    Path exact = real(folder).resolve(way).normalize();
    return real(plain).equals(real(exact)) ? plain : exact;
  }

  static String shown(Path folder) {
    return folder.toString().isEmpty() ? "the current folder" : folder.toString();
  }
}
