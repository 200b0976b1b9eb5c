package org.polyad.core.ir;

/** A value of any {@link DataType}, without side effects. */
public sealed interface Operand permits Operand.Number, Operand.Whole, Operand.Zeros, Address {
  DataType type();

  /** A number. */
  record Number(Expr expr) implements Operand {
    @Override
    public DataType type() {
      return DataType.of(expr.type());
    }
  }

  /** All that an aggregate, an array or a complex number holds. */
  record Whole(Place place) implements Operand {
    @Override
    public DataType type() {
      return place.type();
    }
  }

  /** Zeros and null pointers throughout. It can only be stored. */
  record Zeros(DataType type) implements Operand {}

  static Operand of(Expr number) {
    return new Number(number);
  }

  /** It must be a number. */
  default Expr number() {
    return ((Number) this).expr();
  }
}
