package org.polyad.core.lower.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.lower.loops.LoopTest.Reading;

/**
 * Reads the start and the limit of a loop as signed numbers, where its variable or its test is
 * unsigned. A value that has wrapped around is a negative number in disguise, and a <em>plain</em>
 * one has not. No loop is taken to run all the way from a plain value to a disguised one.
 *
 * <pre>
 * for (size_t i = n - 1; i != SIZE_MAX; i--)        down to -1
 * for (unsigned k = row[i]; k &lt; row[i + 1]; k++)    widened to 64 bits, where nothing wraps
 * for (size_t i = j - 1; i &lt; n; i++)                one end is plain: not at all if j - 1 &lt; 0
 * for (size_t k = row[i]; k &lt; row[i + 1]; k++)      neither is: C's own first test decides
 * </pre>
 */
final class UnsignedBounds {
  private final LoopTest loop;
  private final Signs signs;
  private final BinaryOp op;
  private final Expr moving;
  private final Expr start;
  private final Expr limit;
  private final Expr low;
  private final Expr high;
  private final Type type;

  /** For the test {@code moving op limit}, of which only the left side reads the variable. */
  UnsignedBounds(LoopTest loop, BinaryOp op, Expr moving, Expr limit) {
    this.loop = loop;
    this.signs = loop.signs();
    this.op = op;
    this.moving = moving;
    this.start = loop.start();
    this.limit = limit;
    this.low = loop.up() ? start : limit;
    this.high = loop.up() ? limit : start;
    this.type = loop.variable().type();
  }

  /** Nothing if wrapping around may be what the loop goes on by, or ends by. */
  Optional<Reading> read() {
    if (mayPassZero() || mayEndByOverflow() || isShifted() && !relyOnFirstSum()) {
      return Optional.empty();
    }
    if (endsAtMinusOne()) {
      return Optional.of(downToMinusOne());
    }
    if (loop.up() && !loop.unit() && limit.type() == Type.UINT) {
      signs.relyOn(limit);
    }
    if (needsWidening()) {
      return widened();
    }
    if (signs.relyOnIfPlain(low)) {
      return withPlainEnd();
    }
    if (!isOrdered()) {
      return Optional.empty();
    }
    if (isTestedWider() && loop.up()) {
      // With another way out, the variable may wrap around below its limit.
      return loop.leaves()
          ? Optional.empty()
          : Reading.of(Optional.of(Exprs.cast(Type.LONG, start)), signedLimit(), List.of(), true);
    }
    return signs.relyOnIfPlain(high) ? withPlainEnd() : withoutPlainEnd();
  }

  /** Whether the variable may count down past zero, and the loop still come to an end. */
  private boolean mayPassZero() {
    if (loop.up()) {
      return false;
    }
    return op == BinaryOp.NOT_EQUAL
        ? isTestedWider() && signs.exact(limit).filter(loop.facts()::isNatural).isEmpty()
        : loop.leaves() && !(isTight() && Signs.wraps(limit.type()));
  }

  /** After its largest value a short is negative, which an unsigned test takes for huge. */
  private boolean mayEndByOverflow() {
    return type.bytes() < Integer.BYTES && !type.isUnsigned();
  }

  /** Whether the test computes with the variable, as in {@code i + 1 > 0}, and that may wrap. */
  private boolean isShifted() {
    return Exprs.contains(
        moving,
        part -> part instanceof Binary && (Signs.wraps(part.type()) || Signs.wraps(moving.type())));
  }

  /** Whether the first test computes the same in signed numbers, which is then made sure of. */
  private boolean relyOnFirstSum() {
    boolean small =
        signs.isPlain(start)
            || !loop.up() && !loop.leaves() && !isOpaque(start) && !isTestedWider();
    if (small) {
      signs.relyOn(start);
      signs.relyOn(Exprs.substitute(moving, Map.of(loop.variable(), start)));
    }
    return small;
  }

  /** Whether the variable has 32 unsigned bits, and so wraps sooner than the test does. */
  private boolean isTestedWider() {
    return type == Type.UINT && limit.type().bytes() > Integer.BYTES;
  }

  /** Whether the variable cannot step over its limit, and so over the end of its type. */
  private boolean isTight() {
    return loop.unit() && LoopTest.isStrict(op);
  }

  /** Whether the loop runs just from its lower end to its upper one, in the order of its test. */
  private boolean isOrdered() {
    return op != BinaryOp.NOT_EQUAL && !isShifted() && (isTight() || !loop.leaves());
  }

  private boolean endsAtMinusOne() {
    return op == BinaryOp.NOT_EQUAL
        && !loop.up()
        && limit.type() == type
        && loop.facts()
            .constant(limit)
            .equals(OptionalLong.of(type == Type.UINT ? 0xFFFF_FFFFL : -1));
  }

