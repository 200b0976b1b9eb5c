package org.polyad.core.derive.solver;

import org.polyad.core.ir.Variable;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/** Why a marked loop must be differentiated like any other. */
public final class Obstacle extends Exception {
  private static final long serialVersionUID = 1;

  private Obstacle(String reason) {
    super(reason, null, false, false);
  }

  /** For an array that cannot be copied. */
  public static Obstacle unknownExtent(Variable array) {
    return new Obstacle(
        "the extent of "
            + array.name()
            + " is not known"
            + (array.knownExtents().size() < array.rank() && array.layout() != Variable.Layout.ROWS
                ? " without --extent " + array.name() + "=COUNT"
                : " in advance"));
  }

  /** Says what is done instead, and why. */
  public Diagnostic warning(Span loop, String instead) {
    return Diagnostic.warning(loop, instead + ", because " + getMessage());
  }

  /** Throws if the condition holds. */
  public static void refuse(boolean condition, String reason) throws Obstacle {
    if (condition) {
      throw new Obstacle(reason);
    }
  }
}
