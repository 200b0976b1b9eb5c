package org.polyad.files;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyad.run.Scratch;

/** Writes several files: all of them, or none. A link stays, and its target is written. */
public final class Transaction {
  /** One step back. */
  @FunctionalInterface
  private interface Undo {
    void run() throws IOException;
  }

  private final Deque<Undo> undos = new ArrayDeque<>();
  private final List<Scratch> scratches = new ArrayList<>();
  private Path folderInWork = Path.of("");

  private Transaction() {}

  /** Writes texts as UTF-8, and creates their folders if need be. */
  public static void write(Map<Path, String> texts) {
    Transaction transaction = new Transaction();
    try {
      transaction.run(texts);
    } catch (IOException failure) {
      transaction.rollBack(failure);
      throw FileFailure.writing(transaction.folderInWork, failure);
    }
    transaction.scratches.forEach(Scratch::close);
  }

  private void run(Map<Path, String> texts) throws IOException {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    for (Map.Entry<Path, String> file : texts.entrySet()) {
      folderInWork = Locations.folderOf(file.getKey());
      createFolder(folderInWork.toAbsolutePath());
      Path target = targetOf(file.getKey());
      if (drafts.keySet().stream().map(Locations::real).anyMatch(Locations.real(target)::equals)) {
        throw new IOException("links give two files the one name " + target.getFileName());
      }
      folderInWork = Locations.folderOf(target);
      Path draft = scratchFolder().resolve("draft");
      Files.write(draft, file.getValue().getBytes(StandardCharsets.UTF_8));
      drafts.put(target, draft);
    }
    for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
      folderInWork = Locations.folderOf(draft.getKey());
      replace(draft.getKey(), draft.getValue());
    }
  }

  private static Path targetOf(Path file) throws IOException {
    Path target = Locations.behindLinks(file);
    if (Files.isDirectory(target)) {
      throw new IOException("a folder has the name " + file.getFileName());
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      throw new IOException(file.getFileName() + " is not a regular file");
    }
    return target;
  }

  private void createFolder(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return;
    }
    Path parent = path.getParent();
    if (parent != null) {
      createFolder(parent);
    }
    // Unlike createDirectory, this does not mind a parallel build that was quicker.
    Files.createDirectories(path);
    undos.push(() -> Files.delete(path));
  }

  private void replace(Path target, Path draft) throws IOException {
    if (Files.exists(target)) {
      Path backup = draft.resolveSibling("backup");
      Files.copy(target, backup, StandardCopyOption.COPY_ATTRIBUTES);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      undos.push(() -> Files.move(backup, target, StandardCopyOption.ATOMIC_MOVE));
    } else {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      undos.push(() -> Files.delete(target));
    }
  }

  private Path scratchFolder() throws IOException {
    Scratch scratch = Scratch.in(folderInWork);
    scratches.add(scratch);
    undos.push(scratch::close);
    return scratch.folder();
  }

  private void rollBack(IOException cause) {
    for (Undo undo : undos) {
      try {
        undo.run();
      } catch (IOException failure) {
        cause.addSuppressed(failure);
      }
    }
  }
}
