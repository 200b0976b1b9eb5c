package org.polyad.core.lower.loops;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/**
 * Turns the test of a loop into its bounds. Where nothing else can end the loop, it must end by
 * that test, which rules out the cases in which unsigned values wrap and it would run for ever.
 *
 * @param start the first value of the variable, in its type
 * @param unit whether the variable moves by one
 * @param leaves whether something else can end the loop
 */
public record LoopTest(
    Counting counting, Variable variable, Expr start, boolean up, boolean unit, boolean leaves) {
  private static final Map<BinaryOp, BinaryOp> MIRRORED =
      Map.of(
          BinaryOp.LESS,
          BinaryOp.GREATER,
          BinaryOp.GREATER,
          BinaryOp.LESS,
          BinaryOp.LESS_EQUAL,
          BinaryOp.GREATER_EQUAL,
          BinaryOp.GREATER_EQUAL,
          BinaryOp.LESS_EQUAL,
          BinaryOp.NOT_EQUAL,
          BinaryOp.NOT_EQUAL);

  /** The start and the limit as signed numbers. The other parts are those of {@link Ends}. */
  record Reading(Expr first, Expr limit, Optional<Expr> guard, boolean wrapped) {
    static Optional<Reading> of(
        Optional<Expr> first, Optional<Expr> limit, List<Expr> guards, boolean wrapped) {
      Optional<Expr> guard =
          guards.stream().reduce((one, other) -> Exprs.binary(BinaryOp.AND, one, other));
      return first.flatMap(from -> limit.map(to -> new Reading(from, to, guard, wrapped)));
    }
  }

  /** The last value before an end, in a form that still shows the end as it wraps around. */
  public static Expr stepBack(Expr end, long step) {
    return new Binary(BinaryOp.SUBTRACT, end, new IntConst(Long.signum(step), end.type()));
  }

  KnownIntegers facts() {
    return counting.facts();
  }

  Signs signs() {
    return counting.signs();
  }

  Optional<Ends> of(Expr condition) {
    if (!(condition instanceof Binary test)
        || !MIRRORED.containsKey(test.op())
        || test.left().type().isReal()) {
      return Optional.empty();
    }
    boolean left = Exprs.reads(test.left(), variable::equals);
    if (left == Exprs.reads(test.right(), variable::equals)) {
      return Optional.empty();
    }
    return left
        ? of(test.op(), test.left(), test.right())
        : of(MIRRORED.get(test.op()), test.right(), test.left());
  }

  private Optional<Ends> of(BinaryOp op, Expr moving, Expr limit) {
    if (!nears(op)) {
      return Optional.empty();
    }
    if (counting.wraps()) {
      // No term can be moved across a test whose sums may wrap around, and any value can be
      // reached.
      boolean plain =
          op != BinaryOp.NOT_EQUAL
              && variable.type().isExactInteger()
              && moving.equals(Exprs.load(variable));
      return plain
          ? Optional.of(
              new Ends(
                  start,
                  isStrict(op) ? stepBack(limit, up ? 1 : -1) : limit,
                  Optional.empty(),
                  false))
          : Optional.empty();
    }
    Optional<Reading> reading =
        Signs.wraps(limit.type()) || Signs.wraps(variable.type())
            ? new UnsignedBounds(this, op, moving, limit).read()
            : Reading.of(signs().exact(start), signs().exact(limit), List.of(), false);
    return reading.flatMap(
        signed -> solve(op, moving, signed.limit()).map(last -> ends(signed, last, moving)));
  }

  /** A test such as {@code i + 2 > 0} lets an unsigned variable count down past zero. */
  private Ends ends(Reading signed, Expr last, Expr moving) {
    boolean passesZero =
        !up
            && Signs.wraps(variable.type())
            && Exprs.contains(moving, Binary.class::isInstance)
            && !facts().isNatural(last);
    return new Ends(signed.first(), last, signed.guard(), signed.wrapped() || passesZero);
  }

  /** A variable narrower than int wraps around without harm, so only the test may stop it. */
  private boolean nears(BinaryOp op) {
    boolean narrow = variable.type().bytes() < Integer.BYTES;
    if (op == BinaryOp.NOT_EQUAL) {
      return !leaves && !narrow;
    }
    return up == (op == BinaryOp.LESS || op == BinaryOp.LESS_EQUAL) && (!narrow || unit && !leaves);
  }

  static boolean isStrict(BinaryOp op) {
    return op != BinaryOp.LESS_EQUAL && op != BinaryOp.GREATER_EQUAL;
  }

  /**
   * The last value of the variable for which {@code factor * variable + others} has not passed an
   * end.
   */
  private Optional<Expr> solve(BinaryOp op, Expr moving, Expr end) {
    Variable probe = Variable.scalar(variable.name(), Type.LONG, Span.NONE);
    signs().addCounter(probe, variable.type());
    List<Sums.Term> terms =
        Sums.terms(signs().index(Exprs.substitute(moving, Map.of(variable, Exprs.load(probe)))));
    // A limit of INT_MAX cannot be moved in 32 bits. It is likeliest in a loop that is left early.
    boolean wide = variable.type().bytes() == Long.BYTES || leaves && terms.size() > 1;
    Expr last = wide ? Exprs.cast(Type.LONG, end) : end;
    last = isStrict(op) ? Sums.shifted(last, up ? -1 : 1) : last;
    long factor = 0;
    for (Sums.Term term : terms) {
      if (Exprs.reads(term.value(), probe::equals)) {
        OptionalLong multiple = multiple(term, probe);
        if (multiple.isEmpty()) {
          return Optional.empty();
        }
        factor += multiple.getAsLong();
      } else if (!Signs.wraps(moving.type()) || onlyAdds(term)) {
        last = without(last, term);
      } else {
        return Optional.empty();
      }
    }
    return factor < 1
        ? Optional.empty()
        : Optional.of(
            Sums.floorDivide(up ? last : Sums.shifted(last, factor - 1), Exprs.integer(factor)));
  }

  private static OptionalLong multiple(Sums.Term term, Variable of) {
    Linear linear = Sums.linear(term.value());
    long factor = linear.terms().getOrDefault(Exprs.load(of), 0L);
    return !term.negative() && factor != 0 && linear.without(Exprs.load(of)).equals(Linear.of(0))
        ? OptionalLong.of(factor)
        : OptionalLong.empty();
  }

  /** Whether a term cannot take an unsigned sum below zero. */
  private boolean onlyAdds(Sums.Term term) {
    return !term.negative()
        && signs().relyOnIfPlain(term.value() instanceof Cast wide ? wide.operand() : term.value());
  }

  private static Expr without(Expr sum, Sums.Term term) {
    return term.value() instanceof IntConst constant
        ? Sums.shifted(sum, term.negative() ? constant.value() : -constant.value())
        : Exprs.binary(term.negative() ? BinaryOp.ADD : BinaryOp.SUBTRACT, sum, term.value());
  }
}
