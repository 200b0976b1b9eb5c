package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Usage;
import org.polyad.core.verify.Verifier;

/**
 * How a routine finds out which of the caller's memory it uses, for the test of overlap. The range
 * of each array comes from the first of these that has it:
 *
 * <ol>
 *   <li>isl, or interval arithmetic;
 *   <li>a {@link Measure} on entry, where that is cheap beside the function;
 *   <li>{@link Probes} in the function's own loops. The test must then wait for the last.
 * </ol>
 */
public final class Survey {
  /** Beyond this size, a bound is slower to read than the code that measures it. */
  private static final int LARGEST_BOUND = 120;

  /** With more subscripts for one array, a pass of its own is cheaper. */
  private static final int MOST_PROBES = 2;

  /**
   * What is known of a family whose range is not contiguous, or not known to be.
   *
   * @param hull holds its {@link Sides#unbounded} subscripts; not given for a table whose runs need
   *     none
   * @param watched whether the hull has its values only after the last probe
   * @param guess on entry, a range of the first subscript that is likely to hold all
   * @param runs all that it uses, without gaps, over the source's subscripts
   */
  public record Use(
      List<Interval> hull, boolean watched, Optional<Interval> guess, List<Visit> runs) {
    /** All that it evaluates. */
    public Stream<Expr> operands() {
      return Stream.concat(
          Stream.concat(hull.stream(), guess.stream())
              .flatMap(side -> Stream.of(side.low(), side.high())),
          runs.stream().flatMap(Visit::operands));
    }
  }

  private final Routine routine;
  private final Visits visits;
  private final SharedSums sums;
  private final Map<Variable, Use> uses = new LinkedHashMap<>();
  private final Map<Variable, Measure> watches = new LinkedHashMap<>();
  private final Map<Variable, Interval> presumptions = new HashMap<>();

  /** Arrays that are used at the same subscripts share a measure. */
  private final Map<Set<List<Object>>, Interval> measured = new HashMap<>();

  private final Map<Object, Measure> watchesByCourse = new HashMap<>();

  private final List<Stmt> entry = new ArrayList<>();
  private final List<Stmt> exit = new ArrayList<>();

  /** Surveys the families that pass a test. */
  public Survey(Routine routine, Predicate<Family> wanted) {
    this.routine = routine;
    this.visits = new Visits(routine.footprint().body());
    this.sums = SharedSums.of(routine, true);
    Family.all(routine).stream()
        .filter(family -> family.source().rank() > 0 && wanted.test(family))
        .forEach(family -> uses.put(family.source(), use(family)));
  }

  public SharedSums sums() {
    return sums;
  }

  /** By the source of each family. */
  public Map<Variable, Use> uses() {
    return uses;
  }

  /** Declares the scalars that hulls and guesses read, before the function's own code. */
  public List<Stmt> entry() {
    return entry;
  }

  /** Completes the hulls that are watched. */
  public List<Stmt> exit() {
    return exit;
  }

  /** The scalars that probes write. */
  public Set<Variable> watchedEnds() {
    return watches.values().stream().flatMap(Measure::variables).collect(Collectors.toSet());
  }

  private Use use(Family family) {
    Variable array = family.source();
    boolean rows = array.layout() == Variable.Layout.ROWS;
    List<Access> accesses = visits.accesses().to(array);
    // One that the original lacks, such as a sparse pattern, shows only in the routine.
    boolean original = routine.original().inScope().contains(array);
    Optional<List<Visit>> inAdvance = visits.inAdvance(array).filter(any -> original);
    if (rows && inAdvance.isPresent()) {
      return new Use(List.of(), false, Optional.empty(), Runs.of(array, visits, List.of()));
    }
    Optional<Interval> proven =
        Optional.ofNullable(
                routine.used().getOrDefault(array, routine.footprint().hulls().get(array)))
            .map(range -> new Interval(range.first(), range.last()));
    Optional<Interval> bounded =
        proven.or(() -> original && !rows ? bound(accesses) : Optional.empty());
    if (proven.isPresent() || bounded.isPresent() && inAdvance.isPresent()) {
      return known(array, bounded.orElseThrow());
    }
    Optional<Interval> guess = bounded.or(() -> stated(array));
    boolean needsGuess =
        guess.isEmpty()
            && sums.flag().isPresent()
            && family.members().stream().anyMatch(sums.kinds()::containsKey);
    if (inAdvance.isPresent() && (needsGuess || pays(accesses, inAdvance.get()))) {
      return known(array, measure(inAdvance.get()));
    }
    if (needsGuess && !rows) {
      guess = visits.atLeast(accesses, Sides::unbounded).map(this::measure);
    }
    boolean narrow =
        isNarrow(family)
            && stated(array).filter(range -> range.high().type() != Type.INT).isEmpty();
    // Where the runs tell the truth, the hull may be too large, and so start as the stated range.
    Optional<Interval> presumed = stated(array).filter(any -> inAdvance.isPresent());
    presumed.ifPresent(range -> presumptions.put(array, range));
    Measure watch =
        watchesByCourse.computeIfAbsent(
            inAdvance
                .<Object>map(found -> List.of(Visit.courses(found), presumed, narrow))
                .orElse(array),
            any -> start(Measure.of(array, rows ? array.rank() : 1, narrow), presumed));
    watches.put(array, watch);
    return new Use(
        watch.sides(),
        true,
        guess,
        original
            ? Runs.of(array, visits, watch.sides())
            : List.of(Runs.all(array, watch.sides().getFirst())));
  }

