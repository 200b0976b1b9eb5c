package org.polyad.lang.c.translate;

import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;

/** The sizes of types, on a machine with 64-bit pointers and longs. */
final class Sizes {
  private Sizes() {}

  /** The size in bytes. It names the type where it can, which reads better than a number. */
  static Expr of(DataType type) {
    return type instanceof DataType.ArrayOf(DataType element, Optional<Expr> extent)
            && extent.isPresent()
            && !type.extents().stream().allMatch(IntConst.class::isInstance)
        ? Exprs.binary(BinaryOp.MULTIPLY, Exprs.cast(Type.ULONG, extent.get()), of(element))
        : new SizeOf(type);
  }

  /** How many bytes into its object a place starts. */
  static Expr offset(Place place) {
    return switch (place) {
      case Place.Element element ->
          Exprs.binary(
              BinaryOp.ADD,
              offset(element.array()),
              Exprs.binary(
                  BinaryOp.MULTIPLY, Exprs.cast(Type.ULONG, element.index()), of(element.type())));
      case Place.Member member -> {
        Place owner = member.owner();
        while (owner instanceof Place.Member outer && outer.field().name().isEmpty()) {
          owner = outer.owner();
        }
        Expr own = new OffsetOf((DataType.Aggregate) owner.type(), member.field().name());
        yield owner instanceof Place.Pointee ? own : Exprs.binary(BinaryOp.ADD, offset(owner), own);
      }
      default -> new IntConst(0, Type.ULONG);
    };
  }

  /** The value of an integer, if it is constant. */
  static OptionalLong constant(Expr expr) {
    return Constants.value(withNumbers(expr));
  }

  private static Expr withNumbers(Expr expr) {
    return expr instanceof SizeOf(DataType type)
        ? layout(type).<Expr>map(layout -> new IntConst(layout.bytes(), Type.ULONG)).orElse(expr)
        : expr instanceof Expr.OfMemory ? expr : Exprs.mapChildren(expr, Sizes::withNumbers);
  }

  record Layout(long bytes, long alignment) {}

  static Optional<Layout> layout(DataType type) {
    return switch (type) {
      case DataType.Scalar(Type number) -> Optional.of(new Layout(number.bytes(), number.bytes()));
      case DataType.Complex(Type part) -> Optional.of(new Layout(2L * part.bytes(), part.bytes()));
      case DataType.PointerTo pointer -> Optional.of(new Layout(Long.BYTES, Long.BYTES));
      case DataType.ArrayOf array ->
          array
              .extent()
              .filter(IntConst.class::isInstance)
              .flatMap(
                  count ->
                      layout(array.element())
                          .map(
                              one ->
                                  new Layout(
                                      one.bytes() * ((IntConst) count).value(), one.alignment())));
      // One that comes with a header may have a layout of its own.
      case DataType.Aggregate aggregate when aggregate.home().equals(Home.SOURCE) ->
          layout(aggregate);
      default -> Optional.empty();
    };
  }

  private static Optional<Layout> layout(DataType.Aggregate aggregate) {
    long bytes = 0;
    long alignment = 1;
    for (DataType.Field field : aggregate.fields()) {
      Optional<Layout> own = layout(field.type()).filter(any -> field.bits().isEmpty());
      if (own.isEmpty()) {
        return own;
      }
      bytes =
          Math.max(
              bytes,
              (aggregate.isUnion() ? 0 : roundUp(bytes, own.get().alignment()))
                  + own.get().bytes());
      alignment = Math.max(alignment, own.get().alignment());
    }
    return bytes == 0
        ? Optional.empty()
        : Optional.of(new Layout(roundUp(bytes, alignment), alignment));
  }

  private static long roundUp(long size, long alignment) {
    return Math.ceilDiv(size, alignment) * alignment;
  }
}
