package org.polyad.lang.c.memory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.Sums;

/** Finds the subscripts of the element of an array that an address stands for. */
final class Subscripts {
  private Subscripts() {}

  static List<Expr> of(Variable array, Address address, KnownIntegers facts) {
    if (array.rank() == 0) {
      return List.of();
    }
    if (array.layout() == Variable.Layout.ROWS) {
      return Stream.concat(
              address.rows().stream().limit(array.rank() - 1L),
              Stream.of(Sums.plus(address.offset(), address.flatIndex())))
          .toList();
    }
    Deque<Expr> subscripts = new ArrayDeque<>();
    List<Address.Index> indices = new ArrayList<>(address.indices());
    Expr offset = address.offset();
    int dimension = array.rank() - 1;
    // C's own subscripts carry over for as long as the shapes agree.
    while (dimension > 0
        && !indices.isEmpty()
        && Sums.same(indices.getLast().extent(), extent(array, dimension))) {
      Optional<Expr> rows = divide(offset, extent(array, dimension), facts);
      if (rows.isEmpty()) {
        break;
      }
      offset = rows.get();
      subscripts.push(indices.removeLast().value());
      dimension--;
    }
    Expr flat =
        Sums.plus(offset, new Address(address.base(), offset, address.rows(), indices).flatIndex());
    for (; dimension > 0; dimension--) {
      Sums.Split split = split(flat, extent(array, dimension), facts);
      subscripts.push(split.rest());
      flat = split.quotient();
    }
    subscripts.push(flat);
    return List.copyOf(subscripts);
  }

  /** The extent of a dimension, as types have it. */
  static Expr extent(Variable array, int dimension) {
    Expr extent = array.extents().get(dimension).orElseThrow();
    return extent.type().isExactInteger()
        ? extent
        : Exprs.cast(Signs.wraps(extent.type()) ? Type.LONG : Type.INT, extent);
  }

  private static Optional<Expr> divide(Expr offset, Expr extent, KnownIntegers facts) {
    return Sums.divide(offset, extent).or(() -> Sums.divide(facts.expand(offset), extent));
  }

  /** Splits into a row and a column that is inside the row. */
  private static Sums.Split split(Expr flat, Expr extent, KnownIntegers facts) {
    Optional<Expr> rows = divide(flat, extent, facts);
    if (rows.isPresent()) {
      return new Sums.Split(rows.get(), Integers.ZERO);
    }
    Sums.Split split = Sums.split(facts.expand(flat), extent);
    if (facts.isWithin(split.rest(), extent)) {
      return split;
    }
    return new Sums.Split(
        Sums.plus(split.quotient(), Sums.floorDivide(split.rest(), extent)),
        Exprs.binary(BinaryOp.FLOOR_MODULO, split.rest(), extent));
  }
}
