package org.polyad.core.library;

import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;

/**
 * The elements that a routine uses of an array, as the mathematics sees them. Layouts, sides and
 * transpositions all become a matrix's {@code flipped}, so no rule has cases for them.
 */
sealed interface Operand {
  Expr ONE = Exprs.integer(1);

  Load start();

  /** How many elements lie from the start to the last, with the gaps. */
  Expr count();

  /** The same elements of another array. */
  Operand from(Load other);

  /** The extents of an array that holds it without gaps. */
  List<Expr> packedExtents();

  /** Its like in an array that has those extents. */
  Operand packedIn(Variable array);

  default Matrix matrix() {
    return (Matrix) this;
  }

  default Vector vector() {
    return (Vector) this;
  }

  private static Expr isPositive(Expr size) {
    return Integers.apply(BinaryOp.GREATER, size, Integers.ZERO);
  }

  /** A column. With a stride below zero, its first element is the last in memory. */
  record Vector(Load start, Expr length, Expr stride) implements Operand {
    Load element(Expr index) {
      if (Places.isRowLength(stride, start.variable())) {
        List<Expr> first = start.subscripts();
        return start.at(List.of(Integers.plus(first.getFirst(), index), first.getLast()));
      }
      Expr fromEnd = Integers.plus(Integers.minus(index, length), 1);
      return Places.advanced(start, Places.times(descends().pick(fromEnd, index), stride));
    }

    Vector part(Expr first, Expr size) {
      Expr lowest = descends().pick(Integers.minus(Integers.minus(length, first), size), first);
      return new Vector(Places.advanced(start, Places.times(lowest, distance())), size, stride);
    }

    Vector reversed() {
      return new Vector(start, length, Integers.times(stride, -1));
    }

    /** Whether all its elements are one. */
    Flag stands() {
      return Flag.of(Integers.apply(BinaryOp.EQUAL, stride, Integers.ZERO));
    }

    private Flag descends() {
      return Flag.of(Integers.apply(BinaryOp.LESS, stride, Integers.ZERO));
    }

    private Expr distance() {
      return descends().pick(Integers.times(stride, -1), stride);
    }

    @Override
    public Expr count() {
      Expr span = Places.times(Integers.plus(length, -1), distance());
      return Exprs.is(distance(), 1)
          ? Integers.max(length, Integers.ZERO)
          : Flag.of(isPositive(length))
              .pick(Integers.apply(BinaryOp.ADD, span, ONE), Integers.ZERO);
    }

    @Override
    public Vector from(Load other) {
      return new Vector(other, length, stride);
    }

    @Override
    public List<Expr> packedExtents() {
      return List.of(length);
    }

    @Override
    public Vector packedIn(Variable array) {
      return new Vector(Exprs.load(array, Integers.ZERO), length, ONE);
    }
  }

  /**
   * A half of a square matrix.
   *
   * @param strict whether the diagonal is left out. As a factor it then has ones there.
   */
  record Triangle(Flag upper, Flag strict) {}

  /**
   * Element (i, j) stands {@code i + j * lead} places from the start, or if it is flipped, {@code j
   * + i * lead}.
   */
  record Matrix(
      Load start, Expr rows, Expr columns, Expr lead, Flag flipped, Optional<Triangle> triangle)
      implements Operand {
    Matrix transposed() {
      return transposedIf(Flag.YES);
    }

    Matrix transposedIf(Flag turn) {
      return new Matrix(
          start,
          turn.pick(columns, rows),
          turn.pick(rows, columns),
          lead,
          flipped.xor(turn),
          triangle.map(half -> new Triangle(half.upper().xor(turn), half.strict())));
    }

    /** Itself or its transpose, whichever lies by columns. */
    Matrix stored() {
      return transposedIf(flipped);
    }

    /** Within a branch on how it lies. */
    Matrix knownAs(Flag lies) {
      return new Matrix(start, rows, columns, lead, lies, triangle);
    }

    Matrix half(Flag upper, Flag strict) {
      return new Matrix(
          start, rows, columns, lead, flipped, Optional.of(new Triangle(upper, strict)));
    }

    Matrix whole() {
      return new Matrix(start, rows, columns, lead, flipped, Optional.empty());
    }

    Flag isUpper() {
      return triangle.orElseThrow().upper();
    }

    Flag isStrict() {
      return triangle.orElseThrow().strict();
    }

    Matrix block(Expr row, Expr column, Expr height, Expr width) {
      return new Matrix(element(row, column), height, width, lead, flipped, Optional.empty());
    }

    Load element(Expr row, Expr column) {
      return Places.inLine(start, lead, flipped.pick(row, column), flipped.pick(column, row));
    }

    /** The first row that is used of a column. */
    Expr top(Expr column) {
      return triangle
          .map(half -> half.upper().pick(Integers.ZERO, Integers.plus(column, gap())))
          .orElse(Integers.ZERO);
    }

    /** The row after the last that is used of a column. */
    Expr bottom(Expr column) {
      return triangle
          .map(half -> half.upper().pick(Integers.minus(Integers.plus(column, 1), gap()), rows))
          .orElse(rows);
    }

    private Expr gap() {
      return isStrict().pick(ONE, Integers.ZERO);
    }

    Vector column(Expr column, Expr first, Expr size) {
      return new Vector(element(first, column), size, flipped.pick(lead, ONE));
    }

    Vector row(Expr row) {
      return transposed().column(row, Integers.ZERO, columns);
    }

    @Override
    public Expr count() {
      Matrix stored = stored();
      Expr before = Places.times(Integers.plus(stored.columns, -1), lead);
      return Flag.of(Integers.all(List.of(isPositive(rows), isPositive(columns))))
          .pick(Integers.apply(BinaryOp.ADD, before, stored.rows), Integers.ZERO);
    }

    @Override
    public Matrix from(Load other) {
      return new Matrix(other, rows, columns, lead, flipped, triangle);
    }

    /** The library wants a leading dimension of at least 1, even for an empty matrix. */
    @Override
    public List<Expr> packedExtents() {
      return List.of(stored().columns, Integers.max(stored().rows, ONE));
    }

    @Override
    public Matrix packedIn(Variable array) {
      Load first = Exprs.load(array, Integers.ZERO, Integers.ZERO);
      return new Matrix(first, rows, columns, array.knownExtents().getLast(), flipped, triangle);
    }
  }
}
