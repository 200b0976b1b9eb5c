package org.polyad.lang.c.translate;

import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTBreakStatement;
import org.eclipse.cdt.core.dom.ast.IASTCaseStatement;
import org.eclipse.cdt.core.dom.ast.IASTCompoundStatement;
import org.eclipse.cdt.core.dom.ast.IASTContinueStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarationStatement;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTDefaultStatement;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTGotoStatement;
import org.eclipse.cdt.core.dom.ast.IASTIfStatement;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTLabelStatement;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNullStatement;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTSwitchStatement;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.common.Switch;
import org.polyad.lang.c.lower.Formulas;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Syntax;

/** Lowers statements and declarations. A block of C adds its statements to the block around it. */
final class Statements {
  final OpenMp openMp;
  private final Frame frame;

  Statements(Frame frame) {
    this.frame = frame;
    this.openMp = new OpenMp(frame);
  }

  void lower(IASTStatement statement) {
    frame.translation.count(statement);
    Runnable work = () -> plain(statement);
    for (Directive directive :
        frame.translation.program.unit(statement).pragmas().before(statement).reversed()) {
      Runnable inner = work;
      if (directive.isOf("omp")) {
        work = () -> openMp.lower(Construct.of(directive), statement, inner);
      } else if (directive.isOf("$AD") && directive.has("BINOMIAL-CKP")) {
        work =
            () ->
                frame.addAll(
                    Stmts.mark(
                        frame.block(inner),
                        frame.span(statement),
                        new Execution.Checkpointed(
                            Formulas.snapshots(
                                directive, frame.translation.program.unit(statement)))));
      } else if (directive.isOf("$AD") && directive.has("FP-LOOP")
          || directive.isOf("polyad") && directive.has("fixpoint")) {
        work = () -> frame.addAll(Stmts.markFixedPoint(frame.block(inner), frame.span(statement)));
      }
    }
    frame.translation.attempt(work);
  }

