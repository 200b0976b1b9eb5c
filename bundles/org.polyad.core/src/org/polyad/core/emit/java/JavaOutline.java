package org.polyad.core.emit.java;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * A loop or a branch as a private method, in a derivative that is too {@link JavaSizes large} for
 * one.
 *
 * @param result the one scalar of the caller that it changes
 */
record JavaOutline(List<Variable> parameters, Optional<Variable> result) {
  private static final int SMALL = 40;

  /** The JVM allows 255 words, and a double takes two. */
  private static final int MOST_PARAMETERS = 120;

  /** Nothing if the statement is not worth a method, or cannot be one. */
  static Optional<JavaOutline> of(Stmt stmt, JavaInputs inputs) {
    if (Stmts.blocks(stmt).isEmpty() || JavaSizes.of(List.of(stmt)) < SMALL) {
      return Optional.empty();
    }
    List<Variable> changed = inputs.changedBy(List.of(stmt));
    List<Variable> parameters = inputs.of(List.of(stmt));
    return changed.size() > 1 || parameters.size() > MOST_PARAMETERS
        ? Optional.empty()
        : Optional.of(new JavaOutline(parameters, changed.stream().findFirst()));
  }
}
