package org.polyad.core.passes;

import java.util.function.Consumer;

/**
 * Tells whoever waits for a compilation what it is doing. Each compilation has a thread of its own,
 * so no pass needs a parameter for that.
 */
public final class Progress {
  private static final ThreadLocal<Consumer<String>> LISTENER =
      ThreadLocal.withInitial(() -> stage -> {});

  private Progress() {}

  /** For the rest of the current thread's life. */
  public static void listen(Consumer<String> listener) {
    LISTENER.set(listener);
  }

  /** A stage is in the user's terms, such as "verifying the loops". */
  public static void enter(String stage) {
    LISTENER.get().accept(stage);
  }
}
