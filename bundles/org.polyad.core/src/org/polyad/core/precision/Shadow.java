package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
import org.polyad.core.model.Accesses;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Visit;
import org.polyad.core.ranges.Visits;
import org.polyad.core.source.Span;

/**
 * Wider variables that take one loop's increments of a variable, and are added to it afterwards.
 * Meanwhile a read gets the sum of both, and an assignment clears the wider one.
 */
final class Shadow {
  private static final int MOST_ROWS = 1 << 16;
  private static final int FEW_ROWS = 1 << 10;

  private final Variable narrow;
  private final Coordinates coordinates;
  private final Type wide;
  private final boolean atomic;
  private final Span span;
  private final List<Stmt> before = new ArrayList<>();
  private final List<Stmt> after = new ArrayList<>();

  /** The increments that are left in place, only in case a subscript should leave its range. */
  private final Set<Stmt> strays;

  /** The sum of an element, and whether it has one. */
  private UnaryOperator<Load> place = element -> element;

  private Function<Load, Expr> covered = element -> Exprs.TRUE;
  private Optional<Spill> spill = Optional.empty();

  private Shadow(List<Access> accesses, Type wide, Set<Stmt> strays) {
    this.narrow = accesses.getFirst().variable();
    this.coordinates = Coordinates.of(accesses);
    this.wide = wide;
    this.strays = strays;
    this.atomic = accesses.stream().anyMatch(Access::isAtomic);
    this.span = accesses.getFirst().site().stmt().span();
  }

  /** Nothing if the range of the subscripts cannot be found before the loop. */
  static Optional<Shadow> measured(
      Variable narrow, Stmt loop, Visits visits, Type wide, boolean device, Set<Stmt> strays) {
    List<Access> all = visits.accesses().to(narrow);
    Shadow shadow = new Shadow(all, wide, strays);
    List<Load> elements = all.stream().map(Access::load).distinct().toList();
    if ((elements.size() == 1 || onlyAdd(all))
        && elements.stream()
            .flatMap(element -> element.subscripts().stream())
            .allMatch(visits.accesses()::isInvariant)) {
      shadow.inScalars(elements);
      return Optional.of(shadow);
    }
    Optional<List<Visit>> found =
        visits
            .exactly(all, shadow.coordinates::sides)
            .or(() -> visits.atLeast(all, shadow.coordinates::sides).filter(Shadow::followCounters))
            .filter(each -> !device || each.stream().noneMatch(Visit::loops));
    if (found.isPresent()) {
      shadow.inRange(found.get());
      return Optional.of(shadow);
    }
    return DryRun.of(loop, shadow.coordinates, device)
        .map(
            run -> {
              shadow.before.addAll(run.code());
              shadow.inBox(run.sides());
              return shadow;
            });
  }

  /** Covers the stated extents or a guess at them, and keeps the other terms for afterwards. */
  static Shadow guessed(Variable narrow, Stmt loop, Type wide, boolean device, Set<Stmt> strays) {
    List<Access> all = new Accesses(List.of(loop)).to(narrow);
    Shadow shadow = new Shadow(all, wide, strays);
    Variable shape = shadow.coordinates.shape();
    List<Expr> extents = new ArrayList<>(shape.knownExtents());
    if (shape.extents().getFirst().isEmpty()) {
      extents.addFirst(guess(shape, loop));
    }
    if (extents.size() == shape.rank()) {
      shadow.inBox(
          extents.stream().map(it -> new Interval(Integers.ZERO, Integers.plus(it, -1))).toList());
    } else {
      shadow.covered = element -> Exprs.FALSE;
    }
    // On a GPU the function keeps to a stated extent.
    if (onlyAdd(all) && !device && narrow.extents().getFirst().isEmpty()) {
      Spill spill = new Spill(shadow.coordinates, wide, shadow.span);
      shadow.spill = Optional.of(spill);
      shadow.before.addAll(spill.start());
      Shadow rest = new Shadow(all, wide, strays);
      rest.inBox(spill.sides());
      shadow.after.add(spill.replay(rest.before, rest.place, rest.after));
    }
    return shadow;
  }

  private static boolean onlyAdd(List<Access> accesses) {
    return accesses.stream().allMatch(access -> access.kind() == Access.Kind.INCREMENT);
  }

  /** The rows that cost no more than the loop, or than the array as it is declared. */
  private static Expr guess(Variable narrow, Stmt loop) {
    Expr rows = Exprs.integer(FEW_ROWS);
    if (Stmts.all(List.of(loop)).stream().filter(Repetition::isLongLoop).count() > 1) {
      rows = Exprs.integer(narrow.rank() == 1 ? MOST_ROWS : FEW_ROWS);
    } else if (loop instanceof Stmt.For counted) {
      rows = Integers.min(Integers.trips(counted), Exprs.integer(MOST_ROWS));
    }
    Expr least = rows;
    return narrow
        .declared()
        .filter(parameter -> parameter.rank() == narrow.rank())
        .flatMap(parameter -> parameter.extents().getFirst())
        .map(declared -> Exprs.is(declared, 1) ? least : declared)
        .orElse(least);
  }

