package org.polyad.lang.c.lower;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Queries;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Value;

/** C's conversions, and its binary operators on values that have been read. */
final class Operators {
  private final Lowering lowering;

  Operators(Lowering lowering) {
    this.lowering = lowering;
  }

  static Expr number(Value value, Span span) {
    if (value instanceof Numeric number) {
      return number.expr();
    }
    throw value instanceof Pointer
        ? Rejection.at(
            span,
            "a pointer is used as a number",
            "subtract two pointers into one array to get an index")
        : Rejection.at(span, "a number is needed here");
  }

  static Expr integer(Value value, Span span) {
    Expr number = number(value, span);
    if (number.type().isReal()) {
      throw Rejection.at(span, "an integer is needed here", "convert the value with a cast");
    }
    return number;
  }

  static Pointer pointer(Value value, Span span) {
    if (value instanceof Pointer pointer) {
      return pointer;
    }
    if (value instanceof Numeric number && Constants.is(number.expr(), 0)) {
      return new Pointer(Address.NULL, CType.VOID);
    }
    throw Rejection.at(span, "a pointer or an array is needed here");
  }

  /** Whether the value is other than zero or null. */
  Expr truth(Value value, Span span) {
    if (value instanceof Pointer pointer) {
      return lowering.callers.isPresent(pointer, span);
    }
    Expr number = number(value, span);
    return number.type() == Type.BOOL ? number : compare(BinaryOp.NOT_EQUAL, number, Integers.ZERO);
  }

  /** Converts as a cast or an assignment does. */
  Value convert(Value value, CType type, Span span) {
    return switch (type) {
      case CType.Scalar scalar ->
          new Numeric(
              scalar.type() == Type.BOOL
                  ? truth(value, span)
                  : cast(scalar.type(), number(value, span)));
      case CType.PointerTo pointer -> view(pointer(value, span), pointer.target(), span);
      case CType.Struct struct
          when value.type() instanceof CType.Struct && struct.sharesLeaf(value.type()) ->
          value;
      case CType.Nothing nothing -> Value.NONE;
      case CType.Opaque opaque -> throw opaque.at(span);
      default -> throw Rejection.at(span, "the value does not have the type that is needed here");
    };
  }

  private Expr cast(Type type, Expr number) {
    boolean widens = type.isReal() && !number.type().isReal() && number.type() != Type.BOOL;
    return Exprs.cast(type, widens ? lowering.signs.exact(number).orElse(number) : number);
  }

  private Pointer view(Pointer pointer, CType target, Span span) {
    Address address = pointer.address();
    if (!(target instanceof CType.Nothing)) {
      lowering.heap.settle(address, pointer.target() instanceof CType.Nothing, target, span);
    }
    if (pointer.target() instanceof CType.Nothing && !(target instanceof CType.Nothing)) {
      return new Pointer(
          address.withBase(
              lowering.memory.queries().ask(new Query.Viewed(target), address, false, span)),
          target);
    }
    if (!(target instanceof CType.Nothing || target.sharesLeaf(pointer.target()))) {
      throw target.leaf() instanceof CType.Opaque opaque
          ? opaque.at(span)
          : Queries.reinterpreted(span);
    }
    return new Pointer(address, target);
  }

  Value binary(BinaryOp op, Value left, Value right, Span span) {
    if (left instanceof Pointer || right instanceof Pointer) {
      return onPointers(op, left, right, span);
    }
    OperatorTable.checkOperand(
        op, number(left, span).type().isReal() || number(right, span).type().isReal(), span);
    boolean whole = op == BinaryOp.REMAINDER || op.compareTo(BinaryOp.BIT_AND) >= 0;
    Expr first = whole ? integer(left, span) : number(left, span);
    Expr second = whole ? integer(right, span) : number(right, span);
    Type type = Exprs.common(first.type(), second.type());
    if (type.isReal()) {
      return new Numeric(Exprs.binary(op, cast(type, first), cast(type, second)));
    }
    return new Numeric(
        op.isComparison() ? compare(op, first, second) : Exprs.binary(op, first, second));
  }

  /** Compares in a signed type where that gives the same answer. */
  private Expr compare(BinaryOp op, Expr left, Expr right) {
    Binary test = (Binary) Exprs.binary(op, left, right);
    if (test.left().type().isReal()) {
      return test;
    }
    lowering.sizes.noteComparison(test.left(), test.right());
    lowering.sizes.noteComparison(test.right(), test.left());
    return lowering
        .signs
        .exact(test.left())
        .flatMap(
            first ->
                lowering.signs.exact(test.right()).map(second -> Exprs.binary(op, first, second)))
        .orElse(test);
  }

