package org.polyad.lang.c.translate;

import java.util.List;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Bits;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** What a C expression stands for. */
sealed interface Term {
  Term NONE = new None();

  /** An object, which has not been read yet. */
  record Object(Place place) implements Term {}

  /** A number, a pointer or a struct. */
  record Value(Operand operand) implements Term {}

  /** A complex number. */
  record Pair(Expr real, Expr imaginary) implements Term {}

  /** The value of an expression of type void. */
  record None() implements Term {}

  static Term of(Expr number) {
    return new Value(Operand.of(number));
  }

  default DataType type() {
    return switch (this) {
      case Object object -> object.place().type();
      case Value value -> value.operand().type();
      case Pair pair -> new DataType.Complex(pair.real().type());
      case None none -> DataType.NOTHING;
    };
  }

  /** What C takes it for where it wants a value. */
  default Term read() {
    if (!(this instanceof Object(Place place))) {
      return this;
    }
    return switch (place.type()) {
      case DataType.ArrayOf array -> new Value(new Place.Element(place, Integers.ZERO).address());
      case DataType.Code code -> new Value(place.address());
      case DataType.Complex complex ->
          new Pair(part(place, 0).value().number(), part(place, 1).value().number());
      case DataType.Nothing nothing -> NONE;
      default -> new Value(place.value());
    };
  }

  static Place part(Place complex, int which) {
    return new Place.Element(complex, Exprs.integer(which));
  }

  /** What is evaluated where it is used. */
  default List<Operand> operands() {
    return switch (this) {
      case Object object -> List.of(object.place().address());
      case Value value -> List.of(value.operand());
      case Pair pair -> List.of(Operand.of(pair.real()), Operand.of(pair.imaginary()));
      case None none -> List.of();
    };
  }

  default Expr number(Span span) {
    return switch (this) {
      case Value(Operand.Number number) -> number.expr();
      case Pair pair -> pair.real();
      default ->
          throw WideIntegers.isWide(type())
              ? Rejection.at(
                  span, "an integer of 128 bits cannot stand here", "convert it with a cast")
              : type() instanceof DataType.Opaque opaque
                  ? Rejection.at(
                      span,
                      "the type "
                          + opaque.name()
                          + " is not known, so its values can only be passed on",
                      "give its header's folder with -I")
                  : Rejection.at(span, "a number is needed here");
    };
  }

  default Expr integer(Span span) {
    Expr number = number(span);
    if (number.type().isReal()) {
      throw Rejection.at(span, "an integer is needed here", "convert the value with a cast");
    }
    return number;
  }

  default Address address(Span span) {
    if (this instanceof Value(Address address)) {
      return address;
    }
    if (this instanceof Value(Operand.Number(Expr number)) && Constants.is(number, 0)) {
      return new Address.Null(DataType.NOTHING.pointer());
    }
    throw Rejection.at(span, "a pointer or an array is needed here");
  }

  /** Whether it is other than zero or null. */
  default Expr truth(Span span) {
    return switch (this) {
      case Value(Address.Null none) -> Exprs.FALSE;
      case Value(Address address) ->
          new Relation(BinaryOp.NOT_EQUAL, address, new Address.Null(address.type()));
      case Pair pair -> Exprs.binary(BinaryOp.OR, pair.real(), pair.imaginary());
      default -> Exprs.cast(Type.BOOL, number(span));
    };
  }

  /** Converts a value as a cast or an assignment does. */
  default Term as(DataType wanted, Span span) {
    return switch (wanted) {
      case DataType.Scalar(Type type) when type == Type.BOOL -> of(truth(span));
      case DataType.Scalar(Type type) ->
          of(
              Exprs.cast(
                  type,
                  this instanceof Value(Address address) && !type.isReal()
                      ? new Bits(address)
                      : number(span)));
      case DataType.Complex(Type part) ->
          new Pair(
              Exprs.cast(part, number(span)),
              this instanceof Pair pair ? Exprs.cast(part, pair.imaginary()) : Reals.zero(part));
      case DataType.PointerTo pointer ->
          new Value(
              this instanceof Value(Operand.Number(Expr bits)) && !Constants.is(bits, 0)
                  ? new Address.FromBits(integer(span), pointer)
                  : address(span).as(pointer));
      case DataType.Nothing nothing -> NONE;
      default -> {
        if (!wanted.equals(type())
            && !(wanted instanceof DataType.Opaque one
                && type() instanceof DataType.Opaque other
                && one.name().equals(other.name()))) {
          throw Rejection.at(span, "the value does not have the type that is needed here");
        }
        yield this;
      }
    };
  }
}
