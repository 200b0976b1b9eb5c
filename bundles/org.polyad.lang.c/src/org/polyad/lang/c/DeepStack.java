package org.polyad.lang.c;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.SourceSize;

/** Runs work on a thread whose stack is large enough for deeply nested source. */
final class DeepStack {
  private static final long STACK_BYTES = 256L << 20;

  private DeepStack() {}

  static <T> T run(SourceFile source, Supplier<T> work) {
    FutureTask<T> task = new FutureTask<>(work::get);
    Thread thread = new Thread(null, task, "Polyad C front end", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException interruption) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw (CancellationException) new CancellationException().initCause(interruption);
    } catch (ExecutionException failure) {
      throw translate(failure, new Span(source, 0, 0));
    }
  }

  private static RuntimeException translate(ExecutionException failure, Span span) {
    return switch (failure.getCause()) {
      case RuntimeException cause -> cause;
      case StackOverflowError cause -> SourceSize.tooDeep(span);
      case OutOfMemoryError cause -> SourceSize.tooLarge(span);
      case null, default -> new IllegalStateException(failure);
    };
  }
}
