package org.polyad.lang.c.lower;

import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Body;
import org.polyad.lang.c.common.Switch;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Syntax;
import org.polyad.lang.c.syntax.Writers;

/** Lowers statements. A block of C adds its statements to the block around it. */
final class Statements implements Body {
  private final Lowering lowering;

  Statements(Lowering lowering) {
    this.lowering = lowering;
  }

  @Override
  public void lower(IASTStatement statement) {
    lowering.code.count(true, () -> lowering.span(statement));
    lowering.directives.lower(statement, () -> plain(statement));
  }

  private void plain(IASTStatement statement) {
    Span span = lowering.span(statement);
    Frame frame = lowering.frame();
    switch (statement) {
      case IASTNullStatement nothing -> {}
      case IASTExpressionStatement expression -> {
        if (!Writers.isIdleCount(expression.getExpression())) {
          lowering.expressions.discard(expression.getExpression());
        }
      }
      case IASTDeclarationStatement declaration ->
          lowering.declarations.declare(declaration.getDeclaration());
      case IASTCompoundStatement block when block.getParent() instanceof IASTCompoundStatement ->
          lowering.code.addAll(lowering.code.inner(span, () -> sequence(Syntax.statements(block))));
      case IASTCompoundStatement block -> sequence(Syntax.statements(block));
      case IASTIfStatement branch ->
          lowering.code.branch(
              lowering.expressions.condition(branch.getConditionExpression()),
              () -> lower(branch.getThenClause()),
              () -> Optional.ofNullable(branch.getElseClause()).ifPresent(this::lower),
              span);
      case IASTForStatement loop -> lowering.loops.lower(loop);
      case IASTWhileStatement loop -> lowering.loops.lower(loop);
      case IASTDoStatement loop -> lowering.loops.lower(loop);
      case IASTSwitchStatement choice -> new Switch(this, choice).lower();
      case IASTBreakStatement jump ->
          leave(frame.breaks, "break is outside any loop or switch", span);
      case IASTContinueStatement jump ->
          leave(frame.continues, "continue is outside any loop", span);
      case IASTGotoStatement jump ->
          lowering.code.add(frame.gotos.jump(jump.getName().toString(), span));
      case IASTLabelStatement label -> {
        frame.gotos.arrive(label.getName().toString(), lowering.code.current(), span);
        Optional.ofNullable(label.getNestedStatement()).ifPresent(this::lower);
      }
      case IASTReturnStatement jump -> {
        Optional.ofNullable(jump.getReturnValue())
            .ifPresent(
                value ->
                    frame.result.ifPresentOrElse(
                        result ->
                            lowering.accesses.write(
                                result, lowering.expressions.value(value), span),
                        () -> lowering.expressions.discard(value)));
        lowering.code.add(new Exit(frame.returned, span));
      }
      default ->
          throw statement instanceof IASTCaseStatement || statement instanceof IASTDefaultStatement
              ? Rejection.at(
                  span,
                  "this label is not directly inside its switch",
                  "move it out of the inner block")
              : Rejection.at(
                  span, "this kind of statement is not supported", "rewrite it in standard C99");
    }
  }

  private void leave(Deque<Label> targets, String complaint, Span span) {
    if (targets.isEmpty()) {
      throw Rejection.at(span, complaint);
    }
    lowering.code.add(new Exit(targets.getFirst(), span));
  }

  @Override
  public void sequence(List<IASTStatement> block) {
    lowering.frame().gotos.sequence(block, this);
  }

  @Override
  public void repeat(Runnable round, Label done, Span span) {
    lowering.loops.endless(round, done, span);
  }

  /** A block in an expression, which GNU C allows: it has the value of its last statement. */
  Value valueOf(IASTCompoundStatement block) {
    List<IASTStatement> statements = Syntax.statements(block);
    if (statements.isEmpty() || !(statements.getLast() instanceof IASTExpressionStatement last)) {
      sequence(statements);
      return Value.NONE;
    }
    sequence(statements.subList(0, statements.size() - 1));
    return lowering.expressions.value(last.getExpression());
  }

  @Override
  public BlockBuilder code() {
    return lowering.code;
  }

  @Override
  public Span span(IASTNode node) {
    return lowering.span(node);
  }

  @Override
  public Expr choice(IASTExpression source) {
    Span span = span(source);
    Expr value = Operators.integer(lowering.expressions.value(source), span);
    return lowering.code.stable(
        "choice", Exprs.cast(Exprs.common(value.type(), Type.INT), value), span);
  }

  @Override
  public long constant(IASTExpression source) {
    return lowering.expressions.constant(source);
  }

  @Override
  public Expr compare(BinaryOp op, Expr left, Expr right, Span span) {
    return Operators.number(
        lowering.operators.binary(op, new Numeric(left), new Numeric(right), span), span);
  }

  @Override
  public Deque<Label> breaks() {
    return lowering.frame().breaks;
  }
}
