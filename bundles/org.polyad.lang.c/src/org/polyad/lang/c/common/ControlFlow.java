package org.polyad.lang.c.common;

import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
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
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Syntax;

/**
 * Lowers the blocks, branches and jumps of C. A block adds its statements to the block around it.
 */
public abstract class ControlFlow {
  /** Applies the directives in front of a statement to what {@link #plain} makes of it. */
  public abstract void lower(IASTStatement statement);

  protected abstract BlockBuilder code();

  protected abstract JumpTargets targets();

  protected abstract Span span(IASTNode node);

  protected abstract Expr condition(IASTExpression source);

  protected abstract Expr integer(IASTExpression source);

  protected abstract long constant(IASTExpression source);

  protected abstract Expr compare(BinaryOp op, Expr left, Expr right, Span span);

  /** An expression that stands as a statement. */
  protected abstract void run(IASTExpression source);

  protected abstract void declare(IASTDeclaration declaration);

  protected abstract void giveResult(IASTExpression value, Span span);

  protected abstract void loop(IASTForStatement loop);

  protected abstract void loop(IASTWhileStatement loop);

  protected abstract void loop(IASTDoStatement loop);

  /** Adds a loop that only an exit to the label ends. */
  protected abstract void endless(Runnable round, Label done, Span span);

  protected Stmt jump(String label, Span span) {
    return targets().gotos().jump(label, span);
  }

  protected void arrive(String label, Span span) {
    targets().gotos().arrive(label, code().current(), span);
  }

  protected final void plain(IASTStatement statement) {
    Span span = span(statement);
    switch (statement) {
      case IASTNullStatement nothing -> {}
      case IASTExpressionStatement expression -> run(expression.getExpression());
      case IASTDeclarationStatement declaration -> declare(declaration.getDeclaration());
      case IASTCompoundStatement block when block.getParent() instanceof IASTCompoundStatement ->
          code().addAll(code().inner(span, () -> sequence(Syntax.statements(block))));
      case IASTCompoundStatement block -> sequence(Syntax.statements(block));
      case IASTIfStatement branch ->
          code()
              .branch(
                  condition(branch.getConditionExpression()),
                  () -> lower(branch.getThenClause()),
                  () -> Optional.ofNullable(branch.getElseClause()).ifPresent(this::lower),
                  span);
      case IASTForStatement loop -> loop(loop);
      case IASTWhileStatement loop -> loop(loop);
      case IASTDoStatement loop -> loop(loop);
      case IASTSwitchStatement choice -> new Switch(this, choice).lower();
      case IASTBreakStatement jump ->
          leave(targets().breaks(), "break is outside any loop or switch", span);
      case IASTContinueStatement jump ->
          leave(targets().continues(), "continue is outside any loop", span);
      case IASTGotoStatement jump -> code().add(jump(jump.getName().toString(), span));
      case IASTLabelStatement label -> {
        arrive(label.getName().toString(), span);
        Optional.ofNullable(label.getNestedStatement()).ifPresent(this::lower);
      }
      case IASTReturnStatement jump -> {
        Optional.ofNullable(jump.getReturnValue()).ifPresent(value -> giveResult(value, span));
        code().add(new Exit(targets().returned(), span));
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

  private void leave(Deque<Label> labels, String complaint, Span span) {
    if (labels.isEmpty()) {
      throw Rejection.at(span, complaint);
    }
    code().add(new Exit(labels.getFirst(), span));
  }

  /** Lowers the body of a loop, of which a continue skips the rest. */
  public final void round(List<IASTStatement> body, Label done, Span span) {
    Label skipped = new Label("skipped");
    targets().breaks().push(done);
    targets().continues().push(skipped);
    code().addAll(Exits.catching(skipped, code().block(() -> sequence(body)), span));
    targets().continues().pop();
    targets().breaks().pop();
  }

  /**
   * Lowers a block in an expression, which GNU C allows, up to the expression that gives its value.
   */
  public final Optional<IASTExpression> upToValue(IASTCompoundStatement block) {
    List<IASTStatement> statements = Syntax.statements(block);
    if (statements.isEmpty() || !(statements.getLast() instanceof IASTExpressionStatement last)) {
      sequence(statements);
      return Optional.empty();
    }
    sequence(statements.subList(0, statements.size() - 1));
    return Optional.of(last.getExpression());
  }

  /** Lowers the statements of a block, and makes a loop of those that a goto repeats. */
  public void sequence(List<IASTStatement> block) {
    int at = 0;
    while (at < block.size()) {
      int end = endOfCycle(block, at);
      if (end == at) {
        lower(block.get(at));
        at++;
      } else {
        cycle(block.subList(at, end));
        at = end;
      }
    }
  }

  /**
   * If later statements of a block jump back to the one at a position: the end of the statements
   * that repeat, with those of any cycle that starts among them. Otherwise the position.
   */
  private static int endOfCycle(List<IASTStatement> block, int start) {
    int end = start;
    for (int at = start; at == start || at < end; at++) {
      if (block.get(at) instanceof IASTLabelStatement label) {
        IASTNode owner = label.getParent();
        int last =
            Syntax.find(owner, IASTGotoStatement.class).stream()
                .filter(jump -> jump.getName().toString().equals(label.getName().toString()))
                .mapToInt(Syntax::start)
                .max()
                .orElse(-1);
        end =
            Math.max(
                end,
                last < Syntax.start(label)
                    ? start
                    : (int)
                        block.stream()
                            .filter(statement -> Syntax.start(statement) <= last)
                            .count());
      }
    }
    return end;
  }

  private void cycle(List<IASTStatement> block) {
    IASTLabelStatement first = (IASTLabelStatement) block.getFirst();
    Span span = span(first.getName());
    if (block.stream().anyMatch(IASTDeclarationStatement.class::isInstance)) {
      throw Rejection.at(
          span,
          "a goto jumps back over a declaration to this label",
          "declare the variable before the label, or write a loop");
    }
    List<IASTStatement> round =
        Stream.concat(Stream.of(first.getNestedStatement()), block.stream().skip(1)).toList();
    targets()
        .gotos()
        .cycle(
            first.getName().toString(),
            code(),
            () -> sequence(round),
            (body, done) -> endless(body, done, span),
            span);
  }
}
