package org.polyad.core.algebra;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

class ConstantsTest {
  private static final Variable SIZE = Variable.scalar("n", Type.ULONG, Span.NONE);
  private static final Expr LAST = Exprs.binary(BinaryOp.SUBTRACT, Exprs.load(SIZE), Integers.ONE);
  private static final Expr IS_SMALL = Exprs.binary(BinaryOp.LESS, LAST, Exprs.integer(9));

  @Test
  void knownVariablesKeepTheirTypes() {
    assertEquals(OptionalLong.of(1), Constants.value(IS_SMALL, Map.of(SIZE, 3L)));
    assertEquals(OptionalLong.of(0), Constants.value(IS_SMALL, Map.of(SIZE, 0L)));
    assertEquals(
        OptionalLong.of(255), Constants.value(Exprs.cast(Type.UCHAR, LAST), Map.of(SIZE, 0L)));
  }

  @Test
  void eitherOperandCanDecideACondition() {
    assertEquals(
        OptionalLong.of(0), Constants.value(Exprs.binary(BinaryOp.AND, IS_SMALL, Exprs.FALSE)));
    assertEquals(
        OptionalLong.of(1), Constants.value(Exprs.binary(BinaryOp.OR, Exprs.TRUE, IS_SMALL)));
    assertEquals(
        OptionalLong.empty(), Constants.value(Exprs.binary(BinaryOp.AND, IS_SMALL, Exprs.TRUE)));
  }

  @Test
  void aDivisionByZeroHasNoValue() {
    assertEquals(
        OptionalLong.empty(),
        Constants.value(Exprs.binary(BinaryOp.REMAINDER, Integers.ONE, LAST), Map.of(SIZE, 1L)));
  }
}
