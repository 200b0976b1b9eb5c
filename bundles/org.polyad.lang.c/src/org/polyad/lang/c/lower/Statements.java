package org.polyad.lang.c.lower;

import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Label;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.ControlFlow;
import org.polyad.lang.c.common.JumpTargets;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.syntax.Writers;

/** Lowers the statements of a kernel. */
final class Statements extends ControlFlow {
  private final Lowering lowering;

  Statements(Lowering lowering) {
    this.lowering = lowering;
  }

  @Override
  public void lower(IASTStatement statement) {
    lowering.code.count(true, () -> lowering.span(statement));
    lowering.directives.lower(statement, () -> plain(statement));
  }

  @Override
  protected BlockBuilder code() {
    return lowering.code;
  }

  @Override
  protected JumpTargets targets() {
    return lowering.frame().targets;
  }

  @Override
  protected Span span(IASTNode node) {
    return lowering.span(node);
  }

  @Override
  protected Expr condition(IASTExpression source) {
    return lowering.expressions.condition(source);
  }

  @Override
  protected Expr integer(IASTExpression source) {
    return Operators.integer(lowering.expressions.value(source), span(source));
  }

  @Override
  protected long constant(IASTExpression source) {
    return lowering.expressions.constant(source);
  }

  @Override
  protected Expr compare(BinaryOp op, Expr left, Expr right, Span span) {
    return Operators.number(
        lowering.operators.binary(op, new Numeric(left), new Numeric(right), span), span);
  }

  @Override
  protected void run(IASTExpression source) {
    if (!Writers.isIdleCount(source)) {
      lowering.expressions.discard(source);
    }
  }

  @Override
  protected void declare(IASTDeclaration declaration) {
    lowering.declarations.declare(declaration);
  }

  @Override
  protected void giveResult(IASTExpression value, Span span) {
    lowering
        .frame()
        .result
        .ifPresentOrElse(
            result -> lowering.accesses.write(result, lowering.expressions.value(value), span),
            () -> lowering.expressions.discard(value));
  }

  @Override
  protected void loop(IASTForStatement loop) {
    lowering.loops.lower(loop);
  }

  @Override
  protected void loop(IASTWhileStatement loop) {
    lowering.loops.lower(loop);
  }

  @Override
  protected void loop(IASTDoStatement loop) {
    lowering.loops.lower(loop);
  }

  @Override
  protected void endless(Runnable round, Label done, Span span) {
    lowering.loops.endless(round, done, span);
  }
}
