package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.syntax.Limits;
import org.polyad.lang.loop.xtext.tree.Assignment;
import org.polyad.lang.loop.xtext.tree.Block;
import org.polyad.lang.loop.xtext.tree.Branch;
import org.polyad.lang.loop.xtext.tree.Expression;
import org.polyad.lang.loop.xtext.tree.ForLoop;
import org.polyad.lang.loop.xtext.tree.Invocation;
import org.polyad.lang.loop.xtext.tree.Kernel;
import org.polyad.lang.loop.xtext.tree.Labelled;
import org.polyad.lang.loop.xtext.tree.Local;
import org.polyad.lang.loop.xtext.tree.Locals;
import org.polyad.lang.loop.xtext.tree.Name;
import org.polyad.lang.loop.xtext.tree.Return;
import org.polyad.lang.loop.xtext.tree.Statement;
import org.polyad.lang.loop.xtext.tree.WhileLoop;

/** Lowers the statements of one kernel. */
final class Statements {
  private final Frame frame;
  private final Kernel kernel;
  private final Optional<Variable> result;
  private final Expressions expressions;
  private final Loops loops;
  private final Label returned = new Label("returned");

  Statements(Frame frame, Kernel kernel, Optional<Variable> result) {
    this.frame = frame;
    this.kernel = kernel;
    this.result = result;
    this.expressions = new Expressions(frame);
    this.loops = new Loops(frame, this::nested);
  }

  void body() {
    frame.addAll(
        Exits.catching(
            returned, frame.block(() -> block(kernel.getBody())), frame.span(kernel.getBody())));
    if (result.isPresent() && !alwaysReturns(kernel.getBody())) {
      frame.report(
          frame.error(
              kernel.getName(),
              kernel.getName().getText() + " can end without returning its result",
              "end it with a return"));
    }
  }

  private static boolean alwaysReturns(@Nullable Statement statement) {
    return statement instanceof Return
        || statement instanceof Block block
            && block.getStatements().stream().anyMatch(Statements::alwaysReturns)
        || statement instanceof Branch branch
            && alwaysReturns(branch.getWhenTrue())
            && alwaysReturns(branch.getWhenFalse())
        || statement instanceof Labelled labelled && alwaysReturns(labelled.getStatement());
  }

  private void block(Block block) {
    block.getStatements().forEach(statement -> frame.attempt(() -> statement(statement)));
  }

  private List<Stmt> nested(Statement statement) {
    return frame.deeper(
        statement,
        () ->
            frame.block(
                () -> {
                  if (statement instanceof Block block) {
                    block(block);
                  } else {
                    statement(statement);
                  }
                }));
  }

  private void statement(Statement statement) {
    switch (statement) {
      case Block block -> frame.addAll(nested(block));
      case Labelled labelled -> statement(labelled.getStatement());
      case Locals locals ->
          locals
              .getLocals()
              .forEach(
                  local -> frame.attempt(() -> declare(local, Frame.typeNamed(locals.getType()))));
      case Assignment assignment -> assign(assignment);
      case Invocation invocation -> new Calls(frame, invocation.getCall()).statement();
      case ForLoop loop -> loops.counted(loop);
      case WhileLoop loop -> loops.conditional(loop);
      case Branch branch -> branch(branch);
      case Return exit -> leave(exit);
      default -> throw new IllegalArgumentException(statement.eClass().getName());
    }
  }

  private void declare(Local local, Type type) {
    Name name = local.getName();
    Span span = frame.span(local);
    List<Optional<Expr>> extents = new ArrayList<>();
    for (Expression extent : local.getExtents()) {
      extents.add(
          Optional.of(
              frame.attempt(
                  () -> frame.stable(name.getText() + "_extent", expressions.extent(extent), span),
                  Exprs.integer(1))));
    }
    Variable variable =
        new Variable(name.getText(), type, extents, Variable.Layout.FLAT, frame.span(name));
    frame.bind(name, variable, !frame.names().isChanged(frame.symbol(name)));
    Optional<Expr> value =
        Optional.ofNullable(local.getValue()).map(initial -> expressions.converted(initial, type));
    frame.add(new Stmt.Declare(variable, span));
    value.ifPresent(initial -> frame.add(fill(variable, List.of(), initial, span)));
  }

