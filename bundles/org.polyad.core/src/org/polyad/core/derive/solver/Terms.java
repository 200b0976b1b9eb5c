package org.polyad.core.derive.solver;

import java.util.List;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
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

  /** The share of its first guess to which a value must fall, if its solution is zero. */
  static final double MISS_OF_GUESS = 1e-6;

  private Terms() {}

  public static Load gauge(String name, Type type) {
    return Exprs.load(Variable.scalar(name, type, Span.NONE).as(Variable.Use.GAUGE));
  }

  public static Load frozen(String name, Type type) {
    return Exprs.load(Variable.scalar(name, type, Span.NONE).as(Variable.Use.FROZEN));
  }

  /**
   * How far one step may move a value that the loop's own test has accepted. That test sets the
   * scale, so this only catches a tolerance that is no tolerance at all.
   */
  static Expr vouchedMiss(Expr value, Expr guess) {
    return sum(
        times(MISS, abs(value)),
        Exprs.constant(MISS, value.type()),
        times(MISS_OF_GUESS, abs(guess)));
  }

  /** A number near one that differs from element to element, so it holds every mode. */
  public static Expr irregular(Load element) {
    Expr modulus = Exprs.constant(1009, Type.LONG);
    Expr hash = Exprs.constant(Math.floorMod(element.variable().name().hashCode(), 997), Type.LONG);
    for (Expr index : element.subscripts()) {
      Expr mixed =
          Exprs.binary(
              BinaryOp.REMAINDER, Integers.plus(hash, Exprs.cast(Type.LONG, index)), modulus);
      hash = Exprs.binary(BinaryOp.REMAINDER, times(389, product(mixed, mixed)), modulus);
    }
    return sum(Exprs.constant(0.5, element.type()), times(1e-3, Exprs.cast(element.type(), hash)));
  }

  public static double epsilon(Type type) {
    return type == Type.FLOAT ? Math.ulp(1f) : Math.ulp(1.0);
  }

  /** A share of a value that rounding may account for. */
  static double roundings(Type type) {
    return (type == Type.FLOAT ? 16 : 1000) * epsilon(type);
  }

  public static Expr leastNormal(Type type) {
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

  public static String loopAt(Span loop) {
    return "the fixed-point loop at line " + loop.line();
  }

  /** The failure for a loop that has stopped far from its solution. */
  public static String unconverged(Span loop) {
    return loopAt(loop) + " has not converged";
  }
}
