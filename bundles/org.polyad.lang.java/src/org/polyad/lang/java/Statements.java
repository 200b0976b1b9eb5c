package org.polyad.lang.java;

import java.util.Optional;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.AssertStatement;
import org.eclipse.jdt.core.dom.Block;
import org.eclipse.jdt.core.dom.BreakStatement;
import org.eclipse.jdt.core.dom.ClassInstanceCreation;
import org.eclipse.jdt.core.dom.ContinueStatement;
import org.eclipse.jdt.core.dom.DoStatement;
import org.eclipse.jdt.core.dom.EmptyStatement;
import org.eclipse.jdt.core.dom.EnhancedForStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ExpressionStatement;
import org.eclipse.jdt.core.dom.ForStatement;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.IfStatement;
import org.eclipse.jdt.core.dom.LabeledStatement;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.ReturnStatement;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.eclipse.jdt.core.dom.SwitchStatement;
import org.eclipse.jdt.core.dom.ThrowStatement;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.eclipse.jdt.core.dom.VariableDeclarationStatement;
import org.eclipse.jdt.core.dom.WhileStatement;
import org.eclipse.jdt.core.dom.YieldStatement;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Exemptions;
import org.polyad.core.source.Span;

/** Lowers statements. */
record Statements(Lowering code) {
  void lower(Statement statement) {
    if (statement instanceof Block block) {
      Sources.nodes(block.statements(), Statement.class).forEach(this::lower);
    } else {
      code.deeper(
          statement,
          () -> {
            if (code.frame().isPresent()) {
              code.frame().get().attempt(statement, () -> marked(statement));
            } else if (ExemptionComments.cover(statement)) {
              code.addAll(Exemptions.freeze(code.block(() -> dispatch(statement))));
            } else {
              marked(statement);
            }
            return statement;
          });
    }
  }

  private void marked(Statement statement) {
    LoopComments.of(statement)
        .ifPresentOrElse(
            mark ->
                code.addAll(
                    Stmts.mark(
                        code.block(() -> dispatch(statement)), Sources.span(statement), mark)),
            () -> dispatch(statement));
  }

  private void dispatch(Statement statement) {
    Span span = Sources.span(statement);
    Expressions expressions = new Expressions(code);
    switch (statement) {
      case VariableDeclarationStatement locals ->
          Sources.nodes(locals.fragments(), VariableDeclarationFragment.class)
              .forEach(this::declare);
      case ExpressionStatement effect -> expressions.run(effect.getExpression());
      case IfStatement branch -> branch(branch);
      case ForStatement loop -> new Loops(code).general(loop);
      case EnhancedForStatement loop -> new Loops(code).overArray(loop);
      case WhileStatement loop -> new Loops(code).testFirst(loop);
      case DoStatement loop -> new Loops(code).testLast(loop);
      case SwitchStatement choice -> new Switches(code).statement(choice);
      case LabeledStatement labelled ->
          code.exitable(labelled.getLabel(), () -> lower(labelled.getBody()));
      case BreakStatement jump ->
          code.exit(
              jump.getLabel() == null
                  ? Trees.around(
                      jump, node -> Loops.isLoop(node) || node instanceof SwitchStatement)
                  : labelled(jump.getLabel()).getLabel(),
              "left",
              span);
      case ContinueStatement jump ->
          code.exit(
              new Loops.Round(
                  Loops.roundOf(
                      jump.getLabel() == null
                          ? Trees.around(jump, Loops::isLoop)
                          : labelled(jump.getLabel()))),
              "skipped",
              span);
      case ReturnStatement jump ->
          leave(
              jump,
              Trees.around(jump, MethodDeclaration.class::isInstance),
              Optional.ofNullable(jump.getExpression()));
      case YieldStatement jump -> {
        ASTNode choice =
            Trees.around(
                jump,
                node ->
                    node instanceof SwitchExpression
                        || jump.isImplicit() && node instanceof SwitchStatement);
        if (choice instanceof SwitchExpression) {
          leave(jump, choice, Optional.of(jump.getExpression()));
        } else if (jump.getExpression() != null) {
          expressions.run(jump.getExpression());
        }
      }
      case ThrowStatement failure ->
          code.add(new Stmt.Require(Exprs.FALSE, messageOf(failure), span));
      case AssertStatement claim -> Assertions.requireNoEffect(code, claim);
      case EmptyStatement ignored -> {}
      default ->
          throw Sources.error(
              statement,
              "Polyad does not follow this kind of statement",
              "move it into the caller");
    }
  }

  void declare(VariableDeclarationFragment local) {
    IVariableBinding binding = local.resolveBinding();
    Expression value = local.getInitializer();
    if (code.frame().isPresent()) {
      code.frame().get().define(local);
    } else if (binding != null && binding.getType().isArray()) {
      new References(code).declare(local, binding);
    } else {
      // Its own first value may assign to it, so it is declared first.
      Variable variable = code.bind(local);
      code.add(new Stmt.Declare(variable, Sources.span(local)));
      if (value != null) {
        code.assign(Exprs.load(variable), new Expressions(code).value(value), Sources.span(local));
      }
    }
  }

  private static LabeledStatement labelled(SimpleName label) {
    return (LabeledStatement)
        Trees.around(
            label,
            node ->
                node instanceof LabeledStatement outer
                    && outer.getLabel().getIdentifier().equals(label.getIdentifier()));
  }

  /** Returns from a method, or yields from a switch expression. */
  private void leave(Statement jump, ASTNode target, Optional<Expression> value) {
    if (value.isPresent()
        && code.frame()
            .filter(frame -> frame.leaves(target, value.get(), Sources.span(jump)))
            .isEmpty()) {
      Expr.Load result = Exprs.load(code.results().get(target));
      code.assign(result, new Expressions(code).value(value.get()), Sources.span(jump));
    }
    code.exit(target, "returned", Sources.span(jump));
  }

  private void branch(IfStatement branch) {
    Expr condition = new Expressions(code).value(branch.getExpression());
    Optional<ThrowStatement> failure = thrownBy(branch.getThenStatement());
    Runnable otherwise =
        () -> Optional.ofNullable(branch.getElseStatement()).ifPresent(this::lower);
    if (failure.isEmpty()) {
      code.add(
          new Stmt.If(
              condition,
              code.block(() -> lower(branch.getThenStatement())),
              code.block(otherwise),
              Sources.span(branch)));
    } else {
      code.add(
          new Stmt.Require(
              Exprs.unary(UnaryOp.NOT, condition), messageOf(failure.get()), Sources.span(branch)));
      otherwise.run();
    }
  }

  /** The throw that a statement consists of. */
  static Optional<ThrowStatement> thrownBy(Statement statement) {
    return switch (statement) {
      case ThrowStatement failure -> Optional.of(failure);
      case Block block when block.statements().size() == 1 ->
          thrownBy((Statement) block.statements().getFirst());
      default -> Optional.empty();
    };
  }

  /** The message if it is a constant, and else the text that computes it. */
  private static String messageOf(ThrowStatement failure) {
    if (failure.getExpression() instanceof ClassInstanceCreation creation
        && creation.arguments().size() == 1
        && ((Expression) creation.arguments().getFirst()).resolveConstantExpressionValue()
            instanceof String message) {
      return message;
    }
    return Sources.span(failure.getExpression()).text().replaceAll("\\s+", " ");
  }
}
