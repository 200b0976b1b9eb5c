package org.polyad.lang.java;

import java.util.List;
import java.util.Optional;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.Expression;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Jvm;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.source.Span;

/** Makes, copies and fills the arrays of a whole program, element by element. */
record NewArrays(Frame frame) {
  Address created(ArrayCreation creation) {
    if (creation.getInitializer() != null) {
      return new Values(frame).reference(creation.getInitializer());
    }
    return allocate(
        (DataType.PointerTo) DataTypes.of(creation),
        new Expressions(frame.code())
            .values(Sources.nodes(creation.dimensions(), Expression.class)),
        Sources.span(creation));
  }

  /** A new array of some elements. */
  Address holding(List<Expression> elements, DataType.PointerTo type, Span span) {
    Address array = allocate(type, List.of(Exprs.integer(elements.size())), span);
    for (int at = 0; at < elements.size(); at++) {
      frame.set(
          array.plus(Exprs.integer(at)).pointee(),
          elements.get(at),
          Sources.span(elements.get(at)));
    }
    return array;
  }

  private Address allocate(DataType.PointerTo type, List<Expr> lengths, Span span) {
    Place array = frame.temporary("array", type, span);
    frame
        .code()
        .add(
            Jvm.newArray(type)
                .call(
                    Optional.of(array),
                    span,
                    lengths.stream().map(Operand::of).toArray(Operand[]::new)));
    return (Address) array.value();
  }

  /** As Arrays.copyOfRange. The operands keep their values. */
  Address copyOf(Address source, Expr from, Expr length, Span span) {
    Address copy = allocate(source.type(), List.of(length), span);
    Expr rest =
        Exprs.is(from, 0)
            ? new Expr.Length(source)
            : Arithmetic.apply("-", new Expr.Length(source), from);
    if (!Exprs.is(from, 0)) {
      requireRange(source, from, Integers.ZERO, span);
    }
    frame.repeat(
        length.equals(rest) ? length : Exprs.binary(BinaryOp.MIN, length, rest),
        span,
        at -> move(source, from, copy, Integers.ZERO, at, span));
    return copy;
  }

  /** As System.arraycopy. Two ranges of one array are copied from the end that is read first. */
  void copy(Address source, Expr from, Address target, Expr to, Expr count, Span span) {
    requireRange(source, from, count, span);
    requireRange(target, to, count, span);
    Runnable upwards =
        () -> frame.repeat(count, span, at -> move(source, from, target, to, at, span));
    if (Exprs.is(to, 0) || from.equals(to)) {
      upwards.run();
      return;
    }
    Lowering code = frame.code();
    code.add(
        new Stmt.If(
            Exprs.binary(BinaryOp.GREATER_EQUAL, from, to),
            code.block(upwards),
            code.block(
                () ->
                    frame.repeat(
                        count,
                        span,
                        at ->
                            move(
                                source,
                                from,
                                target,
                                to,
                                Integers.minus(Integers.plus(count, -1), at),
                                span))),
            span));
  }

  void fill(Address array, Expr from, Expr count, Operand value, Span span) {
    if (!(count instanceof Expr.Length)) {
      requireRange(array, from, count, span);
    }
    frame.repeat(
        count,
        span,
        at -> frame.code().add(array.plus(Integers.plus(from, at)).pointee().set(value, span)));
  }

  private void move(Address source, Expr from, Address target, Expr to, Expr at, Span span) {
    frame
        .code()
        .add(
            target
                .plus(Integers.plus(to, at))
                .pointee()
                .set(source.plus(Integers.plus(from, at)).pointee().value(), span));
  }

  /**
   * The elements that exist fail by themselves, and the JDK also refuses an empty range that is out
   * of bounds.
   */
  private void requireRange(Address array, Expr from, Expr count, Span span) {
    Expr inside =
        Exprs.binary(
            BinaryOp.AND,
            Exprs.binary(BinaryOp.GREATER_EQUAL, Integers.min(from, count), Integers.ZERO),
            Exprs.binary(BinaryOp.LESS_EQUAL, from, new Expr.Length(array)));
    frame
        .code()
        .add(
            new Stmt.Require(
                inside, "the range in line " + span.line() + " is out of bounds", span));
  }
}
