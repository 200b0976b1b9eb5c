package org.polyad.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** A file could not be read or written. The message is one line with the cause and the remedy. */
public final class FileFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public FileFailure(String message) {
    super(message);
  }

  public FileFailure(String message, Throwable cause) {
    super(message, cause);
  }

  public static FileFailure reading(Path file, IOException cause) {
    String remedy =
        cause instanceof AccessDeniedException
            ? "give yourself the right to read it"
            : "check the path";
    return new FileFailure("cannot read " + file + ": " + reason(cause) + "; " + remedy, cause);
  }

  public static FileFailure decoding(Path file, Exception cause) {
    return new FileFailure(
        file + " is not a text file in a known encoding; save it as UTF-8", cause);
  }

  static FileFailure writing(Path folder, IOException cause) {
    String reason = reason(cause);
    String remedy =
        reason.contains("space") || reason.contains("quota")
            ? "free some space, or choose another folder with -o"
            : "choose a writable folder with -o";
    return new FileFailure(
        "cannot write to " + Locations.shown(folder) + ": " + reason + "; " + remedy, cause);
  }

  private static String reason(IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException missing -> "no such file or folder";
          case AccessDeniedException denied -> "permission denied";
          case FileAlreadyExistsException taken -> "a file is in the way";
          case FileSystemException other -> String.valueOf(other.getReason());
          default -> String.valueOf(cause.getMessage());
        };
    return reason.toLowerCase(Locale.ROOT);
  }
}
