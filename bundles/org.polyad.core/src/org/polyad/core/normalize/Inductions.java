package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;

/**
 * Writes an integer in terms of the counter, if each iteration adds the same to it, or the length
 * of a triangle's row.
 */
final class Inductions {
  private Inductions() {}

  /** Inner loops come first: what one leaves behind is an increment of the loop around it. */
  static List<Stmt> solve(List<Stmt> block) {
    return Stmts.rewrite(block, stmt -> stmt instanceof For loop ? solve(loop) : List.of(stmt));
  }

  private static List<Stmt> solve(For original) {
    Set<Variable> changing = Stmts.written(original.body());
    Set<Variable> inner = Stmts.declared(List.of(original));
    changing.addAll(inner);
    For loop = original;
    List<Stmt> after = new ArrayList<>();
    for (Variable variable : Stmts.written(original.body())) {
      Optional<Growth> growth =
          variable.isScalar() && variable.type().isExactInteger() && !inner.contains(variable)
              ? growth(loop, variable, changing)
              : Optional.empty();
      if (growth.isPresent()) {
        Load start = Exprs.load(variable);
        Variable running = variable.twin(variable.name());
        changing.add(running);
        Expr done = Integers.iteration(Exprs.load(loop.counter()), loop.first(), loop.step());
        Expr now = growth.get().after(start, done);
        loop =
            loop.withBody(
                Stmts.concat(
                    Stmts.define(running, now, loop.span()),
                    Stmts.mapLoads(
                        loop.body(), load -> load.equals(start) ? load.in(running) : load)));
        after.add(
            new Increment(
                start,
                Exprs.cast(
                    variable.type(),
                    growth
                        .get()
                        .over(Integers.max(Integers.trips(loop), Integers.ZERO), variable.type())),
                loop.span()));
      }
    }
    return Stmts.concat(List.of(loop), after);
  }

  private static Expr product(Expr count, Expr growth, Type type) {
    return Integers.apply(BinaryOp.MULTIPLY, Exprs.cast(type, count), Exprs.cast(type, growth));
  }

  /** What the first iteration adds, and how much more each one adds than the one before. */
  private record Growth(Expr first, long rise) {
    Expr over(Expr count, Type type) {
      if (rise == 0) {
        return product(count, first, type);
      }
      // The count times the mean of the ends, halved first, so that nothing exceeds the sum.
      Expr ends =
          Integers.plus(Integers.times(first, 2), Integers.times(Integers.plus(count, -1), rise));
      Expr two = Exprs.integer(2);
      return Integers.plus(
          product(Integers.apply(BinaryOp.DIVIDE, count, two), ends, type),
          product(
              Integers.apply(BinaryOp.REMAINDER, count, two),
              Integers.apply(BinaryOp.DIVIDE, ends, two),
              type));
    }

    Expr after(Load start, Expr count) {
      return Integers.plus(start, over(count, start.type()));
    }
  }

  /** The trips of an inner loop are at least zero, which the bounds of this one may show anyway. */
  private static Expr unclamped(Expr amount, For loop) {
    Expr inner = Exprs.mapChildren(amount, child -> unclamped(child, loop));
    return inner instanceof Binary clamp
            && clamp.op() == BinaryOp.MAX
            && Exprs.is(clamp.right(), 0)
            && Exprs.reads(clamp.left(), loop.counter()::equals)
            && new Bounds(List.of(loop), any -> true)
                .of(clamp.left())
                .filter(range -> range.low() instanceof IntConst least && least.value() >= 0)
                .isPresent()
        ? clamp.left()
        : inner;
  }

  private static Optional<Growth> growth(For loop, Variable variable, Set<Variable> changing) {
    Expr sum = Integers.ZERO;
    for (Stmt stmt : loop.body()) {
      if (stmt instanceof Increment add
          && add.target().variable().equals(variable)
          && Integers.isHarmless(add.value())
          && !Exprs.reads(
              add.value(), read -> changing.contains(read) && !read.equals(loop.counter()))) {
        sum = Integers.plus(sum, unclamped(add.value(), loop));
      } else if (Stmts.written(List.of(stmt)).contains(variable)) {
        return Optional.empty();
      }
    }
    // The bounds are evaluated again after the loop, and extents are not renamed.
    boolean lasting =
        !Exprs.reads(loop.first(), changing::contains)
            && !Exprs.reads(loop.last(), changing::contains)
            && Stmts.all(loop.body()).stream()
                .noneMatch(
                    stmt -> stmt instanceof Declare && Stmts.readBy(stmt).contains(variable));
    Expr counter = Exprs.load(loop.counter());
    long slope = Linear.of(sum).terms().getOrDefault(counter, 0L);
    Expr rest = Linear.of(sum).without(counter).toExpr();
    return lasting && !Exprs.reads(rest, changing::contains)
        ? Optional.of(
            new Growth(
                Integers.plus(rest, Integers.times(loop.first(), slope)), slope * loop.step()))
        : Optional.empty();
  }
}
