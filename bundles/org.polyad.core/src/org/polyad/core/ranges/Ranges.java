package org.polyad.core.ranges;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.source.Span;

/**
 * Gives one derivation the ranges of the parameters that it must copy or mirror. It collects the
 * code that measures them on entry, and the stated counts that it has had to rely on instead.
 */
public final class Ranges {
  /**
   * Some elements of a contiguous array.
   *
   * @param offsets from the start of the array
   * @param marks if there may be gaps, whether each offset from the first on is among them
   */
  public record Elements(Interval offsets, Optional<Variable> marks) {}

  private final Request request;
  private final Visits visits;
  private final List<Stmt> entry = new ArrayList<>();
  private final Map<Variable, Confinement.Count> relied = new LinkedHashMap<>();
  private final Map<Variable, Interval> claims = new LinkedHashMap<>();
  private final Map<Variable, Optional<Elements>> written = new HashMap<>();
  private final Map<Variable, Optional<Elements>> amongUsed = new HashMap<>();

  public Ranges(Procedure procedure, Request request) {
    this.request = request;
    this.visits = Visits.ofDerivative(procedure.body());
  }

  /** Those of the whole procedure. */
  public Accesses accesses() {
    return visits.accesses();
  }

  /** Must run before all else. What nothing reads of it is dead code. */
  public List<Stmt> entry() {
    return entry;
  }

  /** The counts for which the procedure needs a {@link Confinement}. */
  public Map<Variable, Confinement.Count> relied() {
    return relied;
  }

  /** The offsets that are saved and put back whether or not the procedure uses them. */
  public Map<Variable, Interval> claims() {
    return claims;
  }

  /** Sides that hold all the subscripts of a parameter: {@link Sides#unbounded}. */
  public Optional<List<Interval>> around(Variable array) {
    return visits
        .atLeast(accesses().to(array), Sides::unbounded)
        .filter(found -> !found.isEmpty())
        .map(this::measure)
        .or(
            () ->
                stated(array, true)
                    .map(count -> Box.whole(List.of(Stated.rows(array, count))).sides()));
  }

  /**
   * The elements of a parameter that the procedure writes. The gaps between them may belong to
   * another array, so whoever puts old values back must leave them out.
   */
  public Optional<Elements> written(Variable array) {
    return array.layout() == Variable.Layout.ROWS
        ? Optional.empty()
        : written.computeIfAbsent(array, any -> marked(array).or(() -> claimed(array)));
  }

  /** Only the user's word makes sure that elements exist which the function may leave alone. */
  private Optional<Elements> claimed(Variable array) {
    Optional<Interval> claim = Stated.given(array, request).flatMap(any -> withinStated(array));
    claim.ifPresent(offsets -> claims.put(array, offsets));
    return claim.map(offsets -> new Elements(offsets, Optional.empty()));
  }

  /** Offsets that hold all that the procedure writes of a parameter. Not all of them need exist. */
  public Optional<Interval> writable(Variable array) {
    return array.layout() == Variable.Layout.ROWS
        ? Optional.empty()
        : withinStated(array)
            .or(
                () ->
                    visits
                        .atLeast(accesses().writesTo(array), Sides::flat)
                        .filter(found -> !found.isEmpty())
                        .map(found -> measure(found).getFirst()));
  }

  /** As much of the stated extent as the subscripts of the writes leave possible. */
  private Optional<Interval> withinStated(Variable array) {
    Optional<Interval> possible =
        Box.around(accesses().writesTo(array), accesses()::isStable)
            .filter(box -> array.rank() == 1)
            .map(box -> box.sides().getFirst());
    return stated(array, false)
        .map(count -> new Interval(Integers.ZERO, Integers.plus(count, -1)))
        .map(all -> possible.map(side -> common(all, side)).orElse(all));
  }

  /** A local that says of each of some offsets whether it is written. */
  public static Variable marks(Variable array, Interval offsets) {
    return Variable.array(array.name() + "_written", Type.BOOL, List.of(offsets.size()), Span.NONE)
        .as(Variable.Use.MARKS);
  }