  List<Stmt> before() {
    return before;
  }

  List<Stmt> after() {
    return after;
  }

  List<Stmt> redirect(List<Stmt> block) {
    return Stmts.rewrite(block, stmt -> strays.contains(stmt) ? List.of(stmt) : redirect(stmt));
  }

  private List<Stmt> redirect(Stmt original) {
    Stmt stmt =
        Stmts.readBy(original).contains(narrow)
            ? Stmts.mapOperands(original, operand -> Exprs.mapLoads(operand, this::read))
            : original;
    Optional<Load> written =
        Stmts.targets(stmt).stream().filter(target -> target.variable().equals(narrow)).findFirst();
    if (written.isEmpty()) {
      return List.of(stmt);
    }
    Load element = written.get();
    if (!(stmt instanceof Increment increment)) {
      Stmt clearing = new Assign(place.apply(element), Reals.zero(wide), stmt.span());
      return Stmts.concat(List.of(stmt), ifCovered(element, clearing, List.of()));
    }
    Expr term =
        Exprs.cast(
            wide,
            increment.value() instanceof Cast cast && cast.operand().type().isReal()
                ? cast.operand()
                : increment.value());
    Stmt stray = new Increment(element, increment.value(), increment.atomic(), stmt.span());
    strays.add(stray);
    return ifCovered(
        element,
        new Increment(place.apply(element), term, increment.atomic(), stmt.span()),
        spill.map(rest -> rest.keep(element, term)).orElse(List.of(stray)));
  }

  private Expr read(Load load) {
    if (!load.variable().equals(narrow) || Exprs.is(covered.apply(load), 0)) {
      return load;
    }
    Expr whole = Exprs.cast(narrow.type(), Reals.plus(Exprs.cast(wide, load), place.apply(load)));
    return Exprs.is(covered.apply(load), 1)
        ? whole
        : Exprs.select(covered.apply(load), whole, load);
  }

  private List<Stmt> ifCovered(Load element, Stmt inside, List<Stmt> outside) {
    Expr test = covered.apply(element);
    if (test instanceof Expr.IntConst) {
      return Exprs.is(test, 0) ? outside : List.of(inside);
    }
    return List.of(new If(test, List.of(inside), outside, inside.span()));
  }

  private void inScalars(List<Load> elements) {
    Map<Load, Load> sums = new LinkedHashMap<>();
    for (Load element : elements) {
      Load sum = Exprs.load(declare(List.of()));
      sums.put(element, sum);
      after.add(
          narrow.isScalar() ? addition(element, sum) : unlessZero(sum, addition(element, sum)));
    }
    place = element -> sums.getOrDefault(element, element);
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
    cover(sides);
    after.addAll(Visit.nests(visits, visit -> List.of(transfer(visit.sides(), List.of()))));
  }

  private void cover(List<Interval> box) {
    Variable sum = declare(box.stream().map(Interval::size).toList());
    place =
        element ->
            Exprs.load(
                sum,
                IntStream.range(0, box.size())
                    .mapToObj(
                        side ->
                            Integers.minus(coordinates.at(element).get(side), box.get(side).low()))
                    .toList());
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

  /**
   * Tests each subscript. Even a measured box may be left, since a compiler may round the reals
   * that give a subscript in one way when it measures and in another in the loop.
   */
  private void inBox(List<Interval> box) {
    cover(box);
    covered =
        element -> {
          List<Expr> tests = new ArrayList<>();
          for (int side = 0; side < box.size(); side++) {
            Expr at = Exprs.cast(Type.LONG, coordinates.at(element).get(side));
            tests.add(Exprs.binary(BinaryOp.GREATER_EQUAL, at, box.get(side).low()));
            tests.add(Exprs.binary(BinaryOp.LESS_EQUAL, at, box.get(side).high()));
          }
          return Integers.all(tests);
        };
    after.add(transfer(box, List.of()));
  }

  private Variable declare(List<Expr> extents) {
    Variable sum = Variable.array(narrow.name() + "_sum", wide, extents, Span.NONE);
    before.add(new Declare(sum, span));
    return sum;
  }

  /** Moves the sums of a box to the variable, under the subscripts that have been chosen. */
  private Stmt transfer(List<Interval> sides, List<Expr> chosen) {
    if (chosen.size() == sides.size()) {
      Load sum = place.apply(coordinates.element(chosen));
      return unlessZero(
          sum, addition(coordinates.element(chosen), sum), new Assign(sum, Reals.zero(wide), span));
    }
    Interval side = sides.get(chosen.size());
    Function<Expr, Stmt> rest =
        at -> transfer(sides, Stream.concat(chosen.stream(), Stream.of(at)).toList());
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
