package org.polyad.core.algebra;

import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;

/** The whole numbers from low to high inclusive. */
public record Interval(Expr low, Expr high) {
  public Interval hull(Interval other) {
    return new Interval(Integers.min(low, other.low), Integers.max(high, other.high));
  }

  /** The numbers that both hold. */
  public Interval meet(Interval other) {
    return new Interval(Integers.max(low, other.low), Integers.min(high, other.high));
  }

  /** Zero or less if it is empty. */
  public Expr size() {
    return Integers.plus(Integers.minus(high, low), 1);
  }

  /** Starts at zero where that adds only a few numbers, so that subscripts need no shift. */
  public Interval fromZero() {
    int few = 8;
    return low instanceof IntConst start && start.value() > 0 && start.value() <= few
        ? new Interval(Integers.ZERO, high)
        : this;
  }
}
