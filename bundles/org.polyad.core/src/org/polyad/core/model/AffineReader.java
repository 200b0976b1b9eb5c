package org.polyad.core.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.isl.IslAff;
import org.polyad.isl.IslContext;
import org.polyad.isl.IslSet;

/**
 * Reads integer expressions and conditions as functions and sets over the counters of some loops.
 */
final class AffineReader {
  /**
   * A set that holds all that it stands for.
   *
   * @param exact whether it holds nothing else
   */
  record Cover(IslSet set, boolean exact) {
    Cover and(Cover other) {
      return new Cover(set.intersect(other.set), exact && other.exact);
    }

    Cover or(Cover other) {
      return new Cover(set.union(other.set), exact && other.exact);
    }
  }

  private final IslContext isl;
  private final Symbols symbols;
  private final Predicate<Variable> fixed;
  private final List<Frame> loops;
  private final String tuple;

  AffineReader(IslContext isl, Symbols symbols, Predicate<Variable> fixed, List<Frame> loops) {
    this.isl = isl;
    this.symbols = symbols;
    this.fixed = fixed;
    this.loops = loops;
    this.tuple = Symbols.tuple("i", loops.size());
  }

  Cover everything(boolean exact) {
    return new Cover(isl.set("{ " + tuple + " }"), exact);
  }

  IslAff constant(long value) {
    return isl.aff("{ " + tuple + " -> [(" + value + ")] }");
  }

  /** The values that a loop gives its counter. */
  Cover range(For loop, IslSet where) {
    return Integers.range(loop).stream()
        .map(limit -> condition(limit, true, where))
        .reduce(Cover::and)
        .orElseThrow();
  }

  /** Where a condition has a truth value. Only points of {@code where} matter. */
  Cover condition(Expr test, boolean holds, IslSet where) {
    return switch (test) {
      case IntConst known ->
          known.value() != 0 == holds
              ? everything(true)
              : new Cover(everything(true).set().complement(), true);
      case Unary not -> condition(not.operand(), !holds, where);
      case Binary logic when logic.op() == BinaryOp.AND || logic.op() == BinaryOp.OR -> {
        Cover left = condition(logic.left(), holds, where);
        Cover right = condition(logic.right(), holds, where);
        yield logic.op() == BinaryOp.AND == holds ? left.and(right) : left.or(right);
      }
      case Binary comparison
          when comparison.op().isComparison() && !comparison.left().type().isReal() ->
          value(comparison.left(), where)
              .flatMap(
                  left ->
                      value(comparison.right(), where)
                          .map(right -> compare(comparison.op(), left, right)))
              .map(set -> new Cover(holds ? set : set.complement(), true))
              .orElseGet(() -> everything(false));
      default -> everything(false);
    };
  }

  private static IslSet compare(BinaryOp op, IslAff left, IslAff right) {
    return switch (op) {
      case LESS -> left.lessThan(right);
      case LESS_EQUAL -> left.atMost(right);
      case GREATER -> right.lessThan(left);
      case GREATER_EQUAL -> right.atMost(left);
      case EQUAL -> left.equalTo(right);
      default -> left.equalTo(right).complement();
    };
  }

  /** The value of an expression at the points of {@code where}, if it is quasi-affine there. */
  Optional<IslAff> value(Expr expr, IslSet where) {
    if (expr.type().isReal()
        || expr instanceof IntConst whole && whole.type().isUnsigned() && whole.value() < 0) {
      return Optional.empty();
    }
    return structure(expr, where)
        .or(
            () -> {
              if (Exprs.reads(expr, fixed.negate())) {
                return Optional.empty();
              }
              String name = symbols.name(expr);
              return Optional.of(
                  isl.aff("[" + name + "] -> { " + tuple + " -> [(" + name + ")] }"));
            });
  }

