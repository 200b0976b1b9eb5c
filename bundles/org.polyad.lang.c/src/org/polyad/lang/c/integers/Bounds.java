package org.polyad.lang.c.integers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Turns the test of a loop into its bounds. Where nothing else can end the loop, it must end by
 * that test, which rules out the cases in which unsigned values wrap and it would run for ever.
 *
 * @param start the first value of the variable, in its type
 * @param unit whether the variable moves by one
 * @param leaves whether something else can end the loop
 */
public record Bounds(
    KnownIntegers facts,
    Signs signs,
    Variable variable,
    Expr start,
    boolean up,
    boolean unit,
    boolean leaves) {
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

  public Optional<Ends> of(Expr condition) {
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
    boolean unequal = op == BinaryOp.NOT_EQUAL;
    boolean narrow = variable.type().bytes() < Integer.BYTES;
    boolean wraps = Signs.wraps(limit.type()) || Signs.wraps(variable.type());
    boolean towards =
        unequal ? !leaves && !narrow : up == (op == BinaryOp.LESS || op == BinaryOp.LESS_EQUAL);
    if (!towards
        || narrow && (leaves || !unit)
        || wraps && leaves && !up && !(isTight(op) && Signs.wraps(limit.type()))) {
      return Optional.empty();
    }
    if (!wraps) {
      return ends(op, moving, signs.exact(start), signs.exact(limit), List.of(), false);
    }
    // Counting down, an unsigned variable may pass zero to reach SIZE_MAX.
    if (unequal
        && !up
        && limit.type() == variable.type()
        && facts
            .constant(limit)
            .equals(OptionalLong.of(limit.type() == Type.UINT ? 0xFFFF_FFFFL : -1))) {
      return ends(
          op, moving, high(start, false), Optional.of(Exprs.integer(-1)), List.of(), startsHuge());
    }
    return unsigned(op, moving, limit);
  }

  /**
   * A lower end that has wrapped is above the upper one, unless that has wrapped too, or counting
   * or adding wraps it back.
   */
  private Optional<Ends> unsigned(BinaryOp op, Expr moving, Expr limit) {
    Expr low = up ? start : limit;
    Expr high = up ? limit : start;
    boolean shifted = Signs.wraps(moving.type()) && KnownIntegers.size(moving) > 2;
    boolean ordered = op != BinaryOp.NOT_EQUAL && !shifted && (isTight(op) || !leaves);
    if (up && !unit && limit.type() == Type.UINT) {
      signs.relyOn(limit);
    }
    // In 64 bits, values of 32 need no care, as long as they are not taken apart.
    if (ordered
        && low.type() == Type.UINT
        && high.type() == Type.UINT
        && variable.type() == Type.UINT
        && isOpaque(low)
        && (isOpaque(high) || !isPlain(low))) {
      return ends(
          op,
          moving,
          Optional.of(Exprs.cast(Type.LONG, start)),
          Optional.of(Exprs.cast(Type.LONG, limit)),
          List.of(),
          !isPlain(low) || startsHuge());
    }
    if (isPlain(low)) {
      signs.relyOn(low);
    } else if (!ordered) {
      return Optional.empty();
    } else if (isPlain(high)) {
      signs.relyOn(high);
    } else {
      return guarded(op, moving, limit);
    }
    List<Expr> guards = new ArrayList<>();
    Optional<Expr> first = up ? Optional.of(low(start, guards)) : high(start, false);
    Optional<Expr> end =
        !Signs.wraps(limit.type())
            ? signs.exact(limit)
            : up ? high(limit, true) : Optional.of(low(limit, guards));
    return ends(op, moving, first, end, guards, startsHuge());
  }

  private Optional<Ends> ends(
      BinaryOp op,
      Expr moving,
      Optional<Expr> first,
      Optional<Expr> end,
      List<Expr> guards,
      boolean wrapped) {
    Optional<Expr> guard =
        guards.stream().reduce((one, other) -> Exprs.binary(BinaryOp.AND, one, other));
    return end.flatMap(value -> solve(op, moving, value))
        .flatMap(last -> first.map(value -> new Ends(value, last, guard, wrapped)));
  }

  /** Whether a variable of 32 bits may count down from a negative number in disguise. */
  private boolean startsHuge() {
    return !up
        && variable.type() == Type.UINT
        && (leaves ? signs.exact(start).isEmpty() : isOpaque(start) && !isPlain(start));
  }

  /** Whether the variable cannot step over its limit, and so over the end of its type. */
  private boolean isTight(BinaryOp op) {
    return unit && isStrict(op);
  }

  /** Whether a value is used as it is, rather than taken apart into signed arithmetic. */
  private boolean isOpaque(Expr value) {
    return !signs.isTrusted(value) || facts.expand(value) instanceof Load;
  }

  /**
   * Either end may have wrapped, as with the starts of compressed rows. If C's own first test holds
   * and the loop ends, both have or neither has.
   */
  private Optional<Ends> guarded(BinaryOp op, Expr moving, Expr limit) {
    boolean ofInts = limit.type() == Type.UINT && variable.type() == Type.INT;
    boolean ofLongs =
        limit.type() != Type.UINT && Signs.wraps(limit.type()) && variable.type() != Type.UINT;
    Optional<Expr> first =
        Signs.wraps(start.type()) ? Optional.of(signs.index(start)) : signs.exact(start);
    if (!(ofInts || ofLongs) || first.isEmpty() || leaves && !up) {
      return Optional.empty();
    }
    Expr signed = ofInts ? Exprs.cast(Type.INT, limit) : signs.index(limit);
    Expr negative = Exprs.binary(BinaryOp.LESS, first.get(), Sums.ZERO);
    Expr guard = Exprs.binary(op, Exprs.cast(limit.type(), start), limit);
    Optional<Expr> end =
        leaves
            ? high(limit, true).map(far -> Exprs.select(negative, signed, far))
            : Optional.of(signed);
    return ends(op, moving, first, end, List.of(guard), true);
  }

  private static boolean isStrict(BinaryOp op) {
    return op != BinaryOp.LESS_EQUAL && op != BinaryOp.GREATER_EQUAL;
  }

  /** Whether a value is neither negative nor one that has wrapped around. */
  private boolean isPlain(Expr value) {
    if (value instanceof Cast(Type type, Expr narrow)
        && narrow.type().isUnsigned()
        && narrow.type().bytes() < type.bytes()) {
      return true;
    }
    return Signs.wraps(value.type())
        ? signs.exact(value).isPresent() || !signs.mayHaveWrapped(value)
        : signs.exact(value).filter(facts::isNatural).isPresent();
  }

  /** The lower end, with a guard if it may have wrapped. */
  private Expr low(Expr value, List<Expr> guards) {
    Optional<Expr> exact = signs.exact(value);
    if (exact.isEmpty() && !signs.isTrusted(value)) {
      return Exprs.cast(Type.LONG, value);
    }
    Expr signed = exact.orElseGet(() -> signs.index(value));
    if (!facts.isNatural(signed)
        && (!Signs.wraps(value.type()) || exact.isEmpty() && signs.mayHaveWrapped(value))) {
      guards.add(Exprs.binary(BinaryOp.GREATER_EQUAL, signed, Sums.ZERO));
    }
    return signed;
  }

  /** The upper end, which may stand for no limit at all if something else ends the loop. */
  private Optional<Expr> high(Expr value, boolean limit) {
    if (!leaves) {
      return Optional.of(signs.index(value));
    }
    if (!Signs.wraps(value.type())) {
      return signs.exact(value).filter(facts::isNatural);
    }
    return signs
        .exact(value)
        .or(
            () -> {
              if (value.type() == Type.UINT) {
                return Optional.of(Exprs.cast(Type.LONG, value));
              }
              if (limit) {
                return Optional.of(
                    Exprs.cast(
                        Type.LONG,
                        Exprs.binary(
                            BinaryOp.MIN, value, new IntConst(Long.MAX_VALUE / 2, value.type()))));
              }
              if (signs.mayHaveWrapped(value)) {
                return Optional.empty();
              }
              signs.relyOn(value);
              return Optional.of(signs.index(value));
            });
  }

  /**
   * The last value of the variable for which {@code factor * variable + others} has not passed an
   * end.
   */
  private Optional<Expr> solve(BinaryOp op, Expr moving, Expr end) {
    Variable probe = Variable.scalar(variable.name(), Type.LONG, Span.NONE);
    signs.addCounter(probe, variable.type());
    Expr last = isStrict(op) ? Sums.shifted(end, up ? -1 : 1) : end;
    long factor = 0;
    for (Sums.Term term :
        Sums.terms(signs.index(Exprs.substitute(moving, Map.of(variable, Exprs.load(probe)))))) {
      Linear linear = Linear.of(term.value());
      boolean own = Exprs.reads(term.value(), probe::equals);
      if (Signs.wraps(moving.type())
          && (term.negative()
              || !own
                  && !isPlain(
                      term.value() instanceof Cast widened ? widened.operand() : term.value()))) {
        return Optional.empty();
      }
      if (!own) {
        if (Signs.wraps(moving.type()) && term.value() instanceof Cast widened) {
          signs.relyOn(widened.operand());
        }
        last =
            term.value() instanceof IntConst constant
                ? Sums.shifted(last, term.negative() ? constant.value() : -constant.value())
                : Exprs.binary(
                    term.negative() ? BinaryOp.ADD : BinaryOp.SUBTRACT, last, term.value());
      } else if (!term.negative()
          && linear.atoms().keySet().equals(Set.of(Exprs.load(probe)))
          && linear.constant().signum() == 0) {
        factor += linear.atoms().get(Exprs.load(probe)).longValue();
      } else {
        return Optional.empty();
      }
    }
    return factor < 1
        ? Optional.empty()
        : Optional.of(
            Sums.floorDivide(up ? last : Sums.shifted(last, factor - 1), Exprs.integer(factor)));
  }
}