  private Value onPointers(BinaryOp op, Value left, Value right, Span span) {
    if (op == BinaryOp.EQUAL || op == BinaryOp.NOT_EQUAL) {
      Expr differ = differ(pointer(left, span), pointer(right, span), span);
      return new Numeric(op == BinaryOp.EQUAL ? Exprs.unary(UnaryOp.NOT, differ) : differ);
    }
    if (left instanceof Pointer first
        && right instanceof Pointer second
        && (op.isComparison() || op == BinaryOp.SUBTRACT)) {
      if (lowering.memory.storage(first.address()).isPresent()
          && lowering.memory.storage(second.address()).isPresent()
          && !first.address().base().equals(second.address().base())) {
        throw Rejection.at(
            span,
            "these pointers refer to different arrays, which have no order",
            "remove the test: generated code checks that arrays do not overlap");
      }
      if (op.isComparison()) {
        return new Numeric(Exprs.binary(op, first.address().offset(), second.address().offset()));
      }
      Expr distance = Sums.minus(first.address().offset(), second.address().offset());
      Expr stride = first.stride(span);
      return new Numeric(
          Exprs.cast(
              Type.LONG,
              Sums.divide(distance, stride)
                  .orElseGet(() -> Exprs.binary(BinaryOp.DIVIDE, distance, stride))));
    }
    if (op == BinaryOp.ADD && right instanceof Pointer pointer) {
      return moved(pointer, distance(op, left, span), span);
    }
    if ((op == BinaryOp.ADD || op == BinaryOp.SUBTRACT) && left instanceof Pointer pointer) {
      return moved(pointer, distance(op, right, span), span);
    }
    throw Rejection.at(span, "the operator " + op.symbol() + " cannot be applied to a pointer");
  }

  private Pointer moved(Pointer pointer, Expr distance, Span span) {
    lowering.memory.queries().requireReach(pointer.address(), distance, span);
    return pointer.plus(distance, span);
  }

  /** How far adding or subtracting an integer moves a pointer. */
  Expr distance(BinaryOp op, Value amount, Span span) {
    Expr index = lowering.signs.index(integer(amount, span));
    return op == BinaryOp.ADD ? index : Sums.minus(Integers.ZERO, index);
  }

  private Expr differ(Pointer left, Pointer right, Span span) {
    if (Constants.is(left.address().base(), 0) || Constants.is(right.address().base(), 0)) {
      return truth(Constants.is(left.address().base(), 0) ? right : left, span);
    }
    Optional<Expr> same = lowering.callers.areSame(left, right, span);
    if (same.isPresent()) {
      return Exprs.unary(UnaryOp.NOT, same.get());
    }
    List<Expr> first = left.parts();
    List<Expr> second = right.parts();
    return IntStream.range(0, first.size())
        .filter(part -> !first.get(part).equals(second.get(part)))
        .mapToObj(part -> Exprs.binary(BinaryOp.NOT_EQUAL, first.get(part), second.get(part)))
        .reduce((one, other) -> Exprs.binary(BinaryOp.OR, one, other))
        .orElse(Exprs.FALSE);
  }

  /** The type of a conditional expression with these arms. */
  static CType common(Value left, Value right) {
    if (left instanceof Numeric first && right instanceof Numeric second) {
      return new CType.Scalar(Exprs.common(first.expr().type(), second.expr().type()));
    }
    boolean untyped =
        left instanceof Numeric
            || left instanceof Pointer pointer
                && pointer.target() instanceof CType.Nothing
                && right instanceof Pointer;
    return untyped || right instanceof Value.None ? right.type() : left.type();
  }

  /** One of two numbers, or of two pointers, of one type. */
  static Value select(Expr condition, Value whenTrue, Value whenFalse) {
    List<Expr> first = whenTrue.parts();
    List<Expr> second = whenFalse.parts();
    List<Expr> parts =
        IntStream.range(0, first.size())
            .mapToObj(
                at ->
                    first.get(at).equals(second.get(at))
                        ? first.get(at)
                        : Exprs.select(condition, first.get(at), second.get(at)))
            .toList();
    return whenTrue instanceof Pointer pointer
        ? new Pointer(Address.from(parts), pointer.target())
        : new Numeric(parts.getFirst());
  }
}
