package org.polyad.run;

import java.util.Optional;

/** One call did not end well. Other data may do better. */
final class Mishap extends Exception {
  private static final long serialVersionUID = 1L;

  /** An access outside an array: the level of its shape, and the index there. */
  record Stray(int slot, int level, long index) {}

  private final transient Optional<Stray> stray;
  private final boolean hang;

  /** The message follows the function's name. */
  Mishap(String message, Optional<Stray> stray, boolean hang) {
    super(message, null, false, false);
    this.stray = stray;
    this.hang = hang;
  }

  Mishap(String message) {
    this(message, Optional.empty(), false);
  }

  Mishap inSetUp() {
    return new Mishap("is not reached, since its set-up " + getMessage(), stray, hang);
  }

  Optional<Stray> stray() {
    return stray;
  }

  boolean isHang() {
    return hang;
  }
}