  private static Interval common(Interval one, Interval other) {
    return one.meet(new Interval(Sides.signed(other.low()), Sides.signed(other.high())));
  }

  private Optional<Elements> marked(Variable array) {
    return visits
        .exactly(accesses().writesTo(array), Sides::flat)
        .filter(found -> !found.isEmpty())
        .map(found -> mark(array, found));
  }

  /**
   * The elements that a parameter's writes come to if all tests of reals pass. They exist if they
   * lie among those that the procedure surely uses, and otherwise it fails on entry.
   */
  public Optional<Elements> amongUsed(Variable array) {
    if (array.layout() == Variable.Layout.ROWS) {
      return Optional.empty();
    }
    List<Visit> sure =
        accesses().to(array).stream()
            .flatMap(access -> visits.exactly(List.of(access), Sides::flat).stream())
            .flatMap(List::stream)
            .toList();
    return amongUsed.computeIfAbsent(
        array,
        any ->
            visits
                .atLeast(accesses().writesTo(array), Sides::flat)
                .filter(found -> !found.isEmpty() && !sure.isEmpty())
                .map(found -> requireWithin(mark(array, found), measure(sure).getFirst(), array)));
  }

  /** An array begins no later than where its pointer points. */
  private Elements requireWithin(Elements elements, Interval used, Variable array) {
    Interval offsets = elements.offsets();
    Expr exist =
        Integers.all(
            List.of(
                Integers.apply(
                    BinaryOp.GREATER_EQUAL, offsets.low(), Integers.min(used.low(), Integers.ZERO)),
                Integers.apply(BinaryOp.LESS_EQUAL, offsets.high(), used.high())));
    Expr none = Integers.apply(BinaryOp.LESS, offsets.high(), offsets.low());
    entry.add(
        new Require(
            Integers.apply(BinaryOp.OR, none, exist),
            "the size of %1$s is not known without --extent %1$s=COUNT".formatted(array.name()),
            Span.NONE));
    return elements;
  }

  private Elements mark(Variable array, List<Visit> writes) {
    Interval offsets = measure(writes).getFirst();
    Variable marks = marks(array, offsets);
    entry.add(new Declare(marks, Span.NONE));
    entry.addAll(
        Visit.nests(
            accesses().writesTo(array).stream().map(this::gapless).toList(),
            visit -> List.of(mark(visit.sides().getFirst(), marks, offsets.low()))));
    return new Elements(offsets, Optional.of(marks));
  }

  private Visit gapless(Access write) {
    Visits.Way way = visits.way(write);
    return way.to(
        List.of(way.side(Sides.flat(write).orElseThrow().getFirst()).orElseThrow()), true);
  }

  private static Stmt mark(Interval run, Variable marks, Expr first) {
    Function<Expr, Stmt> mark =
        offset ->
            new Assign(Exprs.load(marks, Integers.minus(offset, first)), Exprs.TRUE, Span.NONE);
    Variable counter = Variable.scalar("k", Type.LONG, Span.NONE);
    return run.low().equals(run.high())
        ? mark.apply(run.low())
        : Integers.loop(
            counter, run.low(), run.high(), List.of(mark.apply(Exprs.load(counter))), Span.NONE);
  }

  private List<Interval> measure(List<Visit> found) {
    Measure measure = Measure.of(found);
    entry.add(
        new Note(
            "The elements of " + found.getFirst().array().name() + " that are used", Span.NONE));
    entry.addAll(measure.take(found));
    return measure.sides();
  }

  private Optional<Expr> stated(Variable array, boolean forReads) {
    Optional<Expr> count =
        Stated.count(array, request)
            .filter(known -> accesses().isInvariant(known))
            .filter(
                any ->
                    accesses().to(array).stream()
                        .allMatch(
                            access ->
                                !forReads && !access.writes() || Sides.flat(access).isPresent()));
    count.ifPresent(
        known ->
            relied.merge(
                array,
                new Confinement.Count(known, forReads),
                (one, other) -> one.bindsReads() ? one : other));
    return count;
  }
}
