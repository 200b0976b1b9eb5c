package org.polyad.lang.java;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.DoStatement;
import org.eclipse.jdt.core.dom.EnhancedForStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ForStatement;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.LabeledStatement;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.VariableDeclarationExpression;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.eclipse.jdt.core.dom.WhileStatement;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.loops.Count;
import org.polyad.core.lower.loops.CountedLoop;
import org.polyad.core.lower.loops.Counting;
import org.polyad.core.lower.loops.Stride;
import org.polyad.core.source.Span;

/** Lowers loops. One that counts by a constant to a bound that it leaves alone becomes a For. */
record Loops(Lowering code) {

  static boolean isLoop(ASTNode node) {
    return node instanceof ForStatement
        || node instanceof EnhancedForStatement
        || node instanceof WhileStatement
        || node instanceof DoStatement;
  }

  /** What continue leaves: the body of a loop, which may have labels. */
  static Statement roundOf(ASTNode loop) {
    return switch (loop) {
      case LabeledStatement labelled -> roundOf(labelled.getBody());
      case ForStatement counted -> counted.getBody();
      case EnhancedForStatement each -> each.getBody();
      case WhileStatement repeated -> repeated.getBody();
      default -> ((DoStatement) loop).getBody();
    };
  }

  private void round(Statement loop) {
    code.exitable(
        new Round(roundOf(loop)),
        Sources.span(loop),
        () -> new Statements(code).lower(roundOf(loop)));
  }

  /** The target of continue. The body itself may be a loop, and so the target of a break. */
  record Round(Statement body) {}

  void testFirst(WhileStatement loop) {
    code.exitable(
        loop, () -> repeat(loop, test(loop.getExpression()), code.block(() -> round(loop))));
  }

  void testLast(DoStatement loop) {
    Span span = Sources.span(loop);
    code.exitable(
        loop,
        () ->
            code.add(
                new Stmt.While(
                    Exprs.TRUE,
                    code.block(
                        () -> {
                          round(loop);
                          code.leaveUnless(
                              new Expressions(code).value(loop.getExpression()),
                              code.label(loop, "left"),
                              span);
                        }),
                    span)));
  }

  void overArray(EnhancedForStatement loop) {
    if (code.frame().isPresent()) {
      code.frame().get().overArray(loop, () -> round(loop));
      return;
    }
    References references = new References(code);
    ArrayValue array =
        code.handles()
            .keep(
                "elements",
                references.array(loop.getExpression(), "elements"),
                false,
                Sources.span(loop));
    SingleVariableDeclaration each = loop.getParameter();
    code.exitable(
        loop,
        () ->
            references.repeat(
                references.length(array),
                Sources.span(loop),
                at -> {
                  if (array.rank() > 1) {
                    references.bind(each.resolveBinding(), array.row(at), Sources.span(each));
                  } else {
                    code.define(each, array.element(at, Span.NONE));
                  }
                  round(loop);
                }));
  }

  void general(ForStatement loop) {
    // In a whole program, only the compiler can tell what a bound in memory does.
    if (code.frame().isEmpty()
        && counterOf(loop).filter(counter -> counted(loop, counter)).isPresent()) {
      return;
    }
    for (Expression start : Sources.nodes(loop.initializers(), Expression.class)) {
      if (start instanceof VariableDeclarationExpression locals) {
        Sources.nodes(locals.fragments(), VariableDeclarationFragment.class)
            .forEach(new Statements(code)::declare);
      } else {
        new Expressions(code).run(start);
      }
    }
    code.exitable(
        loop,
        () ->
            repeat(
                loop,
                test(loop.getExpression()),
                code.block(
                    () -> {
                      round(loop);
                      Sources.nodes(loop.updaters(), Expression.class)
                          .forEach(new Expressions(code)::run);
                    })));
  }

  /** Lowers the loop, unless its update is no step. */
  private boolean counted(ForStatement loop, VariableDeclarationFragment declaration) {
    Variable counter = code.bind(declaration);
    List<Stmt> update =
        code.block(() -> new Expressions(code).run((Expression) loop.updaters().getFirst()));
    Optional<Stride> step =
        update.size() == 1 && counter.type().isExactInteger()
            ? Stride.of(update.getFirst())
            : Optional.empty();
    step.ifPresent(
        own ->
            code.exitable(
                loop,
                () ->
                    stepping(
                        loop,
                        code.markStable(counter),
                        Exprs.cast(
                            counter.type(),
                            new Expressions(code).value(declaration.getInitializer())),
                        own,
                        update)));
    return step.isPresent();
  }

  private void stepping(
      ForStatement loop, Variable counter, Expr first, Stride step, List<Stmt> update) {
    Span span = Sources.span(loop);
    Piece<Expr> test = test(loop.getExpression());
    List<Stmt> body = code.block(() -> round(loop));
    Optional<Count> count =
        new Counting(code.facts(), true)
            .of(counter, first, step, List.of(new Counting.Test(test, true)), false)
            .filter(own -> own.prelude().isEmpty() && !code.mayChange(body, own.invariants()));
    if (count.isPresent()) {
      new CountedLoop(
              counter, first, count.get().ends().last(), count.get().size(), count.get().up())
          .write(code, body, UnaryOperator.identity(), Optional.empty(), span);
    } else {
      Stmts.define(counter, first, span).forEach(code::add);
      repeat(loop, test, Stmts.concat(body, update));
    }
  }

  /** The number that a loop declares, if only its one update changes it. */
  private static Optional<VariableDeclarationFragment> counterOf(ForStatement loop) {
    if (loop.initializers().size() != 1
        || loop.updaters().size() != 1
        || loop.getExpression() == null
        || !(loop.initializers().getFirst() instanceof VariableDeclarationExpression locals)
        || locals.fragments().size() != 1) {
      return Optional.empty();
    }
    VariableDeclarationFragment counter =
        (VariableDeclarationFragment) locals.fragments().getFirst();
    IVariableBinding binding = counter.resolveBinding();
    boolean own =
        binding != null
            && binding.getType().isPrimitive()
            && counter.getInitializer() != null
            && Trees.targetOf((Expression) loop.updaters().getFirst())
                .filter(
                    target ->
                        target instanceof SimpleName name
                            && Objects.equals(binding, name.resolveBinding()))
                .isPresent()
            && Stream.of(loop.getBody(), loop.getExpression(), counter)
                .noneMatch(part -> Trees.changedIn(part).contains(binding));
    return own ? Optional.of(counter) : Optional.empty();
  }

  private Piece<Expr> test(@Nullable Expression condition) {
    return code.capture(
        () -> condition == null ? Exprs.TRUE : new Expressions(code).value(condition));
  }

  private void repeat(Statement loop, Piece<Expr> test, List<Stmt> body) {
    code.add(code.repeating(test, body, code.label(loop, "left"), Sources.span(loop)));
  }
}