  private Measure start(Measure watch, Optional<Interval> presumed) {
    entry.addAll(presumed.map(watch::startAs).orElse(watch.start()));
    exit.addAll(presumed.isPresent() ? List.of() : watch.finish());
    return watch;
  }

  private Use known(Variable array, Interval hull) {
    return new Use(List.of(hull), false, Optional.of(hull), Runs.of(array, visits, List.of(hull)));
  }

  private Optional<Interval> bound(List<Access> accesses) {
    List<Interval> ranges = new ArrayList<>();
    for (Access access : accesses) {
      Interval side = Sides.likely(access).getFirst();
      Bounds bounds =
          new Bounds(Frame.countedLoops(access.site().frames()), visits.accesses()::isStable);
      Optional<Interval> low = bounds.of(side.low());
      Optional<Expr> high = bounds.upper(side.high());
      // The bound of a remainder whose sign is not known reaches into the array before.
      boolean loose =
          !Integers.isHarmless(side.low())
              && low.filter(range -> range.low() instanceof IntConst).isEmpty();
      if (low.isEmpty() || high.isEmpty() || loose) {
        return Optional.empty();
      }
      ranges.add(new Interval(low.get().low(), high.get()));
    }
    Interval hull = new Interval(Integers.ZERO, Exprs.integer(-1));
    List<Interval> distinct = ranges.stream().distinct().toList();
    for (int at = 0; at < distinct.size(); at++) {
      hull = at == 0 ? distinct.getFirst() : hull.hull(distinct.get(at));
      if (Exprs.size(hull.low()) + Exprs.size(hull.high()) > LARGEST_BOUND) {
        return Optional.empty();
      }
    }
    return Optional.of(hull);
  }

  /** A constant extent is too often a placeholder to guess from. */
  private Optional<Interval> stated(Variable array) {
    return Stated.given(array, routine.request())
        .map(count -> Stated.rows(array, count))
        .or(() -> array.extents().getFirst().filter(rows -> !(rows instanceof IntConst)))
        .filter(visits.accesses()::isStable)
        .map(rows -> new Interval(Integers.ZERO, Integers.plus(Sides.signed(rows), -1)));
  }

  /**
   * A pass of its own reads the indices once more, which probes do not. It pays if it takes no
   * loop, or spares many probes, or those of a time loop. Without the values, no loop may be left
   * to probe.
   */
  private boolean pays(List<Access> accesses, List<Visit> found) {
    return routine.request().gradientOnly()
        || found.stream().noneMatch(Visit::loops)
        || found.stream().filter(Visit::loops).count() > MOST_PROBES
        || found.stream().anyMatch(Visit::endsInShortLoop)
        || IntStream.range(0, found.size())
            .anyMatch(
                at ->
                    found.get(at).loops()
                        && !found.get(at).runs(accesses.get(at).site().loops().getFirst().owner()));
  }

  private Interval measure(List<Visit> found) {
    if (found.isEmpty()) {
      return new Interval(Integers.ZERO, Exprs.integer(-1));
    }
    return measured.computeIfAbsent(
        Visit.courses(found),
        any -> {
          Measure measure = Measure.of(found);
          entry.addAll(measure.take(found));
          return measure.sides().getFirst();
        });
  }

  private boolean isNarrow(Family family) {
    return Usage.accesses(sums.body()).stream()
            .filter(load -> family.members().contains(load.variable()))
            .flatMap(load -> load.subscripts().stream())
            .allMatch(subscript -> Sides.signed(subscript).type() == Type.INT)
        && Stmts.all(sums.body()).stream().noneMatch(Invoke.class::isInstance);
  }

