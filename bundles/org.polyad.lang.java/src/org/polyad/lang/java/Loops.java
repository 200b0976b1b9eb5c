package org.polyad.lang.java;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.DoStatement;
import org.eclipse.jdt.core.dom.EnhancedForStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ForStatement;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.LabeledStatement;
import org.eclipse.jdt.core.dom.PostfixExpression;
import org.eclipse.jdt.core.dom.PrefixExpression;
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
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.loops.CountedLoop;
import org.polyad.core.source.Span;

/** Lowers loops. One that counts by a constant to a bound that it leaves alone becomes a For. */
record Loops(Lowering code) {
  /** The parts of {@code for (int i = ...; i < bound; i += step)}. */
  private record Counting(
      VariableDeclarationFragment counter, Expression bound, boolean inclusive, long step) {}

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
    Optional<Counting> counting = code.frame().isPresent() ? Optional.empty() : counting(loop);
    if (counting.isPresent()) {
      code.exitable(loop, () -> counted(loop, counting.get()));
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

  private void counted(ForStatement loop, Counting counting) {
    Span span = Sources.span(loop);
    Expressions expressions = new Expressions(code);
    Expr start = expressions.value(counting.counter().getInitializer());
    Variable counter = code.markStable(code.bind(counting.counter()));
    Expr first = Exprs.cast(counter.type(), start);
    Piece<Expr> bound =
        code.capture(() -> Exprs.cast(counter.type(), expressions.value(counting.bound())));
    List<Stmt> body = code.block(() -> round(loop));
    Predicate<Variable> changed = code.changedBy(body).or(counter::equals);
    Expr last =
        counting.inclusive() ? bound.value() : Wraparound.stepBack(bound.value(), counting.step());
    if (bound.statements().isEmpty() && !Exprs.reads(last, changed)) {
      new CountedLoop(counter, first, last, counting.step())
          .write(code, body, UnaryOperator.identity(), Optional.empty(), span);
      return;
    }
    Expr.Load value = Exprs.load(counter);
    Stmts.define(counter, first, span).forEach(code::add);
    Expr test =
        Arithmetic.apply(
            ((InfixExpression) Trees.bare(loop.getExpression())).getOperator().toString(),
            value,
            bound.value());
    repeat(
        loop,
        new Piece<>(bound.statements(), test),
        Stmts.concat(
            body,
            List.of(
                new Stmt.Increment(
                    value, new Expr.IntConst(counting.step(), counter.type()), span))));
  }

  private static Optional<Counting> counting(ForStatement loop) {
    if (loop.initializers().size() != 1
        || loop.updaters().size() != 1
        || loop.getExpression() == null
        || !(loop.initializers().getFirst() instanceof VariableDeclarationExpression locals)
        || locals.fragments().size() != 1
        || !(Trees.bare(loop.getExpression()) instanceof InfixExpression test)
        || test.hasExtendedOperands()) {
      return Optional.empty();
    }
    VariableDeclarationFragment counter =
        (VariableDeclarationFragment) locals.fragments().getFirst();
    IVariableBinding binding = counter.resolveBinding();
    Expression updater = (Expression) loop.updaters().getFirst();
    Predicate<Expression> isCounter =
        node -> node instanceof SimpleName name && Objects.equals(binding, name.resolveBinding());
    long step = stepOf(updater);
    String operator = test.getOperator().toString();
    boolean counts =
        step != 0
            && operator.matches(step > 0 ? "<=?" : ">=?")
            && counter.getInitializer() != null
            && isCounter.test(test.getLeftOperand())
            && Trees.targetOf(updater).filter(isCounter).isPresent()
            && Stream.of(loop.getBody(), test, counter)
                .noneMatch(part -> Trees.changedIn(part).contains(binding));
    if (!counts) {
      return Optional.empty();
    }
    Type type = Trees.scalarType(test.getLeftOperand());
    return type.isExactInteger()
            && Exprs.common(type, Trees.scalarType(test.getRightOperand())) == type
        ? Optional.of(new Counting(counter, test.getRightOperand(), operator.endsWith("="), step))
        : Optional.empty();
  }

  /** Zero unless it adds or subtracts a constant. */
  private static long stepOf(Expression updater) {
    String operator =
        switch (updater) {
          case PostfixExpression step -> step.getOperator().toString();
          case PrefixExpression step -> step.getOperator().toString();
          case Assignment step -> step.getOperator().toString();
          default -> "";
        };
    long size =
        updater instanceof Assignment step
            ? step.getRightHandSide().resolveConstantExpressionValue() instanceof Integer constant
                ? constant
                : 0
            : 1;
    return switch (operator) {
      case "++", "+=" -> size;
      case "--", "-=" -> -size;
      default -> 0;
    };
  }

  private Piece<Expr> test(@Nullable Expression condition) {
    return code.capture(
        () -> condition == null ? Exprs.TRUE : new Expressions(code).value(condition));
  }

  private void repeat(Statement loop, Piece<Expr> test, List<Stmt> body) {
    code.add(code.repeating(test, body, code.label(loop, "left"), Sources.span(loop)));
  }
}
