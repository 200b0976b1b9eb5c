package org.polyad;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.polyad.core.passes.Progress;
import org.polyad.core.source.Rejection;
import org.polyad.files.FileFailure;
import org.polyad.isl.IslUnavailable;
import org.polyad.run.RunFailure;

/**
 * Runs the compiler on a thread whose stack fits the deepest source allowed, and translates its
 * failures.
 */
final class Worker {
  private static final long STACK_BYTES = 512L << 20;
  private static final long POLL_MILLISECONDS = 20;

  private Worker() {}

  static <T> T run(BooleanSupplier cancelled, Callable<T> work) throws PolyadException {
    return run(cancelled, stage -> {}, work);
  }

  /** Tells a listener of the work's {@link Progress}, on the calling thread. */
  @SuppressWarnings("PMD.PreserveStackTrace") // The cause has the trace that matters.
  static <T> T run(BooleanSupplier cancelled, Consumer<String> listener, Callable<T> work)
      throws PolyadException {
    AtomicReference<String> stage = new AtomicReference<>("reading the source");
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              Progress.listen(stage::set);
              return work.call();
            });
    Thread.ofPlatform().name("Polyad compiler").daemon().stackSize(STACK_BYTES).start(task);
    try {
      while (!cancelled.getAsBoolean()) {
        listener.accept(stage.get());
        try {
          return task.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillRunning) {
          continue;
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException failure) {
      throw translate(failure.getCause());
    } finally {
      task.cancel(true);
    }
    throw new CancellationException();
  }

  private static PolyadException translate(Throwable failure) {
    return switch (failure) {
      case PolyadException ready -> ready;
      case Rejection rejection -> new PolyadException(rejection);
      case FileFailure file -> new PolyadException(file);
      case RunFailure run -> new PolyadException(run);
      case IslUnavailable isl -> new PolyadException(isl);
      case StackOverflowError deep ->
          new PolyadException(
              "the source is nested too deeply; split its longest expression or deepest nest",
              deep);
      case OutOfMemoryError full ->
          new PolyadException(
              "Polyad ran out of memory; split the function, or give Java more with JAVA_TOOL_OPTIONS=-Xmx8g",
              full);
      case RuntimeException bug -> throw bug;
      default -> throw new IllegalStateException(failure);
    };
  }
}
