package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * GNU C's integers of 128 bits, as in hashes and random generators. The IR has no such numbers, so
 * they are opaque values, and each operation is a call of a macro that the printer provides.
 */
record WideIntegers(Frame frame, Span span) {
  private static final Home HOME = new Home.Provided("wide");
  static final DataType SIGNED = new DataType.Opaque("polyad_int128", HOME);
  static final DataType UNSIGNED = new DataType.Opaque("polyad_uint128", HOME);

  static boolean isWide(DataType type) {
    return SIGNED.equals(type) || UNSIGNED.equals(type);
  }

  /** The type in which C computes with two numbers, of which one is wide. */
  static DataType common(DataType left, DataType right) {
    return left.leaf().isReal()
        ? left
        : right.leaf().isReal() ? right : UNSIGNED.equals(right) || !isWide(left) ? right : left;
  }

  /** From a wide integer to a number, or the other way. */
  Term convert(Term value, DataType wanted) {
    if (wanted instanceof DataType.Scalar || isWide(wanted)) {
      return call(
          "convert", wanted, List.of(isWide(value.type()) ? value : Term.of(value.number(span))));
    }
    return (wanted instanceof DataType.Complex ? convert(value, wanted.leaf()) : value)
        .as(wanted, span);
  }

  Term apply(BinaryOp op, Term left, Term right) {
    boolean shifts = op == BinaryOp.SHIFT_LEFT || op == BinaryOp.SHIFT_RIGHT;
    DataType type = shifts ? left.type() : common(left.type(), right.type());
    if (!isWide(type)) {
      return new Operators(frame, span)
          .apply(op, frame.convert(left, type, span), frame.convert(right, type, span));
    }
    return call(
        op.name().toLowerCase(Locale.ROOT),
        op.isComparison() ? DataType.of(Type.INT) : type,
        List.of(frame.convert(left, type, span), frame.convert(right, type, span)));
  }

  private Term call(String operation, DataType type, List<Term> operands) {
    Place result = frame.declare("wide", type, span);
    Callee macro =
        new Callee(
            "polyad_wide_" + operation,
            new DataType.Code(type, operands.stream().map(Term::type).toList(), false),
            Callee.Nature.STATELESS,
            HOME,
            true);
    frame.add(
        macro.call(
            Optional.of(result),
            span,
            operands.stream()
                .map(operand -> frame.operand(operand, span))
                .toArray(Operand[]::new)));
    return new Term.Object(result).read();
  }
}