  /** The routine, with its probes, and with the loops that shared sums need. */
  public Routine routine() {
    List<Stmt> fitted =
        new ThreadCopies(routine, this::hullOnEntry, this::beyondCopies).fit(sums.body());
    if (watches.isEmpty()) {
      return Stmts.areSame(fitted, sums.body()) ? routine.withBody(fitted) : verified(fitted);
    }
    // Where the values are computed, the derivatives go nowhere that they do not.
    Map<Variable, Family> probed = new HashMap<>();
    for (Family family : Family.all(routine)) {
      if (watches.containsKey(family.source())) {
        (routine.request().gradientOnly() ? family.members() : List.of(family.source()))
            .forEach(member -> probed.put(member, family));
      }
    }
    List<Stmt> body = Freshen.apply(fitted, routine.procedure().inScope());
    Predicate<Stmt> matters =
        routine.request().gradientOnly() ? any -> true : computingValues(body);
    Accesses accesses = new Accesses(body);
    List<Stmt> watched =
        Probes.insert(
            body,
            accesses,
            access ->
                Optional.ofNullable(probed.get(access.variable()))
                    .filter(
                        family ->
                            matters.test(access.site().stmt())
                                && !isUnderMarks(access)
                                && !isTestedAnyway(access, family, accesses))
                    .map(family -> sides(access, family)),
            visit -> probe(visit, Objects.requireNonNull(probed.get(visit.array()))));
    Set<Variable> ends = watchedEnds();
    return verified(
        Stmts.rewrite(
            watched, stmt -> List.of(stmt instanceof For loop ? reducing(loop, ends) : stmt)));
  }

  private Routine verified(List<Stmt> body) {
    return routine.withBody(Verifier.afterChanging(routine, verifier -> body));
  }

  private Optional<Interval> hullOnEntry(Family family) {
    return Optional.ofNullable(uses.get(family.source()))
        .filter(use -> !use.watched())
        .flatMap(Use::guess);
  }

  private List<Stmt> beyondCopies(Family family, Interval row) {
    return presumptions.containsKey(family.source())
        ? watchOf(family).include(new Visit(family.source(), List.of(), List.of(row)))
        : List.of();
  }

  /**
   * Whether {@link ThreadCopies} makes the test of a probe, in the same block and for the same row.
   */
  private boolean isTestedAnyway(Access access, Family family, Accesses accesses) {
    if (!presumptions.containsKey(family.source()) || access.anywhere()) {
      return false;
    }
    List<Frame> frames = access.site().frames();
    Expr row = Sides.signed(access.load().subscripts().getFirst());
    Expr inside =
        Confinement.isInside(
            List.of(new Interval(row, row)),
            List.of(Objects.requireNonNull(presumptions.get(family.source())).size()));
    return !frames.isEmpty()
        && !Exprs.reads(row, variable -> accesses.writesTo(variable).size() > 1)
        && Stmts.blocks(frames.getLast().owner()).get(frames.getLast().taken() ? 0 : 1).stream()
            .anyMatch(
                stmt ->
                    stmt instanceof If test
                        && test.condition().equals(inside)
                        && watchOf(family)
                            .variables()
                            .allMatch(Stmts.written(test.whenFalse())::contains));
  }

  /** A snapshot goes only where the statements that it serves do. */
  private static boolean isUnderMarks(Access access) {
    return access.site().frames().stream()
        .anyMatch(
            frame ->
                frame.owner() instanceof If test
                    && Exprs.reads(test.condition(), read -> read.use() == Variable.Use.MARKS));
  }

  /** The statements that more than the derivatives rest on. */
  private Predicate<Stmt> computingValues(List<Stmt> body) {
    Set<Variable> values = routine.procedure().outputs();
    Family.all(routine).forEach(family -> values.removeAll(family.kinds().keySet()));
    Set<Stmt> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    kept.addAll(Stmts.all(DeadCode.remove(body, values)));
    return stmt -> Stmts.all(List.of(stmt)).stream().anyMatch(kept::contains);
  }

  /** A test that always passes costs less than a minimum and a maximum. */
  private List<Stmt> probe(Visit visit, Family family) {
    List<Stmt> include = watchOf(family).include(visit);
    return Optional.ofNullable(presumptions.get(family.source()))
        .map(range -> Confinement.isOutside(visit.sides().getFirst(), range.size()))
        .map(
            outside ->
                Exprs.is(outside, 0)
                    ? List.<Stmt>of()
                    : List.<Stmt>of(new If(outside, include, List.of(), Span.NONE)))
        .orElse(include);
  }

  private Measure watchOf(Family family) {
    return Objects.requireNonNull(watches.get(family.source()));
  }

  private List<Interval> sides(Access access, Family family) {
    List<Interval> sides =
        new ArrayList<>(Sides.likely(access).subList(0, watchOf(family).sides().size()));
    family
        .directionsInRow(access.variable(), routine)
        .ifPresent(
            count -> {
              Expr column = Integers.apply(BinaryOp.DIVIDE, sides.removeLast().low(), count);
              sides.add(new Interval(column, column));
            });
    return sides;
  }

  /** Threads and lanes each keep their own least and greatest, as they do a sum. */
  private static For reducing(For loop, Set<Variable> ends) {
    List<Variable> own = Stmts.written(loop.body()).stream().filter(ends::contains).toList();
    return loop.run(
        loop.execution().withSums(sums -> Stream.concat(sums.stream(), own.stream()).toList()));
  }
}
