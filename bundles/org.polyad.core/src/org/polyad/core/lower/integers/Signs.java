package org.polyad.core.lower.integers;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;

/**
 * Rewrites unsigned arithmetic, which wraps and so is opaque to the model, as signed arithmetic.
 *
 * <p>Sums and products agree in both modulo the width. So a subscript of 64 bits that stays inside
 * its array has the same value in both, whatever its parts do. One of 32 bits has if its parts are
 * small, which {@link SmallSizes} tests. All other operations are rewritten only where their
 * operands are proven not to wrap.
 */
public final class Signs {
  private static final long LARGEST_FACTOR = 1 << 16;

  /** A larger constant is more likely part of a hash, which is meant to wrap. */
  private static final long LARGEST_TERM = 1 << 24;

  private final KnownIntegers facts;
  private final Map<Variable, Type> counters = new HashMap<>();
  private final Set<Variable> wrapped = new HashSet<>();
  private final SmallSizes sizes;
  private final Deque<Expr> limits = new ArrayDeque<>();

  public Signs(KnownIntegers facts, SmallSizes sizes) {
    this.facts = facts;
    this.sizes = sizes;
  }

  /** Notes a signed counter that stands for a C variable of another type. */
  public void addCounter(Variable counter, Type declared) {
    if (counter.type() != declared) {
      counters.put(counter, declared);
    }
  }

  /** Notes a counter whose values may be negative numbers in disguise. */
  public void addWrapped(Variable counter) {
    wrapped.add(counter);
  }

  /** Makes sure on entry of what {@link #mayHaveWrapped} has taken for granted of a value. */
  public void relyOn(Expr value) {
    if (wraps(value.type())) {
      sizes.relyOn(index(value), value.type());
    }
  }

  /** Whether a value is neither negative nor one that has wrapped around. */
  public boolean isPlain(Expr value) {
    if (value instanceof Cast(Type type, Expr narrow)
        && narrow.type().isUnsigned()
        && narrow.type().bytes() < type.bytes()) {
      return true;
    }
    return wraps(value.type())
        ? exact(value).isPresent() || !mayHaveWrapped(value)
        : exact(value).filter(facts::isNatural).isPresent();
  }

  /** Whether a value is plain, which is then made sure of on entry. */
  public boolean relyOnIfPlain(Expr value) {
    boolean plain = isPlain(value);
    if (plain) {
      relyOn(value);
    }
    return plain;
  }

  /**
   * Does some work inside a loop that counts all the way up to a limit, which therefore cannot be
   * huge.
   */
  public <T> T below(Expr limit, Supplier<T> work) {
    limits.push(limit);
    try {
      return work.get();
    } finally {
      limits.pop();
    }
  }

  /** A signed expression with the value of a subscript, a size or a bound that is not huge. */
  public Expr index(Expr expr) {
    if (!isDisguised(expr)) {
      return promoted(expr);
    }
    OptionalLong constant = facts.constant(expr);
    if (constant.isPresent()) {
      return Exprs.integer(constant.getAsLong());
    }
    return switch (expr) {
      case Load load when definition(load).isPresent() -> index(definition(load).get());
      case Cast cast when isCounter(cast) -> cast.operand();
      case Cast(Type type, Expr operand) when type == Type.INT && operand.type() == Type.UINT ->
          !isTrusted(operand) || index(operand) instanceof Cast
              ? expr
              : small(index(operand), operand);
      // What has wrapped in 32 bits is no negative number in 64.
      case Cast(Type type, Expr operand)
          when type.bytes() > Integer.BYTES
              && operand.type() == Type.UINT
              && mayHaveWrapped(operand) ->
          exact(operand).orElseGet(() -> Exprs.cast(Type.LONG, operand));
      case Cast cast when keepsBits(cast) -> index(cast.operand());
      case Binary binary when binary.op().isRing() && isTrusted(binary) ->
          small(Exprs.binary(binary.op(), operand(binary.left()), operand(binary.right())), expr);
      case Unary unary when unary.op() == UnaryOp.NEGATE && isTrusted(unary) ->
          small(Exprs.unary(UnaryOp.NEGATE, operand(unary.operand())), expr);
      default -> exact(expr).orElseGet(() -> Exprs.cast(Type.LONG, expr));
    };
  }

  private Expr small(Expr signed, Expr original) {
    if (original.type() == Type.UINT) {
      sizes.relyOn(signed, Type.UINT);
    }
    return signed;
  }

  private Expr operand(Expr expr) {
    OptionalLong constant = facts.constant(expr);
    if (expr.type() == Type.UINT && constant.isPresent()) {
      return Exprs.integer((int) constant.getAsLong());
    }
    return expr.type() == Type.INT ? index(expr) : Exprs.cast(Type.LONG, index(expr));
  }

  private static Expr promoted(Expr expr) {
    return expr.type().isExactInteger() ? expr : Exprs.cast(Type.INT, expr);
  }

  private static boolean keepsBits(Cast cast) {
    Type from = cast.operand().type();
    return !from.isReal() && cast.type().bytes() >= Math.max(Integer.BYTES, from.bytes());
  }

  /** Whether arithmetic in this type wraps around. */
  public static boolean wraps(Type type) {
    return type.isUnsigned() && type.bytes() >= Integer.BYTES;
  }

  private boolean isCounter(Cast cast) {
    return cast.operand() instanceof Load load && counters.get(load.variable()) == cast.type();
  }

  private boolean isDisguised(Expr expr) {
    return Exprs.contains(
        expr,
        part ->
            wraps(part.type())
                || part instanceof Load load
                    && (counters.containsKey(load.variable()) || definition(load).isPresent()));
  }

