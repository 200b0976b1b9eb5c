package org.polyad.run;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * A temporary folder. If its process is killed, the next one that makes another in the same place
 * clears it away.
 *
 * <p>The folder NAME.d belongs to whoever holds the lock on the file NAME. The system drops a dead
 * process's locks, which, unlike a process id, also tells across containers and machines.
 */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = ".polyad-";
  private static final Pattern CLAIM = Pattern.compile(Pattern.quote(PREFIX) + "[0-9a-f]{12,16}");

  /** Starts this process's names. It must not probe those, since closing a file drops its lock. */
  private static final String OWN = PREFIX + randomDigits();

  private final Path claim;
  private final FileChannel lock;

  private Scratch(Path claim, FileChannel lock) {
    this.claim = claim;
    this.lock = lock;
  }

  /** One in the system's place for temporary files, which only this user can enter. */
  public static Scratch create() throws IOException {
    return in(
        Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** One inside a folder, so that its files can be renamed into that. */
  public static Scratch in(Path parent, FileAttribute<?>... attributes) throws IOException {
    Scratch scratch = claim(parent);
    try {
      Files.createDirectory(scratch.folder(), attributes);
    } catch (IOException failure) {
      scratch.close();
      throw failure;
    }
    scratch.clearAbandoned(parent);
    return scratch;
  }

  public Path folder() {
    return folderOf(claim);
  }

  @Override
  public void close() {
    discard(claim);
    try {
      lock.close();
    } catch (IOException ignored) {
      // Nothing was written to it.
    }
  }

  private static Scratch claim(Path parent) throws IOException {
    while (true) {
      Path claim = parent.resolve(OWN + randomDigits());
      FileChannel lock =
          FileChannel.open(claim, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      // Until it is locked, another process may take it for abandoned.
      if (hold(lock) && Files.exists(claim)) {
        return new Scratch(claim, lock);
      }
      lock.close();
    }
  }

  /** Where the file system has no locks, nobody can take this one either. */
  private static boolean hold(FileChannel lock) {
    try {
      return lock.tryLock() != null;
    } catch (IOException unsupported) {
      return true;
    }
  }

  private void clearAbandoned(Path parent) {
    try (DirectoryStream<Path> claims = Files.newDirectoryStream(parent, Scratch::isOthersClaim)) {
      claims.forEach(this::clearIfAbandoned);
    } catch (IOException | DirectoryIteratorException ignored) {
      // A folder may take files and yet not be listed.
    }
  }

  private static boolean isOthersClaim(Path file) {
    String name = String.valueOf(file.getFileName());
    return CLAIM.matcher(name).matches()
        && !name.startsWith(OWN)
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }

  private void clearIfAbandoned(Path other) {
    try (FileChannel probe = FileChannel.open(other, StandardOpenOption.WRITE)) {
      if (Files.getOwner(other).equals(Files.getOwner(claim)) && probe.tryLock() != null) {
        discard(other);
      }
    } catch (IOException ignored) {
      // It is gone already, or nothing tells whether its process lives.
    }
  }

  /** The claim goes last, so that whatever a kill leaves of the folder can still be found. */
  private static void discard(Path claim) {
    delete(folderOf(claim).toFile());
    claim.toFile().delete();
  }

  private static void delete(File file) {
    File[] inside = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (inside != null) {
      Arrays.stream(inside).forEach(Scratch::delete);
    }
    file.delete();
  }

  private static Path folderOf(Path claim) {
    return claim.resolveSibling(claim.getFileName() + ".d");
  }

  private static String randomDigits() {
    return HexFormat.of().toHexDigits(new Random().nextInt());
  }
}
