package org.polyad.lang.java;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Subscripting;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Expr.Unary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.loops.Counting;
import org.polyad.core.lower.loops.LoopTest;

/**
 * Keeps the compiler from taking Java's wrapping integers for whole numbers. Sums and products come
 * out the same either way, so only a comparison, a division, a minimum or a widening can tell. Each
 * operand of those is shown to fit its type, for all sizes or for those that pass a {@link Limits
 * test}, or else goes through the unsigned type, past which no analysis looks.
 *
 * <pre>
 * y[(i + 1) % n]              stays, as i &lt; n
 * y[floorMod(i * 40503, n)]   becomes y[floorMod((int) (unsigned) (i * 40503), n)]
 * </pre>
 */
final class Wraparound {

  private static final long MOST_THREADS = 512;

  private final Limits limits;

  /** Of the scalars that have been assigned, and of the counters and sizes in scope. */
  private Map<Variable, Range> ranges = new HashMap<>();

  /** The scalars that may hold the result of a sum or a product. */
  private final Set<Variable> computed = new HashSet<>();

  /** The counters whose loops may start or end next to the limit of their type. */
  private final Set<Variable> cramped = new HashSet<>();

  private boolean inLoop;

  private Wraparound(Procedure procedure) {
    this.limits = new Limits(procedure);
    List<Stmt> all = Stmts.all(procedure.body());
    for (int known = -1; known < computed.size(); ) {
      known = computed.size();
      for (Stmt stmt : all) {
        if (stmt instanceof Increment
            || stmt instanceof Assign assign && mayOverflow(assign.value())) {
          Stmts.targets(stmt).stream()
              .filter(Wraparound::isTracked)
              .forEach(target -> computed.add(target.variable()));
        }
      }
    }
  }

  /** Also once variables have been replaced by their values. */
  private boolean mayOverflow(Expr expr) {
    return expr.type().isExactInteger()
        && switch (expr) {
          case Load load -> computed.contains(load.variable());
          case Unary unary -> unary.op() == UnaryOp.NEGATE;
          case Binary binary -> binary.op().isRing();
          case Select select -> mayOverflow(select.whenTrue()) || mayOverflow(select.whenFalse());
          default -> false;
        };
  }

  static Procedure respect(Procedure procedure) {
    return procedure.withBody(new Wraparound(procedure).block(procedure.body()));
  }

