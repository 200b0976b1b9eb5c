package org.polyad.core.calls;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** All that can be reached in a graph. */
public final class Closure {
  private Closure() {}

  /** With the starts, in the order in which they are found. */
  public static <T> Set<T> of(
      Collection<? extends T> starts, Function<T, ? extends Collection<? extends T>> next) {
    Set<T> found = new LinkedHashSet<>(starts);
    Deque<T> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      next.apply(pending.remove()).stream().filter(found::add).forEach(pending::add);
    }
    return found;
  }
}
