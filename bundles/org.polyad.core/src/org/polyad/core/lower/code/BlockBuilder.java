package org.polyad.core.lower.code;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Collects the statements that a front end writes. The value of an expression is a tree that reads
 * variables only where it is used, so it must be made {@link #stable} if statements that come
 * before that use may change them.
 */
public class BlockBuilder {
  private final KnownIntegers known = new KnownIntegers();
  private final int deepest;
  private final Function<Span, Rejection> tooDeep;
  private List<Stmt> open = new ArrayList<>();
  private int depth;

  /** Blocks, and whatever else is {@link #nested}, may have so many levels. */
  public BlockBuilder(int deepest, Function<Span, Rejection> tooDeep) {
    this.deepest = deepest;
    this.tooDeep = tooDeep;
  }

  /** The front end adds what it knows of the user's variables. */
  public final KnownIntegers facts() {
    return known;
  }

  public void add(Stmt stmt) {
    open.add(stmt);
  }

  /** Adds statements that were captured. */
  public final void addAll(List<Stmt> block) {
    open.addAll(block);
  }

  /** The block that is being written, which may be edited. */
  public final List<Stmt> current() {
    return open;
  }

  /** Keeps the statements that some work adds apart. */
  public final <T> Piece<T> capture(Supplier<T> work) {
    List<Stmt> outer = open;
    open = new ArrayList<>();
    try {
      T value = work.get();
      return new Piece<>(open, value);
    } finally {
      open = outer;
    }
  }

  public final List<Stmt> block(Runnable work) {
    return capture(
            () -> {
              work.run();
              return work;
            })
        .statements();
  }

  /** Does some work one level deeper. */
  public final <T> T nested(Supplier<Span> span, Supplier<T> work) {
    if (depth >= deepest) {
      throw tooDeep.apply(span.get());
    }
    depth++;
    try {
      return work.get();
    } finally {
      depth--;
    }
  }

  /** The block of a branch or a loop. */
  public final List<Stmt> inner(Span span, Runnable work) {
    return nested(() -> span, () -> block(work));
  }

  /** Converts the value to the target's type. */
  public final void assign(Load target, Expr value, Span span) {
    add(new Assign(target, Exprs.cast(target.type(), value), span));
  }

  /** Declares a scalar that the user did not. */
  public Load declare(String name, Type type, Span span) {
    Variable variable = Variable.scalar(name, type, Span.NONE);
    add(new Declare(variable, span));
    return Exprs.load(variable);
  }

  /** A new scalar with the present value, which the caller may go on to write. */
  public final Load copy(String name, Expr value, Span span) {
    Load copy = declare(name, value.type(), span);
    assign(copy, value, span);
    return copy;
  }

  /** A new scalar that keeps the present value. */
  public final Expr temporary(String name, Expr value, Span span) {
    Load copy = copy(name, value, span);
    known.define(copy.variable(), value);
    return copy;
  }

  /** The present value, in a form that may be used at any later time. */
  public Expr stable(String name, Expr value, Span span) {
    return known.isStable(value) ? value : temporary(name, value, span);
  }

  /** The present value, in a form that is still right after some statements. */
  public final Expr stableOver(List<Stmt> later, String name, Expr value, Span span) {
    return mayChange(later, List.of(value)) ? temporary(name, value, span) : value;
  }

  /** Whether some statements may change the value of any of some expressions. */
  public final boolean mayChange(List<Stmt> block, List<Expr> values) {
    if (block.isEmpty() || values.stream().allMatch(known::isStable)) {
      return false;
    }
    Predicate<Variable> changed = changedBy(block);
    return values.stream().anyMatch(value -> Exprs.reads(value, changed));
  }

  /** A front end whose variables may stand for each other widens this. */
  public Predicate<Variable> changedBy(List<Stmt> block) {
    return Stmts.written(block)::contains;
  }

  /** The outcome of a branch, if its other side need not be read at all. */
  protected OptionalLong outcome(Expr condition) {
    return known.constant(condition);
  }

  /** Adds a branch, or only the side that a constant condition chooses. */
  public final void branch(Expr condition, Runnable whenTrue, Runnable whenFalse, Span span) {
    OptionalLong outcome = outcome(condition);
    if (outcome.isPresent()) {
      (outcome.getAsLong() == 0 ? whenFalse : whenTrue).run();
    } else {
      add(new If(condition, inner(span, whenTrue), inner(span, whenFalse), span));
    }
  }

  public final void when(Expr condition, Runnable work, Span span) {
    branch(condition, work, () -> {}, span);
  }

  /** One of two values of one type. Only the statements of the chosen one run. */
  public final Expr choose(Expr condition, Piece<Expr> whenTrue, Piece<Expr> whenFalse, Span span) {
    if (whenTrue.statements().isEmpty() && whenFalse.statements().isEmpty()) {
      return Exprs.select(condition, whenTrue.value(), whenFalse.value());
    }
    Load chosen = declare("chosen", whenTrue.value().type(), span);
    add(new If(condition, into(chosen, whenTrue, span), into(chosen, whenFalse, span), span));
    return chosen;
  }

  /** AND or OR. The statements of the right operand run only where it decides. */
  public final Expr logic(BinaryOp op, Expr left, Piece<Expr> right, Span span) {
    if (right.statements().isEmpty()) {
      return Exprs.binary(op, left, right.value());
    }
    Load holds = copy("holds", left, span);
    add(
        new If(
            op == BinaryOp.AND ? holds : Exprs.unary(UnaryOp.NOT, holds),
            into(holds, right, span),
            List.of(),
            span));
    return holds;
  }

  private List<Stmt> into(Load target, Piece<Expr> piece, Span span) {
    return block(
        () -> {
          addAll(piece.statements());
          assign(target, piece.value(), span);
        });
  }

  public final void leaveUnless(Expr condition, Label done, Span span) {
    when(Simplifier.not(condition), () -> add(new Exit(done, span)), span);
  }

  /**
   * A loop that tests before each round. Where the test has statements it ends by an exit, which
   * the caller must {@link Exits#catching catch}.
   */
  public final While repeating(Piece<Expr> test, List<Stmt> round, Label done, Span span) {
    if (test.statements().isEmpty()) {
      return new While(test.value(), round, span);
    }
    return new While(
        Exprs.TRUE,
        block(
            () -> {
              addAll(test.statements());
              leaveUnless(test.value(), done, span);
              addAll(round);
            }),
        span);
  }
}
