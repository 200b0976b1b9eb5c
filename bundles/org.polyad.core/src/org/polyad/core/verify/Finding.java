package org.polyad.core.verify;

/** Why some code is not known to be right. */
public sealed interface Finding {
  String text();

  /** The code may compute something else, so the pass that made it is at fault. */
  record Fault(String text) implements Finding {}

  /** isl's budget ran out. */
  record Undecided() implements Finding {
    @Override
    public String text() {
      return "isl could not decide";
    }
  }
}