  private Optional<IslAff> structure(Expr expr, IslSet where) {
    if (expr instanceof IntConst whole) {
      return Optional.of(constant(whole.value()));
    }
    if (!expr.type().isExactInteger()) {
      return Optional.empty();
    }
    return switch (expr) {
      case Load load ->
          IntStream.range(0, loops.size())
              .filter(
                  at ->
                      loops.get(at).owner() instanceof For loop
                          && loop.counter().equals(load.variable()))
              .mapToObj(at -> isl.aff("{ " + tuple + " -> [(i" + at + ")] }"))
              .findFirst();
      case Cast cast when Linear.widens(cast) -> value(cast.operand(), where);
      case Cast cast when cast.operand().type() == Type.BOOL ->
          choice(cast.operand(), Exprs.integer(1), Integers.ZERO, where);
      case Unary unary when unary.op() == UnaryOp.NEGATE ->
          value(unary.operand(), where).map(constant(0)::minus);
      case Select select ->
          choice(select.condition(), select.whenTrue(), select.whenFalse(), where);
      case Binary binary ->
          value(binary.left(), where)
              .flatMap(
                  left ->
                      value(binary.right(), where)
                          .flatMap(right -> operation(binary, left, right, where)));
      default -> Optional.empty();
    };
  }

  private Optional<IslAff> choice(Expr test, Expr whenTrue, Expr whenFalse, IslSet where) {
    Cover chosen = condition(test, true, where);
    if (!chosen.exact()) {
      return Optional.empty();
    }
    return value(whenTrue, where)
        .flatMap(yes -> value(whenFalse, where).map(no -> yes.within(chosen.set(), no)));
  }

  private Optional<IslAff> operation(Binary binary, IslAff left, IslAff right, IslSet where) {
    if (Integers.divides(binary)) {
      return binary.right() instanceof IntConst divisor
          ? division(binary.op(), left, divisor.value())
          : wrapAround(binary.op(), left, right, where);
    }
    return switch (binary.op()) {
      case ADD -> Optional.of(left.plus(right));
      case SUBTRACT -> Optional.of(left.minus(right));
      case MIN -> Optional.of(left.min(right));
      case MAX -> Optional.of(left.max(right));
      case MULTIPLY ->
          binary.left() instanceof IntConst || binary.right() instanceof IntConst
              ? Optional.of(left.times(right))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<IslAff> division(BinaryOp op, IslAff dividend, long divisor) {
    if (divisor == 0 || divisor == Long.MIN_VALUE) {
      return Optional.empty();
    }
    IslAff signed = divisor > 0 ? dividend : constant(0).minus(dividend);
    IslAff size = constant(Math.abs(divisor));
    IslAff quotient =
        op == BinaryOp.DIVIDE || op == BinaryOp.REMAINDER
            ? signed.truncatedDivide(size)
            : signed.floorDivide(size);
    return Optional.of(
        op == BinaryOp.DIVIDE || op == BinaryOp.FLOOR_DIVIDE
            ? quotient
            : dividend.minus(quotient.times(constant(divisor))));
  }

  /**
   * A remainder by a parameter is piecewise affine if the dividend stays within a few periods, as
   * at a periodic boundary.
   */
  private Optional<IslAff> wrapAround(BinaryOp op, IslAff dividend, IslAff period, IslSet where) {
    IslAff zero = constant(0);
    IslAff twice = period.plus(period);
    IslAff least = op == BinaryOp.FLOOR_MODULO ? zero.minus(period) : constant(1).minus(period);
    IslSet near =
        zero.lessThan(period)
            .intersect(least.atMost(dividend))
            .intersect(dividend.lessThan(twice.plus(period)));
    if (op != BinaryOp.REMAINDER && op != BinaryOp.FLOOR_MODULO || !where.isSubsetOf(near)) {
      return Optional.empty();
    }
    IslAff wrapped =
        dividend.within(
            dividend.lessThan(period),
            dividend.minus(period).within(dividend.lessThan(twice), dividend.minus(twice)));
    return Optional.of(
        op == BinaryOp.FLOOR_MODULO
            ? dividend.plus(period).within(dividend.lessThan(zero), wrapped)
            : wrapped);
  }
}
