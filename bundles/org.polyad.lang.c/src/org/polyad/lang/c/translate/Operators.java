package org.polyad.lang.c.translate;

import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.syntax.Literals;

/** C's binary operators, on values that have been read. */
record Operators(Frame frame, Span span) {
  Term apply(BinaryOp op, Term left, Term right) {
    if (left.type() instanceof DataType.PointerTo || right.type() instanceof DataType.PointerTo) {
      return onPointers(op, narrowed(left), narrowed(right));
    }
    if (WideIntegers.isWide(left.type()) || WideIntegers.isWide(right.type())) {
      return new WideIntegers(frame, span).apply(op, left, right);
    }
    if (left instanceof Term.Pair || right instanceof Term.Pair) {
      return new ComplexNumbers(frame, span).apply(op, left, right);
    }
    OperatorTable.checkOperand(op, left.type().isReal() || right.type().isReal(), span);
    return Term.of(
        op.compareTo(BinaryOp.BIT_AND) >= 0
            ? Exprs.binary(op, left.integer(span), right.integer(span))
            : Exprs.binary(op, left.number(span), right.number(span)));
  }

  private Term narrowed(Term distance) {
    return WideIntegers.isWide(distance.type())
        ? frame.convert(distance, DataType.of(Type.LONG), span)
        : distance;
  }

  private Term onPointers(BinaryOp op, Term left, Term right) {
    if (op.isComparison()
        || op == BinaryOp.SUBTRACT && right.type() instanceof DataType.PointerTo) {
      return Term.of(new Relation(op, left.address(span), right.address(span)));
    }
    if (op == BinaryOp.ADD && right instanceof Term.Value(Address address)) {
      return moved(address, left.integer(span));
    }
    if (op == BinaryOp.ADD || op == BinaryOp.SUBTRACT) {
      Expr distance = right.integer(span);
      return moved(
          left.address(span),
          op == BinaryOp.ADD
              ? distance
              : Literals.negated(
                  distance.type().isExactInteger() ? distance : Exprs.cast(Type.LONG, distance)));
    }
    throw Rejection.at(span, "the operator " + op.symbol() + " cannot be applied to a pointer");
  }

  /** GNU C moves a pointer to void by bytes. */
  private static Term moved(Address address, Expr distance) {
    DataType.PointerTo type = address.type();
    return new Term.Value(
        type.target() instanceof DataType.Nothing
            ? address
                .as(new DataType.PointerTo(DataType.of(Type.CHAR), type.readOnly()))
                .plus(distance)
                .as(type)
            : address.plus(distance));
  }

  /** The type of a conditional expression with these arms. */
  static DataType common(Term left, Term right) {
    if (WideIntegers.isWide(left.type()) || WideIntegers.isWide(right.type())) {
      return WideIntegers.common(left.type(), right.type());
    }
    if (left.type().leaf() instanceof DataType.Scalar(Type first)
        && right.type().leaf() instanceof DataType.Scalar(Type second)) {
      Type both = Exprs.common(first, second);
      return left instanceof Term.Pair || right instanceof Term.Pair
          ? new DataType.Complex(both)
          : DataType.of(both);
    }
    if (left instanceof Term.Value(Address first) && right instanceof Term.Value(Address second)) {
      return new DataType.PointerTo(
          (first.type().target() instanceof DataType.Nothing ? second : first).type().target(),
          first.type().readOnly() || second.type().readOnly());
    }
    return left.type() instanceof DataType.Scalar || right instanceof Term.None
        ? right.type()
        : left.type();
  }
}
