package org.polyad.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * A scratch folder and the child processes in it, none of which outlives the time limit or a
 * cancellation.
 */
final class Workshop implements AutoCloseable {
  private static final long POLL_MILLISECONDS = 25;

  private final Scratch scratch;
  private final Path folder;
  private final Duration limit;
  private final Instant deadline;
  private final Thread owner = Thread.currentThread();
  private final Thread sweeper = new Thread(this::sweep);
  private final Set<Process> children = ConcurrentHashMap.newKeySet();
  private final Map<String, String> environment = new HashMap<>();
  private List<String> harness;

  Workshop(Duration limit) {
    this.limit = limit;
    this.deadline = Instant.now().plus(limit);
    try {
      scratch = Scratch.create();
    } catch (IOException failure) {
      throw noRoom(failure);
    }
    folder = scratch.folder();
    harness = List.of(folder.resolve(Toolchain.PROGRAM).toString());
    Runtime.getRuntime().addShutdownHook(sweeper);
  }

  Path folder() {
    return folder;
  }

  /** The words that start the harness that was built here. */
  List<String> harness() {
    return harness;
  }

  Map<String, String> harnessEnvironment() {
    return environment;
  }

  void tellHarness(String variable, String value) {
    environment.put(variable, value);
  }

  void startHarnessWith(List<String> words) {
    harness = List.copyOf(words);
  }

  void write(String name, String text) {
    try {
      Files.write(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException failure) {
      throw noRoom(failure);
    }
  }

  /** What a child wrote to a file, or nothing. */
  List<String> lines(String name) {
    try {
      return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isBlank())
          .toList();
    } catch (IOException unwritten) {
      return List.of();
    }
  }

  Process start(ProcessBuilder builder) throws IOException {
    requireTimeLeft();
    Process child = builder.start();
    children.add(child);
    // The owner may be blocked on a pipe, where it would notice neither the time nor an interrupt.
    Thread.ofPlatform().name("Polyad watchdog").daemon().start(() -> watch(child));
    return child;
  }

  /** Waits for a child's status. */
  int finish(Process child) {
    int status = child.onExit().join().exitValue();
    requireTimeLeft();
    return status;
  }

  void requireTimeLeft() {
    if (owner.isInterrupted()) {
      throw new CancellationException();
    }
    if (Instant.now().isAfter(deadline)) {
      throw new RunFailure(
          "no answer within "
              + limit.toSeconds()
              + " s; choose smaller sizes with --size, or more time with --timeout");
    }
  }

  private void watch(Process child) {
    try {
      while (!child.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        if (owner.isInterrupted() || Instant.now().isAfter(deadline)) {
          kill(child);
        }
      }
      children.remove(child);
    } catch (InterruptedException interrupted) {
      kill(child);
    }
  }

  private static void kill(Process child) {
    child.descendants().forEach(ProcessHandle::destroyForcibly);
    child.toHandle().destroyForcibly();
  }

  private void sweep() {
    children.forEach(Workshop::kill);
    scratch.close();
  }

  private static RunFailure noRoom(IOException failure) {
    return new RunFailure(
        "cannot write to the temporary folder "
            + System.getProperty("java.io.tmpdir")
            + "; free some space there, or name another with JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=DIR",
        failure);
  }

  @Override
  public void close() {
    sweep();
    Runtime.getRuntime().removeShutdownHook(sweeper);
  }
}