  private void plain(IASTStatement statement) {
    Span span = frame.span(statement);
    switch (statement) {
      case IASTNullStatement nothing -> {}
      case IASTExpressionStatement expression ->
          frame.expressions.discard(expression.getExpression());
      case IASTDeclarationStatement declaration -> declare(declaration.getDeclaration());
      case IASTCompoundStatement block when block.getParent() instanceof IASTCompoundStatement ->
          frame.addAll(frame.inner(span, () -> frame.sequence(Syntax.statements(block))));
      case IASTCompoundStatement block -> frame.sequence(Syntax.statements(block));
      case IASTIfStatement branch ->
          frame.branch(
              frame.expressions.condition(branch.getConditionExpression()),
              () -> lower(branch.getThenClause()),
              () -> Optional.ofNullable(branch.getElseClause()).ifPresent(this::lower),
              span);
      case IASTForStatement loop -> {
        lower(loop.getInitializerStatement());
        loop(
            Optional.ofNullable(loop.getConditionExpression()),
            loop.getBody(),
            done ->
                Optional.ofNullable(loop.getIterationExpression())
                    .ifPresent(frame.expressions::discard),
            span);
      }
      case IASTWhileStatement loop ->
          loop(Optional.of(loop.getCondition()), loop.getBody(), done -> {}, span);
      case IASTDoStatement loop ->
          loop(
              Optional.empty(),
              loop.getBody(),
              done ->
                  frame.leaveUnless(frame.expressions.condition(loop.getCondition()), done, span),
              span);
      case IASTSwitchStatement choice -> new Switch(frame, choice).lower();
      case IASTBreakStatement jump ->
          leave(frame.breaks(), "break is outside any loop or switch", span);
      case IASTContinueStatement jump ->
          leave(frame.continues, "continue is outside any loop", span);
      case IASTGotoStatement jump ->
          frame.add(
              frame
                  .tangle
                  .map(tangle -> tangle.jump(jump.getName().toString(), span))
                  .orElseGet(() -> frame.gotos.jump(jump.getName().toString(), span)));
      case IASTLabelStatement label -> {
        frame.gotos.arrive(label.getName().toString(), frame.current(), span);
        frame.tangle.ifPresent(tangle -> frame.add(tangle.mark(label.getName().toString(), span)));
        Optional.ofNullable(label.getNestedStatement()).ifPresent(this::lower);
      }
      case IASTReturnStatement jump -> {
        Optional.ofNullable(jump.getReturnValue())
            .ifPresent(
                value ->
                    frame.result.ifPresentOrElse(
                        result ->
                            new Assignments(frame)
                                .write(result, frame.expressions.value(value), span),
                        () -> frame.expressions.discard(value)));
        frame.add(new Exit(frame.returned, span));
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
    frame.add(new Exit(targets.getFirst(), span));
  }

  /** The end of each round is given the label that leaves the loop. */
  private void loop(
      Optional<IASTExpression> condition, IASTStatement body, Consumer<Label> end, Span span) {
    Label done = new Label("done");
    Label next = new Label("skipped");
    Piece<Expr> test =
        frame.capture(() -> condition.map(frame.expressions::condition).orElse(Exprs.TRUE));
    List<Stmt> round =
        frame.inner(
            span,
            () -> {
              frame.breaks().push(done);
              frame.continues.push(next);
              frame.addAll(Exits.catching(next, frame.block(() -> lower(body)), span));
              frame.continues.pop();
              frame.breaks().pop();
              end.accept(done);
            });
    // Macros wrap their statements in a loop that never repeats.
    boolean once = condition.isEmpty() && !round.isEmpty() && round.getLast() instanceof Exit;
    frame.addAll(
        Exits.catching(
            done, once ? round : List.of(frame.repeating(test, round, done, span)), span));
  }

  private void declare(IASTDeclaration declaration) {
    if (!(declaration instanceof IASTSimpleDeclaration simple)) {
      throw declaration instanceof IASTASMDeclaration
          ? Rejection.at(
              frame.span(declaration),
              "inline assembly is not supported, since what it does cannot be seen",
              "write it in C")
          : Rejection.at(
              frame.span(declaration),
              "a function inside a function is not supported",
              "move it to file scope");
    }
    int storage = simple.getDeclSpecifier().getStorageClass();
    for (IASTDeclarator declarator : simple.getDeclarators()) {
      IBinding binding = Declarators.name(declarator).resolveBinding();
      if (storage == IASTDeclSpecifier.sc_typedef) {
        frame.types.define(declarator);
      } else if (storage == IASTDeclSpecifier.sc_static
          || storage == IASTDeclSpecifier.sc_extern
          || binding instanceof IFunction) {
        frame.translation.residents.addLocal(binding, declarator);
      } else {
        try {
          local(declarator, binding);
        } catch (Rejection refusal) {
          frame.names.putIfAbsent(
              binding,
              () -> {
                throw refusal;
              });
          throw refusal;
        }
      }
    }
  }

  private void local(IASTDeclarator declarator, IBinding binding) {
    IASTName name = Declarators.name(declarator);
    Span span = frame.span(declarator);
    DataType type = frame.types.of(declarator).type();
    Optional<IASTInitializer> initializer = Optional.ofNullable(declarator.getInitializer());
    Place local =
        Place.local(
            name.toString(),
            initializer.map(given -> Initializers.completed(frame, type, given)).orElse(type),
            frame.uses.addressed().contains(binding),
            frame.span(name));
    frame.names.put(binding, () -> local);
    frame.add(local.declaration(span));
    initializer.ifPresent(given -> Initializers.fill(frame, local, given, span));
  }

  Place compoundLiteral(IASTTypeIdInitializerExpression literal) {
    Span span = frame.span(literal);
    DataType type =
        Initializers.completed(
            frame, frame.types.of(literal.getTypeId()), literal.getInitializer());
    if (frame.owner.isEmpty()) {
      return frame.translation.residents.literal(type, literal.getInitializer(), span);
    }
    Place object = Place.local("literal", type, true, Span.NONE);
    frame.add(object.declaration(span));
    Initializers.fill(frame, object, literal.getInitializer(), span);
    return object;
  }

  /** A block in an expression, which GNU C allows: it has the value of its last statement. */
  Term valueOf(IASTCompoundStatement block) {
    List<IASTStatement> statements = Syntax.statements(block);
    if (statements.isEmpty() || !(statements.getLast() instanceof IASTExpressionStatement last)) {
      frame.sequence(statements);
      return Term.NONE;
    }
    frame.sequence(statements.subList(0, statements.size() - 1));
    return frame.expressions.value(last.getExpression());
  }
}
