package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Sides;
import org.polyad.core.ranges.Visit;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Span;

/**
 * Wider variables that take one loop's increments of a variable, and are added to it afterwards.
 */
final class Shadow {
  private static final int MOST_ROWS = 1 << 16;
  private static final int FEW_ROWS = 1 << 10;

  private final Variable narrow;
  private final Type wide;
  private final boolean atomic;
  private final Span span;
  private final List<Stmt> before = new ArrayList<>();
  private final List<Stmt> after = new ArrayList<>();
  private Function<Increment, Stmt> redirection = increment -> increment;

  private Shadow(List<Access> increments, Type wide) {
    this.narrow = increments.getFirst().variable();
    this.wide = wide;
    this.atomic = increments.stream().anyMatch(Access::isAtomic);
    this.span = increments.getFirst().site().stmt().span();
  }

  /** Nothing for a table of rows whose subscripts cannot be gone over in advance. */
  static Optional<Shadow> of(List<Access> increments, Visits loop, Type wide, boolean mayMeasure) {
    Shadow shadow = new Shadow(increments, wide);
    List<Load> elements = increments.stream().map(Access::load).distinct().toList();
    if (elements.stream()
        .flatMap(element -> element.subscripts().stream())
        .allMatch(loop.accesses()::isInvariant)) {
      shadow.inScalars(elements);
      return Optional.of(shadow);
    }
    Optional<List<Visit>> visits =
        loop.exactly(increments, Sides::all)
            .or(() -> loop.atLeast(increments, Sides::all).filter(Shadow::followCounters))
            .filter(found -> mayMeasure || found.stream().noneMatch(Visit::loops));
    List<Optional<Expr>> extents = new ArrayList<>(shadow.narrow.extents());
    extents.set(0, extents.getFirst().or(() -> Optional.of(guess(increments.getFirst()))));
    if (visits.isPresent()) {
      shadow.inRange(visits.get());
    } else if (!extents.contains(Optional.empty())) {
      shadow.inExtents(extents.stream().flatMap(Optional::stream).toList());
    } else {
      return Optional.empty();
    }
    return Optional.of(shadow);
  }

  /**
   * The rows to cover of a table whose subscripts come from reals. It costs no more than the loop.
   */
  private static Expr guess(Access increment) {
    Expr most = Exprs.integer(MOST_ROWS);
    return increment.site().loops().getFirst().owner() instanceof Stmt.For loop
        ? Integers.min(Integers.trips(loop), most)
        : Exprs.integer(FEW_ROWS);
  }

  List<Stmt> before() {
    return before;
  }

  List<Stmt> after() {
    return after;
  }

  List<Stmt> redirect(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            List.of(
                stmt instanceof Increment increment && increment.target().variable().equals(narrow)
                    ? redirection.apply(increment)
                    : stmt));
  }

  private void inScalars(List<Load> elements) {
    Map<Load, Load> sums = new LinkedHashMap<>();
    for (Load element : elements) {
      Load sum = Exprs.load(declare(List.of()));
      sums.put(element, sum);
      after.add(
          narrow.isScalar() ? addition(element, sum) : unlessZero(sum, addition(element, sum)));
    }
    redirection =
        increment -> moved(increment, sums.getOrDefault(increment.target(), increment.target()));
  }

  /** Goes over the visits again afterwards, as a few of them may span a large range. */
  private void inRange(List<Visit> visits) {
    List<Interval> sides = visits.getFirst().sides();
    if (visits.stream()
            .anyMatch(visit -> visit.loops() || !visit.sides().equals(visits.getFirst().sides()))
        || visits.stream().anyMatch(Shadow::needsItsHeads)) {
      Measure measure = Measure.of(visits);
      before.addAll(measure.take(visits));
      sides = measure.sides();
    }
    List<Interval> box = sides;
    Variable sum = declare(box.stream().map(Interval::size).toList());
    Function<List<Expr>, Load> place =
        at ->
            Exprs.load(
                sum,
                IntStream.range(0, at.size())
                    .mapToObj(side -> Integers.minus(at.get(side), box.get(side).low()))
                    .toList());
    redirection = increment -> moved(increment, place.apply(increment.target().subscripts()));
    after.addAll(Visit.nests(visits, visit -> List.of(transfer(visit.sides(), place, List.of()))));
  }

  /** Whether they come from no data, which may hold any number where a test keeps it from use. */
  private static boolean followCounters(List<Visit> visits) {
    return visits.stream().noneMatch(Shadow::needsItsHeads);
  }

  /** Whether its sides may be evaluated only where its tests pass. */
  private static boolean needsItsHeads(Visit visit) {
    return visit.sides().stream()
        .flatMap(side -> Stream.of(side.low(), side.high()))
        .anyMatch(
            end ->
                Exprs.contains(
                    end,
                    part ->
                        part instanceof Load load && !load.variable().isScalar()
                            || part instanceof Expr.Binary binary && Integers.divides(binary)));
  }

  /** The first extent may be only a guess, so a term beyond it goes where it went. */
  private void inExtents(List<Expr> extents) {
    Variable sum = declare(extents);
    redirection =
        increment -> {
          Expr row = Exprs.cast(Type.LONG, increment.target().subscripts().getFirst());
          Expr inside =
              Integers.all(
                  List.of(
                      Exprs.binary(BinaryOp.GREATER_EQUAL, row, Integers.ZERO),
                      Exprs.binary(BinaryOp.LESS, row, extents.getFirst())));
          return new If(
              inside,
              List.of(moved(increment, increment.target().in(sum))),
              List.of(increment),
              increment.span());
        };
    List<Interval> sides =
        extents.stream().map(size -> new Interval(Integers.ZERO, Integers.plus(size, -1))).toList();
    after.add(transfer(sides, at -> Exprs.load(sum, at), List.of()));
  }

  private Variable declare(List<Expr> extents) {
    Variable sum = Variable.array(narrow.name() + "_sum", wide, extents, Span.NONE);
    before.add(new Declare(sum, span));
    return sum;
  }

  private Increment moved(Increment increment, Load target) {
    Expr term =
        increment.value() instanceof Cast cast && cast.operand().type().isReal()
            ? cast.operand()
            : increment.value();
    return new Increment(target, Exprs.cast(wide, term), increment.atomic(), increment.span());
  }

  /** Moves the sums of a box to the variable, under the subscripts that have been chosen. */
  private Stmt transfer(List<Interval> sides, Function<List<Expr>, Load> place, List<Expr> chosen) {
    if (chosen.size() == sides.size()) {
      Load sum = place.apply(chosen);
      return unlessZero(
          sum, addition(Exprs.load(narrow, chosen), sum), new Assign(sum, Reals.zero(wide), span));
    }
    Interval side = sides.get(chosen.size());
    Function<Expr, Stmt> rest =
        at -> transfer(sides, place, Stream.concat(chosen.stream(), Stream.of(at)).toList());
    if (side.low().equals(side.high())) {
      return rest.apply(side.low());
    }
    Variable counter =
        Variable.scalar("k", Exprs.common(side.low().type(), side.high().type()), Span.NONE);
    return Integers.loop(
        counter, side.low(), side.high(), List.of(rest.apply(Exprs.load(counter))), span);
  }

  private Stmt addition(Load element, Load sum) {
    return new Increment(element, Exprs.cast(narrow.type(), sum), atomic, span);
  }

  /** An element to which the loop has added nothing may not exist. */
  private Stmt unlessZero(Load sum, Stmt... body) {
    return new If(
        Exprs.binary(BinaryOp.NOT_EQUAL, sum, Integers.ZERO), List.of(body), List.of(), span);
  }
}
