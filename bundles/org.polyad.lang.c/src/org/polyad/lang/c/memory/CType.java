package org.polyad.lang.c.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** A type of C, without its qualifiers and typedefs. */
public sealed interface CType {
  CType VOID = new Nothing();

  /** A number. */
  record Scalar(Type type) implements CType {}

  /** A pointer, and whether what it points to is const. */
  record PointerTo(CType target, boolean readOnly) implements CType {}

  /** An array. Its extent is stable and signed. */
  record ArrayOf(CType element, Optional<Expr> extent) implements CType {}

  /** A struct. Its fields are found on demand, since they may refer to it. */
  record Struct(String name, Supplier<List<Field>> fields) implements CType {
    public Optional<Field> field(String wanted) {
      return fields.get().stream().filter(field -> field.name().equals(wanted)).findFirst();
    }
  }

  /** A function. */
  record Code() implements CType {}

  /** The type void. */
  record Nothing() implements CType {}

  /**
   * A type whose values cannot be used.
   *
   * @param problem a sentence that says why
   */
  record Opaque(String problem) implements CType {
    public Storage.Refusal refusal() {
      return new Storage.Refusal(problem, "use numbers, arrays, pointers and structs of those");
    }

    public Rejection at(Span span) {
      return refusal().at(span);
    }
  }

  /** A member of a struct. */
  record Field(String name, CType type, boolean constant) {}

  /** The type that is left when all array dimensions are taken off. */
  default CType leaf() {
    return this instanceof ArrayOf array ? array.element().leaf() : this;
  }

  /** The extents of the array dimensions, outermost first. */
  default List<Expr> extents(Span span) {
    List<Expr> extents = new ArrayList<>();
    CType type = this;
    while (type instanceof ArrayOf array) {
      extents.add(
          array
              .extent()
              .orElseThrow(() -> Rejection.at(span, "the size of this array is not known")));
      type = array.element();
    }
    return extents;
  }

  /**
   * The extents as a variable of this type declares them: an unsigned size stays as the user wrote
   * it.
   */
  default List<Optional<Expr>> shape() {
    List<Optional<Expr>> shape = new ArrayList<>();
    for (CType type = this; type instanceof ArrayOf array; type = array.element()) {
      shape.add(
          array
              .extent()
              .map(
                  extent ->
                      extent instanceof Cast(Type wide, Load size)
                              && wide == Type.LONG
                              && Signs.wraps(size.type())
                          ? size
                          : extent));
    }
    return shape;
  }

  /** How many leaves it holds. */
  default Expr count(Span span) {
    return Sums.product(extents(span));
  }

  /** Whether a pointer to one of the types may be used as a pointer to the other. */
  default boolean sharesLeaf(CType other) {
    return switch (leaf()) {
      case Scalar scalar -> scalar.equals(other.leaf());
      case Struct struct ->
          other.leaf() instanceof Struct second && struct.name().equals(second.name());
      default -> leaf().getClass() == other.leaf().getClass();
    };
  }

  /** The size of a leaf, on a machine with 64-bit pointers and longs. */
  default long leafBytes(Span span) {
    return switch (leaf()) {
      case Scalar scalar -> scalar.type().bytes();
      case PointerTo pointer -> Long.BYTES;
      case Struct struct when !struct.fields().get().isEmpty() -> {
        long size = 0;
        for (Field field : struct.fields().get()) {
          long count =
              Constants.value(field.type().count(span))
                  .orElseThrow(
                      () -> Rejection.at(span, "the size of " + field.name() + " is not constant"));
          size = roundUp(size, field.type().alignment(span)) + count * field.type().leafBytes(span);
        }
        yield roundUp(size, alignment(span));
      }
      case Opaque opaque -> throw opaque.at(span);
      default -> throw Rejection.at(span, "the size of this type is not known");
    };
  }

  default long alignment(Span span) {
    return leaf() instanceof Struct struct
        ? struct.fields().get().stream()
            .mapToLong(field -> field.type().alignment(span))
            .max()
            .orElse(1)
        : leafBytes(span);
  }

  private static long roundUp(long size, long alignment) {
    return Math.ceilDiv(size, alignment) * alignment;
  }
}
