package org.polyad.core.emit.c;

import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.emit.text.Idioms;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * The row of a flat table that a first subscript such as {@code i + 1} picks. Both factors of its
 * offset are ints, so that can be computed where no access needs it.
 */
record CRow(Variable counter, long shift, Expr width) {
  /** Where an element is subscripted by row and column. */
  static Optional<CRow> ofElement(Load load) {
    return load.variable()
        .extents()
        .get(1)
        .flatMap(width -> of(load.subscripts().getFirst(), width));
  }

  /** Where the offset is written out, as {@code (long)(i + 1) * m}. */
  static Optional<CRow> ofProduct(Expr expr) {
    return expr instanceof Binary(BinaryOp op, Expr left, Expr right, Type type)
            && op == BinaryOp.MULTIPLY
            && type == Type.LONG
        ? of(left, right)
        : Optional.empty();
  }

  private static Optional<CRow> of(Expr row, Expr length) {
    Expr first = Idioms.unconverted(row);
    Expr width = Idioms.unconverted(length);
    long shift = 0;
    if (first instanceof Binary(BinaryOp op, Expr left, IntConst right, Type type)
        && (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT)
        && type == Type.INT) {
      first = left;
      shift = op == BinaryOp.ADD ? right.value() : -right.value();
    }
    return first instanceof Load counter
            && isInt(counter)
            && (isInt(width) || width instanceof IntConst && width.type() == Type.INT)
        ? Optional.of(new CRow(counter.variable(), shift, width))
        : Optional.empty();
  }

  private static boolean isInt(Expr expr) {
    return expr instanceof Load load && load.type() == Type.INT && load.variable().isScalar();
  }

  /** Of the counter's own row. */
  Expr offset() {
    return new Binary(
        BinaryOp.MULTIPLY, new Cast(Type.LONG, Exprs.load(counter)), Exprs.cast(Type.LONG, width));
  }

  /** From the counter's row to this one. */
  Expr distance() {
    return Integers.apply(
        BinaryOp.MULTIPLY, new IntConst(Math.abs(shift), Type.LONG), Exprs.cast(Type.LONG, width));
  }
}
