package org.polyad.lang.c.lower;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Value;

/** The operators that may skip an operand. They become branches if that operand has effects. */
final class Conditionals {
  private final Lowering lowering;

  Conditionals(Lowering lowering) {
    this.lowering = lowering;
  }

  Expr logic(BinaryOp op, IASTBinaryExpression source) {
    Expr left = lowering.expressions.condition(source.getOperand1());
    OptionalLong known = lowering.facts.constant(left);
    if (known.isPresent()) {
      boolean holds = known.getAsLong() != 0;
      return holds == (op == BinaryOp.AND)
          ? lowering.expressions.condition(source.getOperand2())
          : holds ? Exprs.TRUE : Exprs.FALSE;
    }
    return lowering.code.logic(
        op,
        left,
        lowering.code.capture(() -> lowering.expressions.condition(source.getOperand2())),
        lowering.span(source));
  }

  Value choose(IASTConditionalExpression source) {
    Span span = lowering.span(source);
    // GNU C lets the condition stand in for a missing first arm.
    Optional<IASTExpression> first = Optional.ofNullable(source.getPositiveResultExpression());
    Value tested = lowering.expressions.value(source.getLogicalConditionExpression());
    Value kept = first.isPresent() ? tested : lowering.code.stable("tested", tested, span);
    Expr condition = lowering.operators.truth(kept, span);
    Piece<Value> whenTrue =
        lowering.code.capture(() -> first.map(lowering.expressions::value).orElse(kept));
    Piece<Value> whenFalse =
        lowering.code.capture(
            () -> lowering.expressions.value(source.getNegativeResultExpression()));
    CType type = Operators.common(whenTrue.value(), whenFalse.value());
    Function<Piece<Value>, Value> arm =
        piece -> {
          lowering.code.addAll(piece.statements());
          return lowering.operators.convert(piece.value(), type, span);
        };
    OptionalLong known = lowering.facts.constant(condition);
    if (known.isPresent()) {
      return arm.apply(known.getAsLong() == 0 ? whenFalse : whenTrue);
    }
    if (type instanceof CType.Nothing) {
      lowering.code.branch(condition, () -> arm.apply(whenTrue), () -> arm.apply(whenFalse), span);
      return Value.NONE;
    }
    if (whenTrue.statements().isEmpty()
        && whenFalse.statements().isEmpty()
        && !(type instanceof CType.Struct)) {
      return Operators.select(condition, arm.apply(whenTrue), arm.apply(whenFalse));
    }
    Place chosen = lowering.accesses.declare("chosen", type, false, span);
    lowering.code.branch(
        condition,
        () -> lowering.accesses.write(chosen, arm.apply(whenTrue), span),
        () -> lowering.accesses.write(chosen, arm.apply(whenFalse), span),
        span);
    return lowering.accesses.read(chosen, span);
  }
}
