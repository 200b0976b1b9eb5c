package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Span;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Syntax;

/** Lowers loops. Those that count become For, and the others While. */
final class Loops {
  private final Lowering lowering;
  private final List<Enclosing> enclosing = new ArrayList<>();

  /**
   * A loop of any syntax that tests before each iteration.
   *
   * @param steps what runs after the body, even after a continue
   */
  record Source(
      IASTStatement whole,
      Optional<IASTExpression> condition,
      List<IASTExpression> steps,
      List<IASTStatement> body) {}

  /**
   * A loop whose body is being lowered.
   *
   * @param range the loop without its body, if it counts between stable bounds
   * @param ahead statements to put in front of it
   * @param firstLocal how many locals had been declared when it began
   */
  record Enclosing(Optional<For> range, List<Stmt> ahead, int firstLocal) {}

  Loops(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Outermost first, and through all calls. */
  List<Enclosing> enclosing() {
    return enclosing;
  }

  void lower(IASTForStatement loop) {
    IASTStatement start = loop.getInitializerStatement();
    if (start instanceof IASTExpressionStatement expression) {
      lowering.expressions.discard(expression.getExpression());
    } else if (start instanceof IASTDeclarationStatement declaration) {
      lowering.declarations.declare(declaration.getDeclaration());
    }
    List<IASTExpression> steps =
        Optional.ofNullable(loop.getIterationExpression())
            .map(Syntax::commaSeparated)
            .orElse(List.of());
    lower(
        new Source(
            loop,
            Optional.ofNullable(loop.getConditionExpression()),
            steps,
            List.of(loop.getBody())));
  }

  void lower(IASTWhileStatement loop) {
    List<IASTStatement> body = Syntax.statements(loop.getBody());
    Optional<IASTExpression> condition = Optional.of(loop.getCondition());
    if (!body.isEmpty()
        && body.getLast() instanceof IASTExpressionStatement last
        && Step.of(last.getExpression()).isPresent()
        && !Syntax.continuesLoop(loop.getBody())
        && !namesLocalOf(loop.getBody(), last)
        && Stream.of(loop.getBody(), last)
            .allMatch(
                part ->
                    lowering.frame().function.unit().pragmas().before(part).stream()
                        .noneMatch(pragma -> pragma.isOf("omp")))) {
      lower(
          new Source(
              loop, condition, List.of(last.getExpression()), body.subList(0, body.size() - 1)));
    } else {
      lower(new Source(loop, condition, List.of(), List.of(loop.getBody())));
    }
  }

  /** A step is read ahead of the body, where the body's locals do not exist yet. */
  private static boolean namesLocalOf(IASTStatement body, IASTStatement step) {
    List<IBinding> locals =
        Syntax.find(body, IASTDeclarator.class).stream()
            .map(local -> Declarators.name(local).resolveBinding())
            .toList();
    return Syntax.find(step, IASTIdExpression.class).stream()
        .anyMatch(use -> locals.contains(use.getName().resolveBinding()));
  }

  void lower(IASTDoStatement loop) {
    Span span = lowering.span(loop);
    Label done = new Label("done");
    if (Syntax.withoutParentheses(loop.getCondition()) instanceof IASTLiteralExpression literal
        && "0".equals(literal.toString())) {
      lowering.code.addAll(
          Exits.catching(
              done,
              lowering.code.inner(
                  span, () -> lowering.statements.round(List.of(loop.getBody()), done, span)),
              span));
      return;
    }
    endless(
        () -> {
          lowering.statements.round(List.of(loop.getBody()), done, span);
          lowering.code.leaveUnless(
              lowering.expressions.condition(loop.getCondition()), done, span);
        },
        done,
        span);
  }

  private void lower(Source source) {
    Span span = lowering.span(source.whole());
    Label done = new Label("done");
    Optional<Head> head = Head.of(lowering, source);
    if (head.isPresent()) {
      lowering.code.addAll(
          Exits.catching(
              done,
              lowering.code.block(
                  () -> new CountingLoop(lowering, source, head.get(), done).lower()),
              span));
    } else {
      repeat(source, () -> lowering.statements.round(source.body(), done, span), done, true);
    }
  }

  /**
   * Writes a loop as C runs it.
   *
   * @param catches whether to add the block that a break leaves
   */
  void repeat(Source source, Runnable body, Label done, boolean catches) {
    Span span = lowering.span(source.whole());
    Piece<Expr> test =
        inside(
            Optional.empty(),
            span,
            () -> source.condition().map(lowering.expressions::condition).orElse(Exprs.TRUE));
    List<Stmt> round =
        inside(
                Optional.empty(),
                span,
                () ->
                    lowering.code.block(
                        () -> {
                          body.run();
                          source.steps().forEach(lowering.expressions::discard);
                        }))
            .value();
    boolean endless =
        test.statements().isEmpty() && lowering.facts.constant(test.value()).orElse(0) != 0;
    List<Stmt> loop =
        List.of(
            lowering.code.repeating(
                endless ? new Piece<>(List.of(), Exprs.TRUE) : test, round, done, span));
    lowering.code.addAll(catches ? Exits.catching(done, loop, span) : loop);
  }

  /** Adds a loop that only an exit to the label ends. */
  void endless(Runnable body, Label done, Span span) {
    List<Stmt> iteration = inside(Optional.empty(), span, () -> lowering.code.block(body)).value();
    lowering.code.addAll(
        Exits.catching(done, List.of(new While(Exprs.TRUE, iteration, span)), span));
  }

  /** Captures what belongs in a loop, and adds what that needs in front of the loop. */
  <T> Piece<T> inside(Optional<For> range, Span span, Supplier<T> work) {
    Enclosing loop = new Enclosing(range, new ArrayList<>(), lowering.code.declared().size());
    enclosing.add(loop);
    Piece<T> piece = lowering.code.nested(() -> span, () -> lowering.code.capture(work));
    enclosing.removeLast();
    lowering.code.addAll(loop.ahead());
    return piece;
  }
}