  /** A start of UINT_MAX is that end itself, and every other one lies above it. */
  private Reading downToMinusOne() {
    boolean widen = type == Type.UINT && isOpaque(start) && signs.exact(start).isEmpty();
    Expr first =
        widen
            ? Sums.shifted(
                Exprs.cast(Type.LONG, Exprs.binary(BinaryOp.ADD, start, Integers.ONE)), -1)
            : signs.index(start);
    return new Reading(first, Exprs.integer(-1), Optional.empty(), widen);
  }

  /** Widening hides sums from the model, so it is for ends that are no sums or may have wrapped. */
  private boolean needsWidening() {
    return isOrdered()
        && type == Type.UINT
        && limit.type() == Type.UINT
        && isOpaque(low)
        && (isOpaque(high) || !signs.isPlain(low));
  }

  /** Whether a value is used as it is, rather than taken apart into signed arithmetic. */
  private boolean isOpaque(Expr value) {
    return !signs.isTrusted(value)
        || loop.facts().expand(value) instanceof Load
        || loop.facts().constant(value).isPresent() && !signs.isPlain(value);
  }

  private Optional<Reading> widened() {
    return Optional.of(
        new Reading(
            Exprs.cast(Type.LONG, start),
            Exprs.cast(Type.LONG, limit),
            Optional.empty(),
            !signs.isPlain(low) || startsHuge()));
  }

  /** A lower end that has wrapped is above a plain upper one, so the loop does not run. */
  private Optional<Reading> withPlainEnd() {
    List<Expr> guards = new ArrayList<>();
    Optional<Expr> first = loop.up() ? Optional.of(signedLow(guards)) : signedStart();
    Optional<Expr> end =
        !loop.up() && Signs.wraps(limit.type()) ? Optional.of(signedLow(guards)) : signedLimit();
    return Reading.of(first, end, guards, startsHuge());
  }

  /** If C's own first test holds and the loop ends, both ends have wrapped or neither has. */
  private Optional<Reading> withoutPlainEnd() {
    boolean ofInts = limit.type() == Type.UINT && type == Type.INT;
    boolean ofLongs = limit.type() != Type.UINT && Signs.wraps(limit.type()) && type != Type.UINT;
    Optional<Expr> first =
        Signs.wraps(start.type()) ? Optional.of(signs.index(start)) : signs.exact(start);
    if (!(ofInts || ofLongs) || first.isEmpty() || loop.leaves() && !loop.up()) {
      return Optional.empty();
    }
    Expr end = ofInts ? Exprs.cast(Type.INT, limit) : signs.index(limit);
    if (loop.leaves()) {
      end = Exprs.select(Exprs.binary(BinaryOp.LESS, first.get(), Integers.ZERO), end, farLimit());
    }
    Expr guard = Exprs.binary(op, Exprs.cast(limit.type(), start), limit);
    return Optional.of(new Reading(first.get(), end, Optional.of(guard), true));
  }

  /** Whether a variable of 32 bits may count down from a negative number in disguise. */
  private boolean startsHuge() {
    if (loop.up() || type != Type.UINT || isShifted()) {
      return false;
    }
    return loop.leaves()
        ? signs.exact(start).isEmpty()
        : (isOpaque(start) || isTestedWider()) && !signs.isPlain(start);
  }

  /** The lower end, with a guard if it may have wrapped. */
  private Expr signedLow(List<Expr> guards) {
    Optional<Expr> exact = signs.exact(low);
    if (exact.isEmpty() && !signs.isTrusted(low)) {
      return Exprs.cast(Type.LONG, low);
    }
    Expr signed = exact.orElseGet(() -> signs.index(low));
    if (!loop.facts().isNatural(signed)
        && (!Signs.wraps(low.type()) || exact.isEmpty() && signs.mayHaveWrapped(low))) {
      guards.add(Exprs.binary(BinaryOp.GREATER_EQUAL, signed, Integers.ZERO));
    }
    return signed;
  }

  private Optional<Expr> signedLimit() {
    if (!Signs.wraps(limit.type())) {
      return signs.exact(limit);
    }
    return Optional.of(loop.leaves() ? farLimit() : signs.index(limit));
  }

  /** The upper end of a loop that is left early, where SIZE_MAX may stand for no limit at all. */
  private Expr farLimit() {
    Expr reachable =
        limit.type() == Type.UINT
            ? limit
            : Exprs.binary(BinaryOp.MIN, limit, new IntConst(Long.MAX_VALUE / 2, limit.type()));
    return signs.exact(limit).orElseGet(() -> Exprs.cast(Type.LONG, reachable));
  }

  /** The upper end of a loop that counts down. */
  private Optional<Expr> signedStart() {
    if (startsHuge()) {
      return Optional.of(Exprs.cast(Type.LONG, start));
    }
    if (!loop.leaves()) {
      return Optional.of(signs.index(start));
    }
    if (!Signs.wraps(type)) {
      return signs.exact(start).filter(loop.facts()::isNatural);
    }
    return signs
        .exact(start)
        .or(() -> signs.relyOnIfPlain(start) ? Optional.of(signs.index(start)) : Optional.empty());
  }
}
