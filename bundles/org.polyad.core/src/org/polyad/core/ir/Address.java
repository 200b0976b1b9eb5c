package org.polyad.core.ir;

import java.util.List;

/** The value of a pointer. */
public sealed interface Address extends Operand {
  @Override
  DataType.PointerTo type();

  /** Refers to nothing. */
  record Null(DataType.PointerTo type) implements Address {}

  /** Where a place is. */
  record Of(Place place) implements Address {
    @Override
    public DataType.PointerTo type() {
      return new DataType.PointerTo(place.type(), place.isReadOnly());
    }
  }

  /** The pointer that a place holds. */
  record Stored(Place place) implements Address {
    @Override
    public DataType.PointerTo type() {
      return (DataType.PointerTo) place.type();
    }
  }

  /** So many targets further on. */
  record Moved(Address base, Expr distance) implements Address {
    @Override
    public DataType.PointerTo type() {
      return base.type();
    }
  }

  /** The same place in memory, seen as another type. */
  record Converted(Address operand, DataType.PointerTo type) implements Address {}

  /** A procedure. */
  record Entry(Callee callee) implements Address {
    @Override
    public DataType.PointerTo type() {
      return callee.type().pointer();
    }
  }

  /** A constant string, without its end. Where the language has bytes, each character is one. */
  record Text(String characters) implements Address {
    @Override
    public DataType.PointerTo type() {
      return DataType.of(Type.CHAR).pointer();
    }
  }

  /** An address that was held as an integer. */
  record FromBits(Expr bits, DataType.PointerTo type) implements Address {}

  /** As {@link Expr.Asked}. */
  record Asked(Callee helper, List<Operand> arguments) implements Address {
    @Override
    public DataType.PointerTo type() {
      return (DataType.PointerTo) helper.type().result();
    }
  }

  default Place pointee() {
    return this instanceof Of(Place place) ? place : new Place.Pointee(this);
  }

  default Address plus(Expr distance) {
    if (Exprs.is(distance, 0)) {
      return this;
    }
    return this instanceof Of(Place.Element(Place array, Expr index)) && Exprs.is(index, 0)
        ? new Of(new Place.Element(array, distance))
        : new Moved(this, distance);
  }

  default Address as(DataType.PointerTo other) {
    if (other.equals(type())) {
      return this;
    }
    return this instanceof Null ? new Null(other) : new Converted(this, other);
  }

  /** Without its outer conversions. */
  default Address unconverted() {
    return this instanceof Converted converted ? converted.operand().unconverted() : this;
  }

  /** The pointer that it was computed from, which refers to the same object. */
  default Address origin() {
    return switch (this) {
      case Moved moved -> moved.base().origin();
      case Converted converted -> converted.operand().origin();
      case Of of when of.place().whole() instanceof Place.Pointee(Address inner) -> inner.origin();
      default -> this;
    };
  }
}
