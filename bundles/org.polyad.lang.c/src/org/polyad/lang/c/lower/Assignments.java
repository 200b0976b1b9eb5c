package org.polyad.lang.c.lower;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Place;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Literals;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/** Assignments, and the operators ++ and --. */
final class Assignments {
  private final Lowering lowering;

  /**
   * The postfix steps that wait for the end of their statement, and so need no copy of the old
   * value.
   */
  private final Set<IASTUnaryExpression> postponed = new HashSet<>();

  Assignments(Lowering lowering) {
    this.lowering = lowering;
  }

  /** An assignment whose value is not used. */
  void statement(IASTBinaryExpression assignment) {
    List<IASTUnaryExpression> steps =
        Syntax.find(assignment, IASTUnaryExpression.class).stream()
            .filter(
                step ->
                    Uses.isPostfix(step.getOperator())
                        && Syntax.withoutParentheses(step.getOperand())
                            instanceof IASTIdExpression name
                        && !isSeenByCall(name, assignment)
                        && isAlwaysRun(step, assignment))
            .toList();
    postponed.addAll(steps);
    assign(assignment, false);
    steps.forEach(postponed::remove);
    steps.forEach(this::step);
  }

  private boolean isSeenByCall(IASTIdExpression variable, IASTNode whole) {
    return lowering.frame().uses.addressed().contains(variable.getName().resolveBinding())
        && !Syntax.find(whole, IASTFunctionCallExpression.class).isEmpty();
  }

  /**
   * Whether a part is evaluated exactly once, and with no sequence point between it and the end of
   * the whole.
   */
  private static boolean isAlwaysRun(IASTNode part, IASTNode whole) {
    IASTNode parent = part.getParent();
    boolean plain =
        parent instanceof IASTArraySubscriptExpression
            || parent instanceof IASTFieldReference
            || parent instanceof IASTCastExpression
            || parent instanceof IASTUnaryExpression unary
                && unary.getOperator() != IASTUnaryExpression.op_sizeof
            || parent instanceof IASTBinaryExpression binary
                && binary.getOperator() != IASTBinaryExpression.op_logicalAnd
                && binary.getOperator() != IASTBinaryExpression.op_logicalOr;
    return parent == whole || plain && isAlwaysRun(parent, whole);
  }

  /** Gives the place, if it is used, in a form that the assignment leaves alone. */
  Place assign(IASTBinaryExpression assignment, boolean used) {
    Span span = lowering.span(assignment);
    List<Value> operands =
        lowering.order.evaluate(
            assignment,
            List.of(assignment.getOperand1(), assignment.getOperand2()),
            part ->
                part == assignment.getOperand1()
                    ? lowering.expressions.place(part)
                    : lowering.expressions.value(part));
    Place place =
        (Place)
            (used ? lowering.code.stable("place", operands.getFirst(), span) : operands.getFirst());
    if (assignment.getOperator() == IASTBinaryExpression.op_assign) {
      lowering.accesses.write(place, operands.getLast(), span);
    } else {
      update(place, OperatorTable.compound(assignment).orElseThrow(), operands.getLast(), span);
    }
    return place;
  }

  void update(Place place, BinaryOp op, Value amount, Span span) {
    boolean additive = op == BinaryOp.ADD || op == BinaryOp.SUBTRACT;
    if (additive && place.type() instanceof CType.PointerTo) {
      lowering.accesses.advance(place, lowering.operators.distance(op, amount, span), span);
      return;
    }
    Value result = lowering.operators.binary(op, lowering.accesses.read(place, span), amount, span);
    if (additive && result instanceof Numeric(Binary sum) && result.type().equals(place.type())) {
      lowering.code.add(
          new Increment(
              lowering.accesses.target(place, span),
              op == BinaryOp.ADD ? sum.right() : Literals.negated(sum.right()),
              span));
    } else {
      lowering.accesses.write(place, result, span);
    }
  }

  /** A step whose value is not used. */
  void step(IASTUnaryExpression step) {
    step(lowering.expressions.place(step.getOperand()), step);
  }

  private void step(Place place, IASTUnaryExpression step) {
    update(
        place,
        Uses.isIncrement(step.getOperator()) ? BinaryOp.ADD : BinaryOp.SUBTRACT,
        new Numeric(Integers.ONE),
        lowering.span(step));
  }

  /** The value of a step. */
  Value stepped(IASTUnaryExpression step) {
    Span span = lowering.span(step);
    Place place =
        (Place) lowering.code.stable("place", lowering.expressions.place(step.getOperand()), span);
    Value value = lowering.accesses.read(place, span);
    if (!postponed.contains(step)) {
      if (Uses.isPostfix(step.getOperator())) {
        value = lowering.code.stable(Syntax.subject(step.getOperand()) + "_old", value, span);
      }
      step(place, step);
    }
    return value;
  }
}
