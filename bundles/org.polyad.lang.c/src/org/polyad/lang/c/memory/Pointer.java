package org.polyad.lang.c.memory;

import org.polyad.core.ir.Expr;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** The value of a pointer. Its address has no indices. */
public record Pointer(Address address, CType target) implements Value {
  @Override
  public CType type() {
    return new CType.PointerTo(target, false);
  }

  public Place pointee() {
    return new Place(address, target);
  }

  /** Adds a signed number of whole targets. */
  public Pointer plus(Expr amount, Span span) {
    return new Pointer(
        address.withOffset(Sums.plus(address.offset(), Sums.times(amount, stride(span)))), target);
  }

  /** How many leaves one step of the pointer passes. */
  public Expr stride(Span span) {
    if (target instanceof CType.Nothing || target instanceof CType.Code) {
      throw Rejection.at(
          span,
          "arithmetic on a pointer to void or to a function is not supported",
          "convert it to a pointer to the type of the data first");
    }
    return target.count(span);
  }
}
