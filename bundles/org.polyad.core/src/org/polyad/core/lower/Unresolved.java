package org.polyad.core.lower;

/** Says that a kernel cannot express the loop. */
final class Unresolved extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unresolved() {
    super("", null, false, false);
  }

  static void require(boolean holds) {
    if (!holds) {
      throw new Unresolved();
    }
  }
}
