package org.polyad.lang.c.lower;

import java.util.List;
import java.util.Map;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.openmp.Mark;
import org.polyad.core.lower.openmp.Share;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Value;

/**
 * One variable of a reduction clause. A maximum and a minimum have a comparison as their operator.
 */
record Reduction(Lowering lowering, String name, BinaryOp op, Span span) {
  private static final Map<String, BinaryOp> OPERATORS =
      Map.of(
          "+", BinaryOp.ADD,
          "-", BinaryOp.ADD,
          "*", BinaryOp.MULTIPLY,
          "&", BinaryOp.BIT_AND,
          "|", BinaryOp.BIT_OR,
          "^", BinaryOp.BIT_XOR,
          "&&", BinaryOp.AND,
          "||", BinaryOp.OR,
          "max", BinaryOp.GREATER,
          "min", BinaryOp.LESS);

  static Reduction of(Lowering lowering, Construct.Item item, Span span) {
    String operator = item.modifier().replaceFirst("^(task|default|inscan)\\s*,\\s*", "");
    if (!OPERATORS.containsKey(operator)) {
      throw Rejection.at(
              span,
              "the reduction "
                  + operator
                  + " is not one of OpenMP's own, so what it computes is not known",
              "reduce each number with +, *, min or max")
          .conclusive();
    }
    return new Reduction(lowering, item.name(), OPERATORS.get(operator), span);
  }

  private Share kind() {
    return switch (op) {
      case ADD -> Share.SUM;
      case MULTIPLY -> Share.PRODUCT;
      case BIT_XOR -> Share.PARITY;
      default -> Share.CHOICE;
    };
  }

  private Type numbers(CType type) {
    if (type.leaf() instanceof CType.Scalar(Type number)) {
      return number;
    }
    throw Rejection.at(
        span,
        name + " is neither a number nor an array of numbers",
        "reduce each number by itself");
  }

  /** A maximum and its kin may count the original twice, and so need no infinity to start from. */
  boolean startsNeutral() {
    return kind() != Share.CHOICE;
  }

  void start(Place copy, Place original) {
    numbers(copy.type());
    if (!startsNeutral()) {
      lowering.accesses.copy(copy, original, span);
    } else if (kind() == Share.PRODUCT || copy.type() instanceof CType.Scalar) {
      Value neutral = new Numeric(kind() == Share.PRODUCT ? Integers.ONE : Integers.ZERO);
      lowering.accesses.eachLeaf(
          List.of(copy), leaves -> lowering.accesses.write(leaves.getFirst(), neutral, span), span);
    }
  }

  void merge(Place original, Place copy) {
    lowering.accesses.eachLeaf(
        List.of(original, copy), leaves -> mergeOne(leaves.getFirst(), leaves.getLast()), span);
  }

  private void mergeOne(Place original, Place copy) {
    Value old = lowering.accesses.read(original, span);
    Value part = lowering.accesses.read(copy, span);
    if (op.isComparison()) {
      Expr better = lowering.operators.truth(lowering.operators.binary(op, part, old, span), span);
      lowering.accesses.write(original, Operators.select(better, part, old), span);
    } else if (op == BinaryOp.AND || op == BinaryOp.OR) {
      Expr both =
          Exprs.binary(
              op, lowering.operators.truth(old, span), lowering.operators.truth(part, span));
      lowering.accesses.write(original, new Numeric(both), span);
    } else {
      new Assignments(lowering).update(original, op, part, span);
    }
  }

  /** The elements behind a pointer get no copy, so they may only be combined into. */
  void inPlace(Value array) {
    Pointer pointer = Operators.pointer(array, span);
    Query element = new Query.Element(numbers(pointer.target()));
    List<Stmt> probe =
        lowering.code.block(
            () ->
                lowering.code.temporary(
                    name,
                    lowering.memory.queries().ask(element, pointer.address(), true, span),
                    span));
    lowering.code.add(lowering.marks.around(new Mark.Reduced(kind()), probe, span));
  }
}
