package org.polyad.lang.c.memory;

import java.util.List;
import org.polyad.core.ir.Expr;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/** An object or a part of one: what C calls an lvalue. */
public record Place(Address address, CType type) implements Value {
  /** An element of this array, which C promises to be inside it. */
  public Place element(Expr index, Span span) {
    CType.ArrayOf array = (CType.ArrayOf) type;
    if (array.extent().isEmpty()) {
      return decay(span).plus(index, span).pointee();
    }
    return new Place(
        address.withIndex(new Address.Index(index, array.extent().get())), array.element());
  }

  /** The address of this place. */
  public Pointer pointer(Span span) {
    Expr offset =
        address.indices().isEmpty()
            ? address.offset()
            : Sums.plus(address.offset(), Sums.times(address.flatIndex(), type.count(span)));
    return new Pointer(new Address(address.base(), offset, address.rows(), List.of()), type);
  }

  /** The address of the first element of this array. */
  public Pointer decay(Span span) {
    return new Pointer(pointer(span).address(), ((CType.ArrayOf) type).element());
  }
}
