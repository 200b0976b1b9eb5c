package org.polyad.lang.c.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.lower.integers.Sums;

/**
 * Where a leaf of an object is. Unlike an offset, an index is known to be inside its extent.
 *
 * @param base the number of a {@link Storage}, or 0 for none
 * @param offset counts leaves from the start of the storage, or of the row
 * @param rows the subscripts that chose a row of a table of pointers, such as a {@code double **}
 * @param indices the subscripts that were applied to the array that starts at the offset
 */
public record Address(Expr base, Expr offset, List<Expr> rows, List<Index> indices) {
  /** How many levels of pointers a table of rows may have above its rows. */
  public static final int ROW_LEVELS = 3;

  /** How many integers make up a pointer. */
  public static final int PARTS = 2 + ROW_LEVELS;

  public static final Address NULL = of(Integers.ZERO);

  /** A subscript and the extent of its dimension. */
  public record Index(Expr value, Expr extent) {}

  /** The start of a storage. */
  public static Address of(Expr base) {
    return new Address(
        base, Integers.ZERO, Collections.nCopies(ROW_LEVELS, Integers.ZERO), List.of());
  }

  /** The inverse of {@link #parts}. */
  public static Address from(List<Expr> parts) {
    List<Index> indices = new ArrayList<>();
    for (int at = PARTS; at < parts.size(); at += 2) {
      indices.add(new Index(parts.get(at), parts.get(at + 1)));
    }
    return new Address(parts.get(0), parts.get(1), List.copyOf(parts.subList(2, PARTS)), indices);
  }

  /** The base, the offset, the rows, and then each index with its extent. */
  public List<Expr> parts() {
    List<Expr> parts = new ArrayList<>(List.of(base, offset));
    parts.addAll(rows);
    indices.forEach(index -> parts.addAll(List.of(index.value(), index.extent())));
    return parts;
  }

  public Address withBase(Expr other) {
    return new Address(other, offset, rows, indices);
  }

  public Address withOffset(Expr other) {
    return new Address(base, other, rows, indices);
  }

  public Address withIndex(Index index) {
    return new Address(
        base, offset, rows, Stream.concat(indices.stream(), Stream.of(index)).toList());
  }

  /** The indices as one row-major number. */
  Expr flatIndex() {
    Expr flat = Integers.ZERO;
    for (Index index : indices) {
      flat = Sums.plus(Sums.times(flat, index.extent()), index.value());
    }
    return flat;
  }
}
