package org.polyad.core.algebra;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

class SimplifierTest {
  private static final Expr K = Exprs.load(Variable.scalar("k", Type.INT, Span.NONE));

  private static Expr compare(BinaryOp op, int value) {
    return Exprs.binary(op, K, Exprs.integer(value));
  }

  @Test
  void aTestBesideItsOppositeIsDecided() {
    Expr equal = compare(BinaryOp.EQUAL, 7);
    Expr unequal = compare(BinaryOp.NOT_EQUAL, 7);
    Expr open = Exprs.binary(BinaryOp.AND, equal, compare(BinaryOp.NOT_EQUAL, 8));
    assertEquals(Exprs.FALSE, Simplifier.simplify(Exprs.binary(BinaryOp.AND, unequal, equal)));
    assertEquals(Exprs.TRUE, Simplifier.simplify(Exprs.binary(BinaryOp.OR, equal, unequal)));
    assertEquals(open, Simplifier.simplify(open));
  }
}