  /** Assigns a value to a scalar, or to every element that has these leading subscripts. */
  private static Stmt fill(Variable variable, List<Expr> leading, Expr value, Span span) {
    if (leading.size() == variable.rank()) {
      return new Stmt.Assign(new Expr.Load(variable, leading, variable.span()), value, span);
    }
    if (leading.size() >= Limits.NESTING) {
      throw Limits.tooDeep(span);
    }
    Variable counter = Variable.scalar("k", Type.INT, Span.NONE);
    List<Expr> subscripts =
        Stream.<Expr>concat(leading.stream(), Stream.of(Exprs.load(counter))).toList();
    Expr last =
        Exprs.binary(
            BinaryOp.SUBTRACT, variable.knownExtents().get(leading.size()), Exprs.integer(1));
    return new Stmt.For(
        counter, Exprs.integer(0), last, 1, List.of(fill(variable, subscripts, value, span)), span);
  }

  private void assign(Assignment assignment) {
    Span span = frame.span(assignment);
    frame.attempt(() -> expressions.checkWritable(assignment.getTarget()));
    Expr.Load target = expressions.load(assignment.getTarget());
    Type type = target.type();
    Expression value = assignment.getValue();
    frame.add(
        switch (assignment.getOperator()) {
          case "=" -> new Stmt.Assign(target, expressions.converted(value, type), span);
          case "+=" -> new Stmt.Increment(target, expressions.converted(value, type), span);
          case "-=" ->
              new Stmt.Increment(
                  target, Arithmetic.negate(expressions.converted(value, type)), span);
          case "*=" -> {
            Expr factor =
                type == Type.INT ? expressions.whole(value) : expressions.number(value, false);
            yield new Stmt.Assign(
                target,
                Exprs.cast(type, Arithmetic.combine(BinaryOp.MULTIPLY, target, factor)),
                span);
          }
          default -> {
            if (type == Type.INT) {
              String text = frame.text(assignment.getTarget());
              throw frame.error(
                  assignment,
                  "/= is real division, but " + text + " is an int",
                  "write: " + text + " = " + text + " div ...");
            }
            yield new Stmt.Assign(
                target,
                Exprs.cast(type, Arithmetic.divide(target, expressions.number(value, false))),
                span);
          }
        });
  }

  private void branch(Branch branch) {
    Expr condition = frame.attempt(() -> expressions.condition(branch.getCondition()), Exprs.TRUE);
    List<Stmt> whenTrue = nested(branch.getWhenTrue());
    List<Stmt> whenFalse =
        branch.getWhenFalse() == null ? List.of() : nested(branch.getWhenFalse());
    frame.add(new Stmt.If(condition, whenTrue, whenFalse, frame.span(branch)));
  }

  private void leave(Return exit) {
    Span span = frame.span(exit);
    String name = kernel.getName().getText();
    Expression value = exit.getValue();
    for (EObject around = exit; around != null; around = around.eContainer()) {
      if (around instanceof ForLoop loop && loop.isParallel()) {
        throw frame.error(
            exit,
            "a parallel loop cannot be left early",
            "remove the return, or the word parallel");
      }
    }
    if (value != null && result.isEmpty()) {
      throw frame.span(value).line() > span.line()
          ? frame.error(
              value,
              "this line follows a return, so it never runs",
              "remove it, or put the return under an if")
          : frame.error(
              value,
              name + " has no result to return",
              "write -> real after its parameters, or return without a value");
    }
    if (result.isPresent()) {
      if (value == null) {
        throw frame.error(
            exit,
            name + " has a result, but this return gives no value",
            "write the value after return");
      }
      frame.add(
          new Stmt.Assign(
              Exprs.load(result.get()), expressions.converted(value, result.get().type()), span));
    }
    frame.add(new Stmt.Exit(returned, span));
  }
}
