package org.polyad.lang.c.common;

import java.util.Deque;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Label;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.source.Span;

/** The function that is being read, as far as {@link Switch} and {@link Gotos} need it. */
public interface Body {
  BlockBuilder code();

  Span span(IASTNode node);

  /** Evaluates an integer, to a form that later statements leave alone. */
  Expr choice(IASTExpression source);

  long constant(IASTExpression source);

  Expr compare(BinaryOp op, Expr left, Expr right, Span span);

  void lower(IASTStatement statement);

  /** Adds a loop that only an exit to the label ends. */
  void repeat(Runnable round, Label done, Span span);

  void sequence(List<IASTStatement> statements);

  /** Where a break leads, innermost first. */
  Deque<Label> breaks();
}
