package org.polyad.core.derive.solver;

import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** The terms in which convergence is judged. They are built just as they are written. */
public final class Terms {
  /** The share of its own size by which a value may miss the solution. */
  public static final double MISS = 1e-3;

  /** The same for its first guess, which is the only scale of a value that goes to zero. */
  static final double MISS_OF_GUESS = 1e-6;

  private Terms() {}

  public static Load gauge(String name, Type type) {
    return Exprs.load(Variable.scalar(name, type, Span.NONE).as(Variable.Use.GAUGE));
  }

  public static Load frozen(String name, Type type) {
    return Exprs.load(Variable.scalar(name, type, Span.NONE).as(Variable.Use.FROZEN));
  }

  /** How far a value may be from the solution, and still count as converged. */
  public static Expr allowedMiss(Expr value, Expr guess) {
    return sum(times(MISS, abs(value)), times(MISS_OF_GUESS, abs(guess)));
  }

  /**
   * The same, with only the rounding of the first guess. Newton's method on its way down from a
   * huge guess looks just like a value that goes to zero, but its slopes are not yet the root's.
   */
  public static Expr strictMiss(Expr value, Expr guess) {
    return sum(times(MISS, abs(value)), times(epsilon(guess.type()), abs(guess)));
  }

  public static double epsilon(Type type) {
    return type == Type.FLOAT ? Math.ulp(1f) : Math.ulp(1.0);
  }

  static Expr leastNormal(Type type) {
    return Exprs.constant(type == Type.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL, type);
  }

  public static Expr abs(Expr value) {
    return Exprs.call(MathFunction.FABS, value.type(), List.of(value));
  }

  public static Expr isFinite(Expr value) {
    return Exprs.call(MathFunction.ISFINITE, value.type(), List.of(value));
  }

  public static Expr minus(Expr left, Expr right) {
    return Exprs.binary(BinaryOp.SUBTRACT, left, right);
  }

  public static Expr sum(Expr... terms) {
    return Stream.of(terms)
        .reduce((sum, next) -> Exprs.binary(BinaryOp.ADD, sum, next))
        .orElseThrow();
  }

  public static Expr product(Expr left, Expr right) {
    return Exprs.binary(BinaryOp.MULTIPLY, left, right);
  }

  public static Expr times(double factor, Expr value) {
    return product(Exprs.constant(factor, value.type()), value);
  }

  public static Expr exceeds(Expr value, Expr bound) {
    return Exprs.binary(BinaryOp.GREATER, value, bound);
  }

  public static Expr isWithin(Expr value, Expr bound) {
    return Exprs.binary(BinaryOp.LESS_EQUAL, value, bound);
  }

  /** A choice, which unlike fmax is no call, and gives a NaN in the second place. */
  public static Expr larger(Expr first, Expr second) {
    return Exprs.select(exceeds(first, second), first, second);
  }

  static String loopAt(Span loop) {
    return "the fixed-point loop at line " + loop.line();
  }

  /** The failure for a loop that has stopped far from its solution. */
  public static String unconverged(Span loop) {
    return loopAt(loop) + " has not converged";
  }
}
