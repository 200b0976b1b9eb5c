package org.polyad.core.lower;

import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Type;

/**
 * The elements that follow a struct in its block: those of a last member without a real extent, or
 * of the one other type that the program sees there.
 *
 * @param offset in bytes, from the start of the struct
 */
record Tail(Expr offset, DataType element, boolean isMember) {
  /**
   * For a call that copies or fills some bytes, unless their count shows that they are whole
   * structs.
   */
  static Optional<Tail> of(Call call, DataType head, Regions regions) {
    if (Sorting.isSort(call)
        || !(head instanceof DataType.Aggregate struct)
        || struct.isUnion()
        || struct.fields().isEmpty()
        || isMultiple(call.arguments().getLast().number(), struct)) {
      return Optional.empty();
    }
    DataType.Field last = struct.fields().getLast();
    if (last.type() instanceof DataType.ArrayOf array
        && array
            .extent()
            .filter(extent -> !Exprs.is(extent, 0) && !Exprs.is(extent, 1))
            .isEmpty()) {
      return Optional.of(new Tail(new OffsetOf(struct, last.name()), array.element(), true));
    }
    List<DataType> others =
        regions.target((Address) call.arguments().getFirst()).views().stream()
            .filter(view -> !view.equals(struct) && !Layouts.isByte(view))
            .toList();
    return others.size() == 1 && others.getFirst().isReal()
        ? Optional.of(new Tail(new SizeOf(struct), others.getFirst(), false))
        : Optional.empty();
  }

  private static boolean isMultiple(Expr bytes, DataType struct) {
    return switch (bytes) {
      case SizeOf size -> size.of().leaf().equals(struct);
      case Expr.Cast cast -> isMultiple(cast.operand(), struct);
      case Binary product ->
          product.op() == BinaryOp.MULTIPLY
              && (isMultiple(product.left(), struct) || isMultiple(product.right(), struct));
      default -> false;
    };
  }

  Address start(Address struct) {
    return isMember
        ? new Place.Element(
                new Place.Member(
                    struct.pointee(),
                    ((DataType.Aggregate) struct.type().target()).fields().size() - 1),
                Integers.ZERO)
            .address()
        : struct
            .plus(Exprs.integer(1))
            .as(new DataType.PointerTo(element, struct.type().readOnly()));
  }

  /** What is left over is the padding of the struct. */
  Expr count(Expr bytes) {
    return Exprs.cast(
        Type.LONG,
        Exprs.binary(
            BinaryOp.DIVIDE, Exprs.binary(BinaryOp.SUBTRACT, bytes, offset), new SizeOf(element)));
  }
}
