package org.polyad.core.ir;

import java.util.Optional;
import org.polyad.core.ir.Expr.Load;

/** What an {@link External} is given. */
public sealed interface Argument {
  /** A number. */
  record Value(Expr value) implements Argument {}

  /** C text that names no variable of the program: a string literal, or stderr. */
  record Verbatim(String text) implements Argument {}

  /**
   * The address of a scalar or of an element.
   *
   * @param count how many elements from there on the callee may touch, if known
   */
  record Address(Load start, Optional<Expr> count, Intent intent) implements Argument {}

  /**
   * Not passed, but within the callee's reach: a global, or a variable whose address an earlier
   * call may have kept. These come last.
   */
  record Unseen(Address reached) implements Argument {}
}
