package org.polyad.lang.loop.lower;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.jdt.annotation.Nullable;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.lower.code.Exits;
import org.polyad.core.lower.code.Piece;
import org.polyad.core.lower.loops.CountedLoop;
import org.polyad.core.source.Span;
import org.polyad.lang.loop.xtext.tree.Block;
import org.polyad.lang.loop.xtext.tree.Expression;
import org.polyad.lang.loop.xtext.tree.ForLoop;
import org.polyad.lang.loop.xtext.tree.Range;
import org.polyad.lang.loop.xtext.tree.WhileLoop;

/** Lowers for and while. */
final class Loops {
  private final Frame frame;
  private final Expressions expressions;
  private final Function<Block, List<Stmt>> bodies;

  Loops(Frame frame, Function<Block, List<Stmt>> bodies) {
    this.frame = frame;
    this.expressions = new Expressions(frame);
    this.bodies = bodies;
  }

  void conditional(WhileLoop loop) {
    Span span = frame.span(loop);
    Piece<Expr> test =
        frame.capture(
            () -> frame.attempt(() -> expressions.condition(loop.getCondition()), Exprs.TRUE));
    List<Stmt> body = bodies.apply(loop.getBody());
    Execution execution =
        loop.isFixpoint()
            ? fixedPoint(loop.getCheckpoints())
            : execution(loop.getCheckpoints(), false, body);
    Label done = new Label("done");
    frame.addAll(
        Exits.catching(
            done, List.of(frame.repeating(test, body, done, span).run(execution)), span));
  }

  void counted(ForLoop loop) {
    range(loop, 0);
  }

  private void range(ForLoop loop, int position) {
    Range range = loop.getRanges().get(position);
    String name = range.getName().getText();
    Span span = spanFrom(position == 0 ? loop : range, loop);
    Expr first = frame.attempt(() -> expressions.whole(range.getFirst()), Exprs.integer(0));
    Expr last = frame.attempt(() -> expressions.whole(range.getLast()), Exprs.integer(0));
    Expr stride = frame.attempt(() -> stride(range), Exprs.integer(1));
    Variable counter =
        frame.bind(
            range.getName(), Variable.scalar(name, Type.INT, frame.span(range.getName())), true);
    List<Stmt> body =
        position + 1 == loop.getRanges().size()
            ? bodies.apply(loop.getBody())
            : frame.deeper(range, () -> frame.block(() -> range(loop, position + 1)));

    Execution execution =
        loop.isFixpoint() && position == 0
            ? fixedPoint(range.getCheckpoints())
            : execution(range.getCheckpoints(), loop.isParallel() && position == 0, body);
    new CountedLoop(counter, first, last, stride, !range.isDown())
        .write(frame, body, lowered -> lowered.run(execution), Optional.empty(), span);
  }

  private Span spanFrom(EObject start, ForLoop loop) {
    Span whole = frame.span(loop);
    int offset = frame.span(start).offset();
    return new Span(whole.file(), offset, whole.offset() + whole.length() - offset);
  }

  private Expr stride(Range range) {
    Expression step = range.getStep();
    if (step == null) {
      return Exprs.integer(1);
    }
    Expr stride = expressions.whole(step);
    OptionalLong constant = Arithmetic.evident(stride);
    if (constant.isPresent()) {
      if (constant.getAsLong() <= 0) {
        throw frame.error(
            step,
            "a step must be at least 1",
            "to count down, write: for i = n - 1 downto 0 step 2");
      }
      return Exprs.integer(constant.getAsLong());
    }
    Span span = frame.span(step);
    Expr frozen = frame.stable(range.getName().getText() + "_stride", stride, span);
    frame.add(
        new Stmt.Require(
            Exprs.binary(BinaryOp.GREATER, frozen, Exprs.integer(0)),
            "the step " + frame.text(step) + " must be at least 1",
            span));
    return frozen;
  }

  private Execution fixedPoint(@Nullable Expression checkpoints) {
    if (checkpoints != null) {
      throw frame.error(
          checkpoints,
          "a fixed-point loop keeps only its solution, and needs no checkpoints",
          "remove either fixpoint or checkpoints");
    }
    return new Execution.FixedPoint();
  }

  private Execution execution(@Nullable Expression checkpoints, boolean parallel, List<Stmt> body) {
    if (checkpoints != null) {
      if (parallel) {
        throw frame.error(
            checkpoints,
            "a parallel loop has no order to take checkpoints in",
            "remove either parallel or checkpoints");
      }
      long snapshots = Arithmetic.evident(expressions.whole(checkpoints)).orElse(0);
      if (snapshots < 1 || snapshots > Integer.MAX_VALUE) {
        throw frame.error(
            checkpoints,
            "the number of checkpoints must be a constant of at least 1",
            "write, for example: checkpoints 20");
      }
      return new Execution.Checkpointed((int) snapshots);
    }
    if (!parallel) {
      return Execution.IN_ORDER;
    }
    // The assertion is about arrays. For a scalar the compiler can always tell a sum from a
    // recurrence.
    Set<Variable> arrays = Stmts.written(body);
    arrays.removeAll(Stmts.declared(body));
    arrays.removeIf(Variable::isScalar);
    return new Execution.Independent(Vouched.owning(arrays));
  }
}
