package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The loop that applies the slope of one step to a derivative until that has died away.
 *
 * <p>Each element is held against the largest change that it has had itself, so no unit matters,
 * and no element hides behind a larger one. The changes obey a linear equation without a source,
 * and so fall through any floor that rounding might set.
 */
public final class Rounds {
  public static final Global.Tunable DIGITS =
      new Global.Tunable(
          Variable.scalar("POLYAD_ADJOINT_DIGITS", Type.INT, Span.NONE),
          13,
          "The derivative of a fixed-point loop iterates until it has gained this many digits.");
  public static final Global.Tunable MOST =
      new Global.Tunable(
          Variable.scalar("POLYAD_MAX_ADJOINT_ROUNDS", Type.INT, Span.NONE),
          1_000_000,
          "The derivative of a fixed-point loop fails after this many rounds.");

  private final Span span;
  private final Load unsettled = Terms.gauge("unsettled", Type.LONG);
  private final Load rounds = Terms.frozen("rounds", Type.INT);
  private final Load tolerance = Terms.frozen("tolerance", Type.DOUBLE);

  public Rounds(Span span) {
    this.span = span;
  }

  /** Whether a loop is one of these, whose course differs with the derivatives. */
  public static boolean are(Stmt stmt) {
    return stmt instanceof While loop
        && Exprs.reads(loop.condition(), read -> read.use() == Variable.Use.GAUGE);
  }

  /**
   * @param starts whether there is a first round
   * @param round must judge each element
   */
  public List<Stmt> code(Expr starts, List<Stmt> round) {
    Expr goesOn =
        Integers.all(
            List.of(
                Integers.not(ended()),
                Exprs.binary(BinaryOp.LESS, rounds, Exprs.load(MOST.variable()))));
    List<Stmt> code = new ArrayList<>(List.of(new Declare(rounds.variable(), span)));
    code.addAll(
        Stmts.define(
            tolerance.variable(),
            Exprs.call(
                MathFunction.POW,
                Type.DOUBLE,
                List.of(Exprs.constant(0.1, Type.DOUBLE), Exprs.load(DIGITS.variable()))),
            span));
    code.addAll(Stmts.define(unsettled.variable(), starts, span));
    List<Stmt> counting =
        List.of(
            new Assign(unsettled, Exprs.constant(0, Type.LONG), span),
            new Increment(rounds, Exprs.integer(1), span));
    code.add(new While(goesOn, Stmts.concat(counting, round), span));
    return code;
  }

  /**
   * Asks for another round unless an element has settled: its change has fallen far enough below
   * its peak, is lost in the rounding of its sum, or has left the range of normal numbers.
   */
  public List<Stmt> judge(Expr change, Expr sum, Load peak) {
    Type type = peak.type();
    Load size = Terms.gauge("change", type);
    Load bound = Terms.gauge("bound", type);
    Expr allowed =
        Terms.sum(
            Terms.product(Exprs.cast(type, tolerance), peak),
            Terms.times(2 * Terms.epsilon(type), Terms.abs(sum)),
            Terms.leastNormal(type));
    List<Stmt> code = new ArrayList<>(Stmts.define(size.variable(), Terms.abs(change), span));
    code.add(new Assign(peak, Terms.larger(peak, size), span));
    code.addAll(Stmts.define(bound.variable(), allowed, span));
    code.add(unsettledIf(Terms.exceeds(size, bound)));
    return code;
  }

  /** The test must read no reals but gauges. */
  public Stmt unsettledIf(Expr test) {
    return new Increment(unsettled, Exprs.cast(Type.LONG, test), span);
  }

  /** The share of its peak below which a change counts as gone. */
  Load tolerance() {
    return tolerance;
  }

  /** Whether all elements have settled. */
  public Expr ended() {
    return Exprs.binary(BinaryOp.EQUAL, unsettled, Integers.ZERO);
  }

  /**
   * After the rounds, how many times as far as one step goes the solution may be. A step that
   * contracts by 1 - 1/n takes about 2.3 n rounds for each digit.
   */
  public Expr slowness() {
    return Terms.sum(
        Exprs.constant(1, Type.DOUBLE),
        Exprs.binary(
            BinaryOp.DIVIDE,
            rounds,
            Terms.times(2.3, Exprs.cast(Type.DOUBLE, Exprs.load(DIGITS.variable())))));
  }

  /** The failure for rounds that do not end. */
  public String neverEnd(String derivative) {
    return "the " + derivative + " of " + Terms.loopAt(span) + " does not converge";
  }
}
