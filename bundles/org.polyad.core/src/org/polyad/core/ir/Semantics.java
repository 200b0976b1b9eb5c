package org.polyad.core.ir;

import java.util.function.UnaryOperator;

/**
 * What the language of a {@link WholeProgram} says of its memory and its integers.
 *
 * @param managed whether each pointer leads to the start of an object that knows its length, and
 *     whose identity is never reused. A derivative is then found by that identity.
 * @param wholeNumbers rewrites a kernel so that its integers can be taken for whole numbers
 */
public record Semantics(boolean managed, UnaryOperator<Procedure> wholeNumbers) {
  /** Pointers are addresses, and signed integers do not overflow. */
  public static final Semantics OF_C = new Semantics(false, UnaryOperator.identity());
}
