package org.polyad.core.schedule.locality;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Subscripting;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;

/**
 * The least or the greatest value of a loop's counter on one side of a test.
 *
 * @param lower whether the counter is to be at least the value, rather than at most
 */
record Limit(For loop, Expr value, boolean lower) {

  /** Where {@code gap >= 0} holds, if that is a constant multiple of the counter plus a rest. */
  static Optional<Limit> of(For loop, Expr gap, Predicate<Expr> stable) {
    Linear form = Linear.of(gap);
    Expr counter = Exprs.load(loop.counter());
    long factor = form.terms().getOrDefault(counter, 0L);
    Expr rest = form.without(counter).toExpr();
    if (factor == 0 || Product.moves(rest, loop) || !stable.test(rest)) {
      return Optional.empty();
    }
    Expr quotient = Integers.floorDivide(rest, Math.abs(factor));
    Expr value = factor > 0 ? Integers.times(quotient, -1) : quotient;
    // A wider value might not fit the counter.
    return value.type().bytes() > loop.counter().type().bytes()
        ? Optional.empty()
        : Optional.of(new Limit(loop, value, factor > 0));
  }

  /** What is not negative just where an order of signed integers holds. */
  static Optional<Expr> gap(Expr test) {
    if (!(test instanceof Binary order) || !order.left().type().isExactInteger()) {
      return Optional.empty();
    }
    Expr excess = Integers.minus(order.left(), order.right());
    return switch (order.op()) {
      case GREATER_EQUAL -> Optional.of(excess);
      case GREATER -> Optional.of(Integers.plus(excess, -1));
      case LESS_EQUAL -> Optional.of(Integers.times(excess, -1));
      case LESS -> Optional.of(Integers.minus(Exprs.integer(-1), excess));
      default -> Optional.empty();
    };
  }

  /**
   * Whether a test compares only subscripts and sizes. Any other number may be INT_MAX for "no
   * limit", with which a bound would overflow.
   */
  static boolean isOfSizes(Expr test, LoopModel model) {
    if (test instanceof IntConst) {
      return true;
    }
    List<Stmt> nest =
        Stmts.concat(Frame.countedLoops(model.outside()), Stmts.all(List.of(model.loop())));
    List<Expr> subscripts = nest.stream().flatMap(Subscripting::of).toList();
    Set<Load> sizes =
        Stream.of(
                subscripts.stream(),
                nest.stream()
                    .flatMap(
                        stmt ->
                            stmt instanceof For loop
                                ? Stream.of(Exprs.load(loop.counter()), loop.first(), loop.last())
                                : Stream.empty()),
                model.accesses().variables().stream()
                    .flatMap(array -> array.knownExtents().stream()))
            .flatMap(part -> part)
            .flatMap(size -> Exprs.loads(size).stream())
            .collect(Collectors.toSet());
    return !Exprs.contains(
        test,
        part ->
            part instanceof Binary order
                && order.op().isComparison()
                && !sizes.containsAll(Exprs.loads(order))
                && subscripts.stream()
                    .noneMatch(
                        subscript ->
                            !(subscript instanceof Load)
                                && Exprs.children(order).contains(subscript)));
  }

  /** Tests that all hold just where a condition does. */
  static List<Expr> conjuncts(Expr condition) {
    return switch (condition) {
      case Binary both when both.op() == BinaryOp.AND ->
          Stream.of(both.left(), both.right()).flatMap(part -> conjuncts(part).stream()).toList();
      case Unary(UnaryOp op, Binary either) when op == UnaryOp.NOT && either.op() == BinaryOp.OR ->
          Stream.of(either.left(), either.right())
              .flatMap(part -> conjuncts(Integers.not(part)).stream())
              .toList();
      default -> List.of(condition);
    };
  }

  /** The iterations of a loop of unit step that keep to some limits. */
  static For within(For loop, List<Limit> limits) {
    return Integers.within(
        loop,
        limits.stream().filter(Limit::lower).map(Limit::value).reduce(loop.low(), Integers::max),
        limits.stream()
            .filter(limit -> !limit.lower())
            .map(Limit::value)
            .reduce(loop.high(), Integers::min));
  }

  Expr test() {
    return Integers.apply(
        lower ? BinaryOp.GREATER_EQUAL : BinaryOp.LESS_EQUAL, Exprs.load(loop.counter()), value);
  }

  /** How many iterations it cuts off, at most. */
  Expr margin() {
    return lower ? Integers.minus(value, loop.low()) : Integers.minus(loop.high(), value);
  }
}
