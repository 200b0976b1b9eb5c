package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.loops.Count;
import org.polyad.core.lower.loops.Counting;
import org.polyad.core.lower.loops.Stride;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.OperatorTable;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Uses;

/**
 * The head of a loop that counts.
 *
 * @param inCondition whether the step is part of the condition, as in {@code i-- > 0}
 * @param rest the parts of the condition that are no bounds
 */
record Head(Step step, boolean inCondition, Count count, List<IASTExpression> rest) {

  static Optional<Head> of(Lowering lowering, Loops.Source source) {
    if (source.condition().isEmpty()) {
      return Optional.empty();
    }
    IASTExpression condition = Syntax.withoutParentheses(source.condition().get());
    Optional<Step> inner =
        Step.of(
                condition instanceof IASTBinaryExpression test
                        && OperatorTable.plain(test).filter(BinaryOp::isComparison).isPresent()
                    ? test.getOperand1()
                    : condition)
            .filter(step -> step.amount().isEmpty());
    return inner
        .flatMap(step -> of(lowering, source, step, true))
        .or(
            () ->
                source.steps().stream()
                    .flatMap(step -> Step.of(step).stream())
                    .flatMap(step -> of(lowering, source, step, false).stream())
                    .findFirst());
  }

  private static Optional<Head> of(
      Lowering lowering, Loops.Source source, Step step, boolean inCondition) {
    IASTExpression condition = source.condition().orElseThrow();
    List<IASTNode> others = new ArrayList<>(source.body());
    source.steps().stream().filter(other -> other != step.whole()).forEach(others::add);
    step.amount().ifPresent(others::add);
    if (!inCondition) {
      others.add(condition);
    }
    Optional<Variable> found =
        lowering
            .frame()
            .value(step.binding())
            .map(lowering.accesses::privateScalar)
            .orElseGet(() -> lowering.globals.counter(step.variable().getName()))
            .filter(scalar -> !scalar.type().isReal());
    if (found.isEmpty() || !Uses.in(others).leaves(step.binding())) {
      return Optional.empty();
    }
    Variable variable = found.get();
    Piece<Value> amount =
        lowering.code.capture(
            () -> step.amount().map(lowering.expressions::value).orElse(new Numeric(Integers.ONE)));
    if (!amount.statements().isEmpty() || !(amount.value() instanceof Numeric(Expr size))) {
      return Optional.empty();
    }
    Expr first = Counting.first(lowering.code.current(), variable, lowering.code::mayChange);
    if (inCondition && !step.isPostfix()) {
      first =
          Exprs.cast(
              variable.type(),
              Exprs.binary(step.up() ? BinaryOp.ADD : BinaryOp.SUBTRACT, first, Integers.ONE));
    }
    List<IASTExpression> parts = Syntax.conjuncts(condition);
    List<Counting.Test> tests =
        parts.stream()
            .map(
                test ->
                    new Counting.Test(
                        lowering.code.capture(
                            () ->
                                inCondition
                                    ? withoutStep(lowering, test, step)
                                    : lowering.expressions.condition(test)),
                        Syntax.isPure(test)))
            .toList();
    return lowering
        .counting
        .of(variable, first, new Stride(step.up(), size), tests, Syntax.leavesLoop(source.whole()))
        .map(
            count ->
                new Head(step, inCondition, count, count.rest().stream().map(parts::get).toList()));
  }

  /** The test of a condition such as {@code i-- > 0}, on the variable itself. */
  private static Expr withoutStep(Lowering lowering, IASTExpression condition, Step step) {
    Span span = lowering.span(condition);
    Value value = lowering.expressions.value(step.variable());
    return lowering.operators.truth(
        Syntax.withoutParentheses(condition) instanceof IASTBinaryExpression test
            ? lowering.operators.binary(
                OperatorTable.plain(test).orElseThrow(),
                value,
                lowering.expressions.value(test.getOperand2()),
                span)
            : value,
        span);
  }
}