  /** The definition of a variable, where that says more than the variable. */
  private Optional<Expr> definition(Load load) {
    return facts
        .definition(load.variable())
        .filter(value -> wraps(load.type()) || Exprs.reads(value, counters::containsKey));
  }

  /** Whether no operand may be a negative number that is held in 32 unsigned bits. */
  public boolean isTrusted(Expr expr) {
    if (expr.type() != Type.UINT) {
      return true;
    }
    OptionalLong constant = facts.constant(expr);
    if (constant.isPresent()) {
      return Math.abs((long) (int) constant.getAsLong()) <= LARGEST_TERM;
    }
    return switch (expr) {
      case Load load ->
          sizes.contains(load.variable()) || definition(load).filter(this::isTrusted).isPresent();
      case Cast cast -> isCounter(cast) ? !mayHaveWrapped(cast) : keepsBits(cast);
      case Binary binary when binary.op().isRing() ->
          isTrusted(binary.left()) && isTrusted(binary.right());
      case Unary unary when unary.op() == UnaryOp.NEGATE -> isTrusted(unary.operand());
      default -> exact(expr).isPresent();
    };
  }

  /**
   * Whether an unsigned value may be a negative number in disguise, if the caller's sizes are not.
   */
  public boolean mayHaveWrapped(Expr expr) {
    return switch (expr) {
      case IntConst constant ->
          (constant.type() == Type.UINT ? (int) constant.value() : constant.value()) < 0;
      case Load load ->
          !sizes.contains(load.variable())
              && facts.origin(load.variable()).map(this::mayHaveWrapped).orElse(true);
      case Cast cast when isCounter(cast) -> Exprs.reads(cast, wrapped::contains);
      case Cast(Type type, Expr operand) when operand.type().isUnsigned() ->
          operand.type().bytes() > type.bytes() || wraps(operand.type()) && mayHaveWrapped(operand);
      case Cast cast -> !facts.isNatural(cast.operand());
      case Binary binary ->
          binary.op() == BinaryOp.SUBTRACT
              || binary.op() == BinaryOp.SHIFT_LEFT && !(binary.right() instanceof IntConst)
              || mayHaveWrapped(binary.left())
              || mayHaveWrapped(binary.right());
      case Select select -> mayHaveWrapped(select.whenTrue()) || mayHaveWrapped(select.whenFalse());
      default -> true;
    };
  }

  /** A signed expression that always has the same value, if one is found. */
  public Optional<Expr> exact(Expr expr) {
    if (!isDisguised(expr)) {
      return Optional.of(promoted(expr));
    }
    return wraps(expr.type()) ? natural(expr) : Optional.of(signed(expr));
  }

  private Expr signed(Expr expr) {
    OptionalLong constant = facts.constant(expr);
    if (constant.isPresent()) {
      return Exprs.integer(constant.getAsLong());
    }
    return switch (expr) {
      case Load load when load.type().isExactInteger() && definition(load).isPresent() ->
          signed(definition(load).get());
      case Cast cast when isCounter(cast) -> cast.operand();
      case Cast cast
          when keepsBits(cast)
              && !(cast.type() == Type.INT && cast.operand().type() == Type.UINT) ->
          exact(cast.operand())
              .map(value -> cast.type() == Type.INT ? value : Exprs.cast(Type.LONG, value))
              .orElse(expr);
      case Binary binary
          when binary.type().isExactInteger() && (binary.op().isRing() || isDivision(binary)) ->
          Exprs.binary(binary.op(), signed(binary.left()), signed(binary.right()));
      case Unary unary when unary.op() == UnaryOp.NEGATE ->
          Exprs.unary(UnaryOp.NEGATE, signed(unary.operand()));
      default -> promoted(expr);
    };
  }

  private static boolean isDivision(Binary binary) {
    return binary.op() == BinaryOp.DIVIDE || binary.op() == BinaryOp.REMAINDER;
  }

  /**
   * Finds only values that are so far from the end of their type that adding some does not wrap.
   */
  private Optional<Expr> natural(Expr expr) {
    OptionalLong constant = facts.constant(expr);
    if (constant.isPresent()) {
      long value = constant.getAsLong();
      return value >= 0 && value <= Integer.MAX_VALUE / 2
          ? Optional.of(Exprs.integer(value))
          : Optional.empty();
    }
    if (facts.isStable(expr)
        && limits.stream().anyMatch(limit -> Sums.same(limit, Exprs.cast(Type.LONG, expr)))) {
      return Optional.of(Exprs.cast(Type.LONG, expr));
    }
    return switch (expr) {
      case Load load -> definition(load).flatMap(this::natural);
      case Cast cast when isCounter(cast) ->
          Optional.of(cast.operand())
              .filter(counter -> facts.isNatural(counter) && !mayHaveWrapped(cast));
      case Cast cast when keepsBits(cast) ->
          exact(cast.operand())
              .filter(value -> wraps(cast.operand().type()) || facts.isNatural(value));
      case Binary binary when binary.op().isRing() || isDivision(binary) ->
          natural(binary.left())
              .flatMap(
                  left ->
                      natural(binary.right())
                          .map(
                              right ->
                                  Exprs.binary(binary.op(), Exprs.cast(Type.LONG, left), right)))
              .filter(value -> staysNatural(binary, value));
      default -> Optional.empty();
    };
  }

  private boolean staysNatural(Binary original, Expr value) {
    return switch (original.op()) {
      case SUBTRACT ->
          facts.isNatural(value)
              || limits.stream().anyMatch(limit -> Sums.same(Sums.shifted(limit, -1), value));
      case MULTIPLY ->
          original.type() != Type.UINT
              && Stream.of(original.left(), original.right())
                  .anyMatch(
                      factor -> facts.constant(factor).orElse(Long.MAX_VALUE) <= LARGEST_FACTOR);
      default -> true;
    };
  }
}
