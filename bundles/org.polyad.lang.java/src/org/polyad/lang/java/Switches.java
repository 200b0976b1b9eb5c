package org.polyad.lang.java;

import java.util.List;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.BreakStatement;
import org.eclipse.jdt.core.dom.ContinueStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ReturnStatement;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.SwitchCase;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.eclipse.jdt.core.dom.SwitchStatement;
import org.eclipse.jdt.core.dom.ThrowStatement;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.eclipse.jdt.core.dom.VariableDeclarationStatement;
import org.eclipse.jdt.core.dom.YieldStatement;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.source.Span;

/** Lowers a switch on an int to branches. What a case falls through to is lowered again for it. */
record Switches(Lowering code) {
  void statement(SwitchStatement choice) {
    lower(choice, choice.getExpression(), Sources.nodes(choice.statements(), Statement.class));
  }

  Expr value(SwitchExpression choice) {
    Expr.Load result = code.declare("chosen", Trees.scalarType(choice), Sources.span(choice));
    code.results().put(choice, result.variable());
    lower(choice, choice.getExpression(), Sources.nodes(choice.statements(), Statement.class));
    return result;
  }

  void lower(ASTNode choice, Expression selector, List<Statement> statements) {
    Span span = Sources.span(choice);
    Expressions expressions = new Expressions(code);
    Expr key = code.stable("key", expressions.value(selector), span);
    code.exitable(
        choice,
        () -> {
          List<Stmt> rest = List.of();
          for (int at = 0; at < statements.size(); at++) {
            if (statements.get(at) instanceof SwitchCase label && label.isDefault()) {
              rest = from(choice, statements, at);
            }
          }
          for (int at = statements.size() - 1; at >= 0; at--) {
            if (statements.get(at) instanceof SwitchCase label && !label.isDefault()) {
              Expr matches =
                  Sources.nodes(label.expressions(), Expression.class).stream()
                      .map(
                          constant ->
                              Exprs.binary(BinaryOp.EQUAL, key, expressions.value(constant)))
                      .reduce((some, next) -> Exprs.binary(BinaryOp.OR, some, next))
                      .orElseThrow();
              rest =
                  List.of(
                      new Stmt.If(
                          matches, from(choice, statements, at), rest, Sources.span(label)));
            }
          }
          code.addAll(rest);
        });
  }

  /** What runs from a label on. */
  private List<Stmt> from(ASTNode choice, List<Statement> statements, int label) {
    boolean fallsThrough = !((SwitchCase) statements.get(label)).isSwitchLabeledRule();
    return code.block(
        () -> {
          statements.subList(0, label).forEach(this::skip);
          for (Statement next : statements.subList(label + 1, statements.size())) {
            if (next instanceof SwitchCase && !fallsThrough
                || next instanceof BreakStatement jump
                    && jump.getLabel() == null
                    && choice instanceof SwitchStatement) {
              return;
            }
            if (!(next instanceof SwitchCase)) {
              new Statements(code).lower(next);
            }
            if (next instanceof ReturnStatement
                || next instanceof ContinueStatement
                || next instanceof YieldStatement
                || next instanceof ThrowStatement) {
              return;
            }
          }
        });
  }

  /** A variable that an earlier case declares is in scope in the later ones. */
  private void skip(Statement statement) {
    if (statement instanceof VariableDeclarationStatement locals) {
      for (VariableDeclarationFragment local :
          Sources.nodes(locals.fragments(), VariableDeclarationFragment.class)) {
        if (code.frame().isPresent()) {
          code.frame().get().declare(local);
        } else if (!local.resolveBinding().getType().isArray()) {
          code.add(new Stmt.Declare(code.bind(local), Sources.span(local)));
        }
      }
    }
  }
}
