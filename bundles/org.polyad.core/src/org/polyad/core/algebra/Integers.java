package org.polyad.core.algebra;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Arithmetic on whole numbers and truth values, with simplified results. */
public final class Integers {
  public static final Expr ZERO = Exprs.integer(0);
  public static final Expr ONE = Exprs.integer(1);

  private Integers() {}

  public static Expr plus(Expr left, Expr right) {
    return Linear.of(left).plus(Linear.of(right)).toExpr();
  }

  public static Expr plus(Expr left, long right) {
    return plus(left, Exprs.integer(right));
  }

  public static Expr minus(Expr left, Expr right) {
    return Linear.of(left).minus(Linear.of(right)).toExpr();
  }

  public static Expr times(Expr left, long factor) {
    return Linear.of(left).times(factor).toExpr();
  }

  public static Expr min(Expr left, Expr right) {
    return apply(BinaryOp.MIN, left, right);
  }

  public static Expr max(Expr left, Expr right) {
    return apply(BinaryOp.MAX, left, right);
  }

  public static Expr floorDivide(Expr left, long divisor) {
    return apply(BinaryOp.FLOOR_DIVIDE, left, Exprs.integer(divisor));
  }

  public static Expr apply(BinaryOp op, Expr left, Expr right) {
    return Simplifier.simplify(Exprs.binary(op, left, right));
  }

  public static Expr not(Expr condition) {
    return Simplifier.simplify(new Unary(UnaryOp.NOT, condition));
  }

  public static Expr all(List<Expr> conditions) {
    return conditions.stream()
        .reduce(Exprs.TRUE, (left, right) -> apply(BinaryOp.AND, left, right));
  }

  /** How often a loop runs; zero or less if it does not. */
  public static Expr trips(For loop) {
    return plus(floorDivide(minus(loop.high(), loop.low()), Math.abs(loop.step())), 1);
  }

  /** Conditions that all hold for just the values that a loop gives its counter. */
  public static List<Expr> range(For loop) {
    Expr counter = Exprs.load(loop.counter());
    List<Expr> conditions = new ArrayList<>();
    operands(loop.low(), BinaryOp.MAX)
        .forEach(low -> conditions.add(Exprs.binary(BinaryOp.GREATER_EQUAL, counter, low)));
    operands(loop.high(), BinaryOp.MIN)
        .forEach(high -> conditions.add(Exprs.binary(BinaryOp.LESS_EQUAL, counter, high)));
    if (Math.abs(loop.step()) != 1) {
      Expr phase =
          Exprs.binary(
              BinaryOp.FLOOR_MODULO,
              Exprs.binary(BinaryOp.SUBTRACT, counter, loop.first()),
              Exprs.integer(Math.abs(loop.step())));
      conditions.add(Exprs.binary(BinaryOp.EQUAL, phase, ZERO));
    }
    return conditions;
  }

  /** The operands of a chain of one operation; an expression of any other kind alone. */
  public static List<Expr> operands(Expr chain, BinaryOp op) {
    return chain instanceof Binary binary && binary.op() == op
        ? Stream.of(binary.left(), binary.right())
            .flatMap(part -> operands(part, op).stream())
            .toList()
        : List.of(chain);
  }

  /** How many iterations come before the one with a value of the counter. */
  public static Expr iteration(Expr counter, Expr first, long step) {
    return apply(
        BinaryOp.DIVIDE,
        times(minus(counter, first), Long.signum(step)),
        Exprs.integer(Math.abs(step)));
  }

  /** The same iterations in the opposite order. */
  public static For reversed(For loop) {
    Type type = loop.counter().type();
    Expr end =
        Linear.of(loop.first()).plus(Linear.of(plus(trips(loop), -1)).times(loop.step())).toExpr();
    return new For(
        loop.counter(),
        Exprs.cast(type, end),
        loop.first(),
        -loop.step(),
        loop.body(),
        loop.execution(),
        loop.span());
  }

  /** The iterations of a loop of unit step from one value up to another, in its own direction. */
  public static For within(For loop, Expr low, Expr high) {
    For upwards = loop(loop.counter(), low, high, loop.body(), loop.span());
    return loop.step() > 0 ? upwards : reversed(upwards);
  }

  /** A loop of unit step, with bounds of any integer type. */
  public static For loop(Variable counter, Expr first, Expr last, List<Stmt> body, Span span) {
    return new For(
        counter,
        Exprs.cast(counter.type(), first),
        Exprs.cast(counter.type(), last),
        1,
        body,
        span);
  }

  /** Whether evaluating an expression cannot trap, wherever its scalars are in scope. */
  public static boolean isHarmless(Expr expr) {
    return !Exprs.contains(
        expr,
        part ->
            part instanceof Load load && !load.variable().isScalar()
                || part instanceof Cast cast
                    && cast.operand().type().isReal()
                    && !cast.type().isReal()
                || part instanceof Binary binary
                    && divides(binary)
                    && !(binary.right() instanceof IntConst divisor && divisor.value() != 0));
  }

  /** Whether the operation is an integer quotient or remainder. */
  public static boolean divides(Binary binary) {
    return !binary.type().isReal()
        && switch (binary.op()) {
          case DIVIDE, REMAINDER, FLOOR_DIVIDE, FLOOR_MODULO -> true;
          default -> false;
        };
  }
}
