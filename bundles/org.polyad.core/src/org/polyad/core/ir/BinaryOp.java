package org.polyad.core.ir;

import java.util.Arrays;

/** Operations on two values. */
public enum BinaryOp {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  /** On integers it truncates, as in C. */
  DIVIDE("/"),
  /** On integers, with the sign of the dividend, as in C. */
  REMAINDER("%"),
  /** On integers, rounding down. */
  FLOOR_DIVIDE("div"),
  /** On integers, with the sign of the divisor. */
  FLOOR_MODULO("mod"),
  /** On integers; reals use {@link MathFunction#FMIN}. */
  MIN("min"),
  MAX("max"),
  /**
   * The product of a derivative (left) and a slope (right) in which zero wins: {@code s == 0 &&
   * !isfinite(p) ? 0 : s * p}.
   */
  SCALE("scale"),
  /**
   * A derivative (left) over a divisor (right), where zero wins likewise. A product with the
   * divisor's inverse would not do, since that of a tiny number overflows.
   */
  OVER("over"),
  LESS("<"),
  LESS_EQUAL("<="),
  GREATER(">"),
  GREATER_EQUAL(">="),
  EQUAL("=="),
  NOT_EQUAL("!="),
  AND("&&"),
  OR("||"),
  BIT_AND("&"),
  BIT_OR("|"),
  BIT_XOR("^"),
  /** The two operands of a shift may differ in type. */
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>");

  private final String symbol;

  BinaryOp(String symbol) {
    this.symbol = symbol;
  }

  /** The one with this {@link #symbol}. */
  public static BinaryOp of(String symbol) {
    return Arrays.stream(values()).filter(op -> op.symbol.equals(symbol)).findFirst().orElseThrow();
  }

  /** C's spelling, or a word where C has none. */
  public String symbol() {
    return symbol;
  }

  /** Whether a zero on the left wins over anything on the right. */
  public boolean isGuarded() {
    return this == SCALE || this == OVER;
  }

  /** Whether it is a sum, a difference or a product, whose low bits do not depend on signs. */
  public boolean isRing() {
    return this == ADD || this == SUBTRACT || this == MULTIPLY;
  }

  public boolean isComparison() {
    return compareTo(LESS) >= 0 && compareTo(NOT_EQUAL) <= 0;
  }

  /** For a comparison: the one that holds of two integers exactly when this one does not. */
  public BinaryOp opposite() {
    return switch (this) {
      case LESS -> GREATER_EQUAL;
      case LESS_EQUAL -> GREATER;
      case GREATER -> LESS_EQUAL;
      case GREATER_EQUAL -> LESS;
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      default -> throw new IllegalStateException(this + " is no comparison");
    };
  }
}
