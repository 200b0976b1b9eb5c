package org.polyad.lang.c.translate;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.cdt.core.dom.ast.IASTASMDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclSpecifier;
import org.eclipse.cdt.core.dom.ast.IASTDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTDoStatement;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTForStatement;
import org.eclipse.cdt.core.dom.ast.IASTInitializer;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTSimpleDeclaration;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTTypeIdInitializerExpression;
import org.eclipse.cdt.core.dom.ast.IASTWhileStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.code.BlockBuilder;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Construct;
import org.polyad.lang.c.common.ControlFlow;
import org.polyad.lang.c.common.JumpTargets;
import org.polyad.lang.c.lower.Formulas;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Directive;

/** Lowers the statements and declarations of a procedure that keeps its calls. */
final class Statements extends ControlFlow {
  final OpenMp openMp;
  private final Frame frame;

  Statements(Frame frame) {
    this.frame = frame;
    this.openMp = new OpenMp(frame);
  }

  @Override
  public void lower(IASTStatement statement) {
    frame.translation.count(statement);
    Runnable work = () -> plain(statement);
    for (Directive directive :
        frame.translation.program.unit(statement).pragmas().before(statement).reversed()) {
      Runnable inner = work;
      if (directive.isOf("omp")) {
        work = () -> openMp.lower(Construct.of(directive), statement, inner);
      } else if (directive.asksForCheckpoints()) {
        work =
            () ->
                frame.addAll(
                    Stmts.mark(
                        frame.block(inner),
                        frame.span(statement),
                        new Execution.Checkpointed(
                            Formulas.snapshots(
                                directive, frame.translation.program.unit(statement)))));
      } else if (directive.marksFixedPoint()) {
        work = () -> frame.addAll(Stmts.markFixedPoint(frame.block(inner), frame.span(statement)));
      }
    }
    frame.translation.attempt(work);
  }

  @Override
  protected BlockBuilder code() {
    return frame;
  }

  @Override
  protected JumpTargets targets() {
    return frame.targets;
  }

  @Override
  protected Span span(IASTNode node) {
    return frame.span(node);
  }

  @Override
  protected Expr condition(IASTExpression source) {
    return frame.expressions.condition(source);
  }

  @Override
  protected Expr integer(IASTExpression source) {
    return frame.expressions.integer(source);
  }

  @Override
  protected long constant(IASTExpression source) {
    return frame.constant(source);
  }

  @Override
  protected Expr compare(BinaryOp op, Expr left, Expr right, Span span) {
    return Exprs.binary(op, left, right);
  }

  @Override
  protected void run(IASTExpression source) {
    frame.expressions.discard(source);
  }

  @Override
  protected void giveResult(IASTExpression value, Span span) {
    frame.result.ifPresentOrElse(
        result -> new Assignments(frame).write(result, frame.expressions.value(value), span),
        () -> run(value));
  }

  @Override
  protected Stmt jump(String label, Span span) {
    return frame
        .tangle
        .map(tangle -> tangle.jump(label, span))
        .orElseGet(() -> super.jump(label, span));
  }

  @Override
  protected void arrive(String label, Span span) {
    frame.tangle.ifPresentOrElse(
        tangle -> frame.add(tangle.mark(label, span)), () -> super.arrive(label, span));
  }

  @Override
  public void sequence(List<IASTStatement> block) {
    if (frame.tangle.isPresent()) {
      block.forEach(this::lower);
    } else {
      super.sequence(block);
    }
  }

  @Override
  protected void endless(Runnable round, Label done, Span span) {
    frame.addAll(
        Exits.catching(done, List.of(new While(Exprs.TRUE, frame.inner(span, round), span)), span));
  }

  @Override
  protected void loop(IASTForStatement loop) {
    lower(loop.getInitializerStatement());
    repeat(
        Optional.ofNullable(loop.getConditionExpression()),
        loop.getBody(),
        done -> Optional.ofNullable(loop.getIterationExpression()).ifPresent(this::run),
        span(loop));
  }

  @Override
  protected void loop(IASTWhileStatement loop) {
    repeat(Optional.of(loop.getCondition()), loop.getBody(), done -> {}, span(loop));
  }

  @Override
  protected void loop(IASTDoStatement loop) {
    repeat(
        Optional.empty(),
        loop.getBody(),
        done -> frame.leaveUnless(condition(loop.getCondition()), done, span(loop)),
        span(loop));
  }

  /** The end of each round is given the label that leaves the loop. */
  private void repeat(
      Optional<IASTExpression> condition, IASTStatement body, Consumer<Label> end, Span span) {
    Label done = new Label("done");

    Piece<Expr> test =
        frame.capture(() -> condition.map(frame.expressions::condition).orElse(Exprs.TRUE));
    List<Stmt> round =
        frame.inner(
            span,
            () -> {
              round(List.of(body), done, span);
              end.accept(done);
            });
    // Macros wrap their statements in a loop that never repeats.
    boolean once = condition.isEmpty() && !round.isEmpty() && round.getLast() instanceof Exit;
    frame.addAll(
        Exits.catching(
            done, once ? round : List.of(frame.repeating(test, round, done, span)), span));
  }

  @Override
  protected void declare(IASTDeclaration declaration) {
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
}