  private List<Stmt> block(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Stmt own = stmt instanceof For || stmt instanceof While ? loop(stmt) : guarded(stmt);
      if (!inLoop) {
        result.addAll(limits.test(stmt.span()));
        if (own instanceof For loop && cramped.contains(loop.counter()) && !Counting.isLeft(loop)) {
          result.add(roomAtEnds(loop));
        }
      }
      result.add(inside(own));
    }
    Set<Variable> ended = Stmts.declared(block);
    ranges.replaceAll(
        (variable, range) ->
            range.uses(size -> Exprs.reads(size, ended::contains)) ? Range.UNKNOWN : range);
    return result;
  }

  /** Follows what a statement other than a loop does to the ranges. */
  private Stmt inside(Stmt stmt) {
    switch (stmt) {
      case Assign(Load target, Expr value, var span) when isTracked(target) ->
          ranges.put(
              target.variable(),
              !inLoop && limits.admitsSize(target, value) ? Range.exactly(target) : range(value));
      case If branch -> {
        Map<Variable, Range> before = new HashMap<>(ranges);
        List<Stmt> whenTrue = block(branch.whenTrue());
        Map<Variable, Range> taken = ranges;
        ranges = before;
        List<Stmt> whenFalse = block(branch.whenFalse());
        for (Variable scalar : scalarsWrittenBy(branch)) {
          Range untouched = Range.ofType(scalar.type());
          ranges.put(
              scalar,
              taken.getOrDefault(scalar, untouched).hull(ranges.getOrDefault(scalar, untouched)));
        }
        return new If(branch.condition(), whenTrue, whenFalse, branch.span());
      }
      case Exitable exitable -> {
        Stmt changed = Stmts.mapBlocks(stmt, this::block);
        forget(exitable);
        return changed;
      }
      default -> forget(stmt);
    }
    return stmt;
  }

  private static boolean isTracked(Load load) {
    return load.variable().isScalar() && load.type().isExactInteger();
  }

  private static List<Variable> scalarsWrittenBy(Stmt stmt) {
    return Stmts.written(List.of(stmt)).stream()
        .filter(variable -> variable.isScalar() && variable.type().isExactInteger())
        .toList();
  }

  private void forget(Stmt stmt) {
    for (Variable scalar : scalarsWrittenBy(stmt)) {
      ranges.put(scalar, computed.contains(scalar) ? Range.UNKNOWN : Range.ofType(scalar.type()));
    }
  }

  private Stmt loop(Stmt loop) {
    forget(loop);
    boolean outer = inLoop;
    Stmt head = guarded(loop);
    if (head instanceof For counted) {
      For bounded = withFittingBounds(counted);
      ranges.put(counted.counter(), values(bounded));
      head = bounded;
    }
    inLoop = true;
    Stmt whole = Stmts.mapBlocks(head, this::block);
    inLoop = outer;
    return whole;
  }

  /**
   * The counter is compared with its bounds, so they can tell. An end that may lie far behind the
   * start is moved up to it, since a step back from there, or their distance, would wrap around.
   */
  private For withFittingBounds(For loop) {
    long ahead = Long.signum(loop.step());
    Type type = loop.counter().type();
    boolean strict =
        loop.last() instanceof Binary back && back.equals(LoopTest.stepBack(back.left(), ahead));
    Expr given = strict ? ((Binary) loop.last()).left() : loop.last();
    Expr first = bound(loop.first());
    Expr end = bound(given);
    // A counter that has gone astray throws where it is a subscript.
    boolean unchecked = !Subscripting.confines(loop.body(), loop.counter(), loop.first());
    if (!end.equals(given) || unchecked && !haveRoom(loop, given)) {
      cramped.add(loop.counter());
      Expr start = strict ? first : Integers.plus(first, -ahead);
      end = ahead > 0 ? Integers.max(end, start) : Integers.min(end, start);
    }
    Expr last = Exprs.cast(type, strict ? Integers.plus(end, -ahead) : end);
    Range beyond = range(last).plus(steps(loop));
    List<Stmt> body =
        unchecked && loop.step() != ahead && !limits.fitAsBounds(beyond, type)
            ? Stmts.concat(List.of(roomForStep(loop)), loop.body())
            : loop.body();
    return new For(loop.counter(), first, last, loop.step(), body, loop.execution(), loop.span());
  }

  /**
   * Whether the last value, the distance to it and a few steps from the first all fit. Later passes
   * compute those in 32 bits if the end was widened from there.
   */
  private boolean haveRoom(For loop, Expr end) {
    Type type =
        end instanceof Cast cast && Linear.widens(cast) ? cast.operand().type() : end.type();
    Range first = range(loop.first());
    Range last = range(loop.last());
    return limits.fitAsBounds(last, type)
        && (Counting.isLeft(loop)
            || limits.fitAsBounds(last.plus(first.times(-1)).hull(first).plus(steps(loop)), type));
  }

  /** Threads take turns at a loop with a larger step, so each looks ahead by the steps of all. */
  private static long lookAhead(For loop) {
    long step = Math.abs(loop.step());
    return step == 1 ? 1 : Math.max(step, Math.min(step, MOST_THREADS) * MOST_THREADS);
  }

  private static Range steps(For loop) {
    return Range.between(-lookAhead(loop), lookAhead(loop));
  }

  private Expr bound(Expr value) {
    return !mayOverflow(value) || limits.fitAsBounds(range(value), value.type())
        ? value
        : Arithmetic.wrapped(value);
  }

  private static Stmt roomForStep(For loop) {
    return overflowsUnless(isClearOfLimit(Exprs.load(loop.counter()), loop.step()), loop);
  }

  /** The reverse sweep and the threads step past both ends. */
  private static Stmt roomAtEnds(For loop) {
    long most = lookAhead(loop);
    return overflowsUnless(
        Integers.all(List.of(isClearOfLimit(loop.low(), -most), isClearOfLimit(loop.high(), most))),
        loop);
  }

  private static Expr isClearOfLimit(Expr value, long step) {
    long most = value.type() == Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    return Exprs.binary(
        step > 0 ? BinaryOp.LESS_EQUAL : BinaryOp.GREATER_EQUAL,
        value,
        new IntConst((step > 0 ? most : -most - 1) - step, value.type()));
  }

  private static Stmt overflowsUnless(Expr room, For loop) {
    return new Stmt.Require(
        room, "the counter " + loop.counter().name() + " overflows", loop.span());
  }

  /** A loop that is left early may have a bound that it never nears, such as MAX_VALUE. */
  private Range values(For loop) {
    Range first = range(loop.first());
    Range last = range(loop.last());
    long ahead = Long.signum(loop.step());
    Range end = last.plus(Range.between(ahead, ahead));
    return !Counting.isLeft(loop) && limits.fitAsBounds(first.hull(end), loop.counter().type())
        ? (ahead > 0 ? first.upTo(last) : last.upTo(first))
        : Range.ofType(loop.counter().type());
  }

  private Stmt guarded(Stmt stmt) {
    return Stmts.mapOperands(stmt, this::guarded);
  }

  private Expr guarded(Expr expr) {
    boolean tells =
        expr instanceof Cast cast && Linear.widens(cast)
            || expr instanceof Binary binary
                && binary.left().type().isExactInteger()
                && (binary.op().isComparison() || isExtremum(binary) || Integers.divides(binary));
    return Exprs.mapChildren(expr, child -> tells ? fitting(guarded(child)) : guarded(child));
  }

  private static boolean isExtremum(Binary binary) {
    return binary.op() == BinaryOp.MIN || binary.op() == BinaryOp.MAX;
  }

  private Expr fitting(Expr operand) {
    return !mayOverflow(operand) || limits.fit(range(operand), operand.type())
        ? operand
        : Arithmetic.wrapped(operand);
  }

  /** Of an expression that has been guarded. */
  private Range range(Expr expr) {
    return switch (expr) {
      case IntConst constant -> Range.exactly(constant);
      case Load load -> ranges.getOrDefault(load.variable(), limits.ofGiven(load));
      case Unary unary when unary.op() == UnaryOp.NEGATE -> range(unary.operand()).times(-1);
      case Select select -> range(select.whenTrue()).hull(range(select.whenFalse()));
      case Cast cast when Linear.widens(cast) -> range(cast.operand());
      case Binary binary when binary.type().isExactInteger() -> range(binary);
      default -> Range.ofType(expr.type());
    };
  }

  private Range range(Binary binary) {
    Range left = range(binary.left());
    Range right = range(binary.right());
    return switch (binary.op()) {
      case ADD -> left.plus(right);
      case SUBTRACT -> left.plus(right.times(-1));
      // No analysis looks into a product of two sizes, so it is a number like any other.
      case MULTIPLY ->
          left.isFixed() && right.isFixed() && !left.isNumeric() && !right.isNumeric()
              ? Range.ofType(binary.type())
              : left.times(right);
      case MIN, MAX -> left.hull(right);
      case DIVIDE, FLOOR_DIVIDE ->
          binary.right() instanceof IntConst divisor && divisor.value() > 0
              ? left.hull(Range.between(0, 0))
              : left.hull(left.times(-1));
      case REMAINDER, FLOOR_MODULO -> right.hull(right.times(-1));
      default -> Range.ofType(binary.type());
    };
  }
}
