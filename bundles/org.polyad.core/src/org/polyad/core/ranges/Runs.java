package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Box;
import org.polyad.core.source.Span;

/**
 * Lists the elements of an array that a function uses, as runs without gaps. That tells arrays
 * apart whose ranges meet, such as two columns of one matrix.
 */
final class Runs {
  private final Visits visits;
  private final List<Interval> hull;

  /** By depth, so that equal loops are one. */
  private final Map<Integer, Variable> counters = new HashMap<>();

  /**
   * @param hull for {@link Sides#unbounded}, what stands in for a subscript that cannot be
   *     repeated. If there is such a subscript, the hull must be tight.
   */
  static List<Visit> of(Variable array, Visits visits, List<Interval> hull) {
    Runs runs = new Runs(visits, hull);
    return visits.accesses().to(array).stream().map(runs::of).toList();
  }

  /** One run over a range of a vector, which may be empty. */
  static Visit all(Variable array, Interval range) {
    return new Visit(array, List.of(), List.of(range))
        .under(Integers.apply(BinaryOp.LESS_EQUAL, range.low(), range.high()));
  }

  private Runs(Visits visits, List<Interval> hull) {
    this.visits = visits;
    this.hull = hull;
  }

  private Visit of(Access access) {
    Variable array = access.variable();
    Visits.Way way = visits.longestWay(access);
    List<Interval> wanted = Sides.likely(access);
    List<Interval> sides = new ArrayList<>();
    List<Stmt> heads = new ArrayList<>();
    for (int at = 0; at < wanted.size(); at++) {
      Optional<Interval> known = way.side(wanted.get(at));
      Interval side = known.isPresent() ? known.get() : whole(array, at);
      if (known.isEmpty() && array.rank() == 1 && !access.anywhere()) {
        side = strided(way, side, wanted.get(at).low(), heads);
      }
      boolean many = !side.low().equals(side.high());
      if (many && at < wanted.size() - 1) {
        side = each(side, heads);
      } else if (many && known.isEmpty()) {
        heads.add(test(Integers.apply(BinaryOp.LESS_EQUAL, side.low(), side.high())));
      }
      sides.add(side);
    }
    Visit visit = way.to(new Visit(array, heads, sides), true);
    return way.isTrue() ? visit : withinHull(visit);
  }

  /** Leaves out what a test that cannot be repeated has kept the function from. */
  private Visit withinHull(Visit visit) {
    List<Interval> sides = new ArrayList<>(visit.sides());
    List<Expr> tests = new ArrayList<>();
    for (int at = 0; at < hull.size(); at++) {
      Interval side = sides.get(at);
      Interval limit = hull.get(at);
      tests.add(Integers.apply(BinaryOp.LESS_EQUAL, limit.low(), side.high()));
      tests.add(Integers.apply(BinaryOp.LESS_EQUAL, side.low(), limit.high()));
      if (!side.low().equals(side.high())) {
        tests.add(Integers.apply(BinaryOp.LESS_EQUAL, limit.low(), limit.high()));
        sides.set(
            at,
            new Interval(
                Integers.max(side.low(), limit.low()), Integers.min(side.high(), limit.high())));
      }
    }
    return new Visit(
        visit.array(), Stmts.concat(visit.heads(), List.of(test(Integers.all(tests)))), sides);
  }

  private Interval whole(Variable array, int dimension) {
    return dimension < hull.size()
        ? hull.get(dimension)
        : Box.whole(List.of(Sides.signed(array.extents().get(dimension).orElseThrow())))
            .sides()
            .getFirst();
  }

  private static Stmt test(Expr condition) {
    return new If(condition, List.of(), List.of(), Span.NONE);
  }

  /** Adds a loop over a side, and gives its counter. */
  private Interval each(Interval side, List<Stmt> heads) {
    Load counter =
        Exprs.load(
            counters.computeIfAbsent(
                heads.size(), any -> Variable.scalar("k", Type.LONG, Span.NONE)));
    heads.add(Integers.loop(counter.variable(), side.low(), side.high(), List.of(), Span.NONE));
    return new Interval(counter, counter);
  }

  /**
   * Whatever {@code p} is, {@code a[p * lda + j]} keeps to one column, and {@code z[2 * p]} is
   * even.
   */
  private Interval strided(Visits.Way way, Interval all, Expr subscript, List<Stmt> heads) {
    Linear form = Linear.of(way.resolved(subscript));
    Linear rest = form;
    Set<Expr> strides = new HashSet<>();
    for (Map.Entry<Expr, Long> term : form.terms().entrySet()) {
      if (way.value(term.getKey()).isEmpty()) {
        rest = rest.without(term.getKey());
        strides.add(Integers.times(factor(term.getKey()), Math.abs(term.getValue())));
      }
    }
    if (strides.size() != 1 || Exprs.is(strides.iterator().next(), 1)) {
      return all;
    }
    Expr signed = Exprs.cast(Type.LONG, strides.iterator().next());
    Expr stride = Integers.max(Integers.max(signed, Integers.times(signed, -1)), Exprs.integer(1));
    Expr first =
        Integers.plus(
            all.low(),
            Integers.apply(
                BinaryOp.FLOOR_MODULO, Integers.minus(rest.toExpr(), all.low()), stride));
    Expr steps = Integers.apply(BinaryOp.FLOOR_DIVIDE, Integers.minus(all.high(), first), stride);
    Expr step = each(new Interval(Integers.ZERO, steps), heads).low();
    Expr element = Integers.plus(first, Integers.apply(BinaryOp.MULTIPLY, step, stride));
    return new Interval(element, element);
  }

  /** A factor of a product that is the same throughout the function, or else 1. */
  private Expr factor(Expr term) {
    return term instanceof Binary product
            && product.op() == BinaryOp.MULTIPLY
            && product.type().isExactInteger()
        ? Stream.of(product.left(), product.right())
            .filter(visits.accesses()::isStable)
            .findFirst()
            .orElse(Exprs.integer(1))
        : Exprs.integer(1);
  }
}
