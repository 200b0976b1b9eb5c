package org.polyad.lang.c.common;

import java.util.Map;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** The IR's operations for C's binary operators. */
public final class OperatorTable {
  private static final Map<Integer, BinaryOp> OPERATORS =
      Map.ofEntries(
          Map.entry(IASTBinaryExpression.op_plus, BinaryOp.ADD),
          Map.entry(IASTBinaryExpression.op_minus, BinaryOp.SUBTRACT),
          Map.entry(IASTBinaryExpression.op_multiply, BinaryOp.MULTIPLY),
          Map.entry(IASTBinaryExpression.op_divide, BinaryOp.DIVIDE),
          Map.entry(IASTBinaryExpression.op_modulo, BinaryOp.REMAINDER),
          Map.entry(IASTBinaryExpression.op_shiftLeft, BinaryOp.SHIFT_LEFT),
          Map.entry(IASTBinaryExpression.op_shiftRight, BinaryOp.SHIFT_RIGHT),
          Map.entry(IASTBinaryExpression.op_binaryAnd, BinaryOp.BIT_AND),
          Map.entry(IASTBinaryExpression.op_binaryOr, BinaryOp.BIT_OR),
          Map.entry(IASTBinaryExpression.op_binaryXor, BinaryOp.BIT_XOR),
          Map.entry(IASTBinaryExpression.op_lessThan, BinaryOp.LESS),
          Map.entry(IASTBinaryExpression.op_lessEqual, BinaryOp.LESS_EQUAL),
          Map.entry(IASTBinaryExpression.op_greaterThan, BinaryOp.GREATER),
          Map.entry(IASTBinaryExpression.op_greaterEqual, BinaryOp.GREATER_EQUAL),
          Map.entry(IASTBinaryExpression.op_equals, BinaryOp.EQUAL),
          Map.entry(IASTBinaryExpression.op_notequals, BinaryOp.NOT_EQUAL),
          Map.entry(IASTBinaryExpression.op_logicalAnd, BinaryOp.AND),
          Map.entry(IASTBinaryExpression.op_logicalOr, BinaryOp.OR));

  private static final Map<Integer, BinaryOp> COMPOUND =
      Map.of(
          IASTBinaryExpression.op_plusAssign, BinaryOp.ADD,
          IASTBinaryExpression.op_minusAssign, BinaryOp.SUBTRACT,
          IASTBinaryExpression.op_multiplyAssign, BinaryOp.MULTIPLY,
          IASTBinaryExpression.op_divideAssign, BinaryOp.DIVIDE,
          IASTBinaryExpression.op_moduloAssign, BinaryOp.REMAINDER,
          IASTBinaryExpression.op_shiftLeftAssign, BinaryOp.SHIFT_LEFT,
          IASTBinaryExpression.op_shiftRightAssign, BinaryOp.SHIFT_RIGHT,
          IASTBinaryExpression.op_binaryAndAssign, BinaryOp.BIT_AND,
          IASTBinaryExpression.op_binaryOrAssign, BinaryOp.BIT_OR,
          IASTBinaryExpression.op_binaryXorAssign, BinaryOp.BIT_XOR);

  private OperatorTable() {}

  /** The operation, unless it is an assignment. */
  public static Optional<BinaryOp> plain(IASTBinaryExpression binary) {
    return Optional.ofNullable(OPERATORS.get(binary.getOperator()));
  }

  /** Refuses a real operand where people expect a power or a remainder. */
  public static void checkOperand(BinaryOp op, boolean real, Span span) {
    if (real && (op == BinaryOp.BIT_XOR || op == BinaryOp.REMAINDER)) {
      throw Rejection.at(
          span,
          "C's " + op.symbol() + " takes only integers",
          op == BinaryOp.BIT_XOR ? "write a power as pow(x, y)" : "write fmod(x, y)");
    }
  }

  /** The operation of an assignment such as +=. */
  public static Optional<BinaryOp> compound(IASTBinaryExpression assignment) {
    return Optional.ofNullable(COMPOUND.get(assignment.getOperator()));
  }
}
