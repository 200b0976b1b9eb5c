package org.polyad.core.lower.code;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * The calls that are being inlined into one kernel, and the work that this has taken. A few lines
 * of calls can double the code again and again.
 *
 * @param <K> tells functions apart
 */
public final class InlinedCalls<K> {
  /** The most statements that a kernel may have. */
  public static final int STATEMENTS = 200_000;

  private static final String UNROLL = "write the recursion as a loop";

  private final Map<K, String> underWay = new LinkedHashMap<>();
  private final long mostNodes;
  private final Function<Span, Rejection> tooLarge;
  private int statements;
  private long nodes;

  public InlinedCalls(long mostNodes, Function<Span, Rejection> tooLarge) {
    this.mostNodes = mostNodes;
    this.tooLarge = tooLarge;
  }

  /** The error for a language without a better remedy. */
  public static Rejection tooLarge(String function, Span span) {
    return Rejection.at(
        span,
        "this is too large: with its calls inlined, a " + function + " may have 200,000 statements",
        "turn repeated statements or calls into loops");
  }

  /** Whether an error says only that a call cannot be inlined. */
  public static boolean isRecursion(Diagnostic error) {
    return error.remedy().filter(UNROLL::equals).isPresent();
  }

  /** Lowers the inside of a function, unless the call is recursive. */
  public <T> T within(K function, String name, Span call, Supplier<T> work) {
    if (underWay.containsKey(function)) {
      String through =
          underWay.entrySet().stream()
              .dropWhile(other -> !other.getKey().equals(function))
              .skip(1)
              .map(Map.Entry::getValue)
              .collect(Collectors.joining(", "));
      throw Rejection.at(
          call, name + " calls itself" + (through.isEmpty() ? "" : " through " + through), UNROLL);
    }
    underWay.put(function, name);
    try {
      return work.get();
    } finally {
      underWay.remove(function);
    }
  }

  /** How many functions are under way. */
  public int depth() {
    return underWay.size();
  }

  /** Counts work, and stops it if there is too much or the thread is interrupted. */
  public void charge(int moreStatements, int moreNodes, Supplier<Span> span) {
    statements += moreStatements;
    nodes += moreNodes;
    if (statements > STATEMENTS || nodes > mostNodes) {
      throw tooLarge.apply(span.get());
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }
}
