package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Overwrites;
import org.polyad.core.model.Site;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Sides;
import org.polyad.core.source.Span;

/**
 * Stores an array once for each step of a loop, where the reverse sweep has asked for several
 * copies. What a step leaves is what the next one finds, so both are one slot of the history.
 *
 * <pre>
 * for (t...) {                                   u_history[0] = u;
 *   a[t] = u; v = f(u); b[t] = u;                for (t...) {
 *   u = g(u, v);                     becomes       v = f(u); u = g(u, v); s += h(u);
 *   c[t] = u; s += h(u);                           u_history[t + 1] = u;
 * }                                              }
 * </pre>
 *
 * <p>The copies that it replaces are left to the removal of dead code.
 */
final class Histories {
  private final Reach reach;
  private final Stores stores;
  private final ValueRecovery values;
  private final List<Stored> stored = new ArrayList<>();

  /** The reads of an element in one statement, and where the reverse sweep gets their value. */
  private record Stored(Site site, Load read, Stores.Room room, Load copy) {}

  /** A stored read of the value that a step finds, or else of the one that it leaves. */
  private record Served(Stored stored, boolean onEntry) {}

  /**
   * What one slot holds.
   *
   * @param holds the test of whether a read's element is among those; any other has kept its value
   */
  private record Slot(
      List<Expr> extents,
      Function<Load, List<Expr>> position,
      List<Stmt> elements,
      List<Served> serves,
      Function<Stored, Expr> holds) {
    Slot(State state, List<Served> serves) {
      this(state.extents(), state.position(), state.elements(), serves, any -> Exprs.TRUE);
    }
  }

  Histories(Reach reach, Stores stores, ValueRecovery values) {
    this.reach = reach;
    this.stores = stores;
    this.values = values;
  }

  /** Notes a read of an array that the forward sweep stores. */
  void note(Site site, Load read, Stores.Room room, Load copy) {
    stored.add(new Stored(site, read, room, copy));
  }

  /** The variables that a repeat must compute, in case a history takes a copy's place. */
  Stream<Variable> subscripts() {
    return stored.stream()
        .flatMap(one -> one.read().subscripts().stream())
        .flatMap(subscript -> Exprs.loads(subscript).stream())
        .map(Load::variable);
  }

  /** Whether the reverse sweep finds a step's slot without any further value. */
  private boolean startsAreFixed(For loop) {
    return Stream.concat(
            Frame.countedLoops(reach.accesses().site(loop).frames()).stream(), Stream.of(loop))
        .noneMatch(
            each ->
                Exprs.reads(
                    each.low(),
                    variable ->
                        !reach.isCounter(variable) && !reach.accesses().leavesAlone(variable)));
  }

  /** Makes the histories that save memory, and gives their elements in the place of the copies'. */
  Map<Load, Expr> merge() {
    Map<Load, Expr> others = new HashMap<>();
    for (Stmt stmt : Stmts.all(reach.body())) {
      if (stmt instanceof For loop && loop.step() > 0 && startsAreFixed(loop)) {
        Site site = reach.accesses().site(loop);
        stored.stream()
            .filter(one -> one.site().isInside(site) && !others.containsKey(one.copy()))
            .collect(
                Collectors.groupingBy(
                    one -> one.read().variable(), LinkedHashMap::new, Collectors.toList()))
            .forEach((array, some) -> others.putAll(merge(loop, array, some)));
      }
    }
    return others;
  }

  private Map<Load, Expr> merge(For loop, Variable array, List<Stored> some) {
    Site site = reach.accesses().site(loop);
    Accesses own = new Accesses(List.of(loop));
    Predicate<List<Stored>> wasteful =
        copies ->
            rooms(copies.stream()).size() > 1
                || copies.stream().anyMatch(one -> isGathered(one, own));
    if (!wasteful.test(some)
        || own.declaration(array).isPresent()
        || reach.box(some.getFirst().site().enclosing(site.frames().size() + 1), 0).isEmpty()) {
      return Map.of();
    }
    List<Served> served = served(loop, some);
    if (!wasteful.test(served.stream().map(Served::stored).toList())) {
      return Map.of();
    }
    boolean gathered = served.stream().anyMatch(one -> isGathered(one.stored(), own));
    Stream<Access> swept =
        Stream.concat(
            served.stream().flatMap(one -> reads(own, one.stored()).stream()),
            gathered ? own.writesTo(array).stream() : Stream.empty());
    return whole(array, served, swept, site)
        .or(() -> gathered ? written(array, served, own, site) : Optional.empty())
        .or(() -> part(served, own, site))
        .map(slot -> history(loop, array, slot))
        .orElse(Map.of());
  }

  /**
   * Whether a nest reads at subscripts that depend on data, and feeds the steps. Unlike one that
   * takes samples for a misfit, it is likely to read more than the array has.
   */
  private boolean isGathered(Stored one, Accesses own) {
    Site site = own.site(one.site().stmt());
    return site.loops().size() > 1
        && one.read().subscripts().stream()
            .anyMatch(
                subscript ->
                    Exprs.reads(
                        subscript,
                        read ->
                            !read.isScalar()
                                || own.privateDepth(read) > 1 && !reach.isCounter(read)))
        && Stmts.written(List.of(site.loops().get(1).owner())).stream()
            .anyMatch(
                array ->
                    !array.isScalar()
                        && own.privateDepth(array) <= 1
                        && own.to(array).stream().anyMatch(access -> !access.writes()));
  }

  private static List<Variable> rooms(Stream<Stored> some) {
    return some.map(one -> one.room().array()).distinct().toList();
  }

  private List<Served> served(For loop, List<Stored> some) {
    Site site = reach.accesses().site(loop);
    Accesses step = new Accesses(loop.body());
    Overwrites overwrites =
        new Overwrites(
            reach.solver(), Frame.enter(reach.around(site), loop, true, site.order()), step);
    List<Served> served = new ArrayList<>();
    for (Stored one : some) {
      List<Access> reads = reads(step, one);
      if (reads.stream().allMatch(read -> overwrites.seesEntryValue(read, 0))) {
        served.add(new Served(one, true));
      } else if (reads.stream().allMatch(overwrites::survives)) {
        served.add(new Served(one, false));
      }
    }
    return served;
  }

  private static List<Access> reads(Accesses accesses, Stored one) {
    return accesses.of(one.site().stmt()).stream()
        .filter(access -> !access.writes() && access.load().equals(one.read()))
        .toList();
  }

  /** All of a local, if each step needs about all of it. That serves any subscript. */
  private Optional<Slot> whole(
      Variable array, List<Served> served, Stream<Access> swept, Site site) {
    if (reach.whole().declaration(array).isEmpty()
        || !array.knownExtents().stream().allMatch(extent -> reach.isLasting(extent, site))
        || swept.noneMatch(access -> sweeps(access, site))) {
      return Optional.empty();
    }
    Span span = site.stmt().span();
    if (array.layout() != Variable.Layout.FLAT || array.rank() == 1) {
      return Optional.of(new Slot(State.inBox(array, true, array.knownExtents(), span), served));
    }
    // A flat table may be read as one long row.
    Expr count = Flattening.count(array);
    Variable counter = Variable.scalar("k", Type.LONG, Span.NONE);
    Load element = Flattening.element(array, Exprs.load(counter));
    return Optional.of(
        new Slot(
            List.of(count),
            load -> List.of(Flattening.offset(load)),
            List.of(
                Integers.loop(
                    counter,
                    Integers.ZERO,
                    Integers.plus(count, -1),
                    List.of(new Assign(element, element, span)),
                    span)),
            served,
            any -> Exprs.TRUE));
  }

  /** Whether a read comes to about all elements of its array in one step. */
  private boolean sweeps(Access read, Site site) {
    Set<Variable> inner =
        Frame.countedLoops(read.site().frames()).stream()
            .skip(1)
            .map(For::counter)
            .collect(Collectors.toSet());
    Load load = read.load();
    if (Exprs.reads(
        load,
        variable ->
            !variable.equals(load.variable())
                && !inner.contains(variable)
                && (!variable.isScalar()
                    || isCounter(variable, site)
                    || reach.isNested(variable)))) {
      return false;
    }
    return Flattening.isUnsplit(load)
        ? Exprs.reads(load, inner::contains)
        : Box.around(List.of(read), expr -> reach.isLasting(expr, site))
            .filter(
                box ->
                    box.isAboutAll(load.variable().knownExtents())
                        && 2 * constantPart(box.extents())
                            > constantPart(load.variable().knownExtents()))
            .isPresent();
  }

  private boolean isCounter(Variable variable, Site site) {
    return reach.isCounter(variable)
        || Frame.countedLoops(reach.around(site)).stream()
            .anyMatch(loop -> loop.counter().equals(variable));
  }

  /**
   * The stretch of a vector that each step surely writes, if nothing from then on writes elsewhere.
   */
  private Optional<Slot> written(Variable array, List<Served> served, Accesses own, Site site) {
    Accesses all = reach.accesses();
    return own.writesTo(array).stream()
        .filter(
            write ->
                array.rank() == 1
                    && !write.anywhere()
                    && write.site().frames().size() == 2
                    && write.site().frames().getLast().owner() instanceof For inner
                    && Math.abs(inner.step()) == 1
                    && own.isInvariant(
                        Integers.minus(
                            write.load().subscripts().getFirst(), Exprs.load(inner.counter())))
                    && own.isInvariant(inner.low())
                    && own.isInvariant(inner.high()))
        .map(
            write -> {
              For inner = (For) write.site().frames().getLast().owner();
              Expr shift =
                  Integers.minus(write.load().subscripts().getFirst(), Exprs.load(inner.counter()));
              return new Interval(
                  Integers.plus(inner.low(), shift), Integers.plus(inner.high(), shift));
            })
        .filter(
            stretch ->
                Stream.of(stretch.low(), stretch.high())
                    .allMatch(
                        end -> reach.isLasting(end, site) && !Exprs.reads(end, reach::isCounter)))
        .filter(
            stretch ->
                all.writesTo(array).stream()
                    .filter(write -> write.site().order() >= site.enclosing(0).order())
                    .allMatch(write -> surelyIn(stretch, write)))
        .findFirst()
        .map(
            stretch -> {
              Box box = new Box(List.of(stretch));
              Span span = site.stmt().span();
              return new Slot(
                  box.extents(),
                  box::position,
                  box.visit(array, span, element -> List.of(new Assign(element, element, span))),
                  served,
                  one ->
                      reads(all, one).stream().allMatch(read -> surelyIn(stretch, read))
                          ? Exprs.TRUE
                          : isIn(stretch, one.read()));
            });
  }

  private boolean surelyIn(Interval stretch, Access access) {
    return !access.anywhere()
        && reach.solver().holdsAt(reach.accesses(), access, isIn(stretch, access.load()));
  }

  private static Expr isIn(Interval stretch, Load element) {
    Expr subscript = Sides.signed(element.subscripts().getFirst());
    return Integers.all(
        List.of(
            Integers.apply(BinaryOp.LESS_EQUAL, stretch.low(), subscript),
            Integers.apply(BinaryOp.LESS_EQUAL, subscript, stretch.high())));
  }

  /** The elements that the largest copies hold, if a box around them is smaller than all those. */
  private Optional<Slot> part(List<Served> served, Accesses own, Site site) {
    Function<Variable, List<Expr>> perStep =
        room -> room.knownExtents().stream().skip(site.loops().size() + 1L).toList();
    long most =
        served.stream()
            .mapToLong(one -> longSides(perStep.apply(one.stored().room().array())))
            .max()
            .orElseThrow();
    List<Served> largest =
        served.stream()
            .filter(one -> longSides(perStep.apply(one.stored().room().array())) == most)
            .toList();
    double before =
        rooms(largest.stream().map(Served::stored)).stream()
            .map(perStep)
            .mapToDouble(Histories::constantPart)
            .sum();
    List<Access> reads =
        largest.stream().flatMap(one -> reads(own, one.stored()).stream()).toList();
    Footprints footprints =
        new Footprints(reach.solver(), reach.around(site), own, site.stmt().span());
    return State.existing(reads, true, footprints, reach, site)
        .filter(
            state -> longSides(state.extents()) <= most && constantPart(state.extents()) < before)
        .map(state -> new Slot(state, largest));
  }

  private static long longSides(List<Expr> extents) {
    return extents.stream().filter(extent -> !(extent instanceof IntConst)).count();
  }

  private static double constantPart(List<Expr> extents) {
    return extents.stream()
        .mapToDouble(extent -> extent instanceof IntConst size ? size.value() : 1)
        .reduce(1, (left, right) -> left * right);
  }

  private Map<Load, Expr> history(For loop, Variable array, Slot slot) {
    Site site = reach.accesses().site(loop);
    boolean entries = slot.serves().stream().anyMatch(Served::onEntry);
    boolean exits = !slot.serves().stream().allMatch(Served::onEntry);
    int shift = entries && exits ? 1 : 0;
    Bounds outer = reach.bounds(site, 0);
    List<Expr> extents =
        Stream.concat(
                Stream.of(
                    Integers.plus(Stores.position(loop, loop.low(), loop.high()), 1L + shift)),
                slot.extents().stream())
            .flatMap(extent -> outer.upper(extent).stream())
            .toList();
    if (extents.size() <= slot.extents().size()) {
      return Map.of();
    }
    Span span = slot.serves().getFirst().stored().read().span();
    Stores.Room room =
        stores.store(array.name() + "_history", array.type(), extents, site, 0, span);
    BiFunction<Expr, Load, Load> place =
        (number, element) ->
            values.element(
                room,
                Stream.concat(Stream.of(number), slot.position().apply(element).stream()).toList(),
                0);
    Function<Expr, List<Stmt>> copy =
        number ->
            Footprints.forEach(
                slot.elements(),
                element -> List.of(new Assign(place.apply(number, element), element, loop.span())));
    Expr step = Stores.position(loop, loop.low(), Exprs.load(loop.counter()));
    if (shift > 0) {
      stores.add(
          loop,
          Stores.Position.BEFORE,
          0,
          () ->
              List.of(
                  new If(
                      Integers.apply(BinaryOp.LESS_EQUAL, loop.low(), loop.high()),
                      copy.apply(Stores.position(loop, loop.low(), loop.low())),
                      List.of(),
                      loop.span())));
    }
    stores.add(
        loop,
        exits ? Stores.Position.BODY_END : Stores.Position.BODY_START,
        0,
        () -> copy.apply(Integers.plus(step, shift)));
    Map<Load, Expr> others = new HashMap<>();
    for (Served one : slot.serves()) {
      Load read = one.stored().read();
      Load kept = place.apply(one.onEntry() ? step : Integers.plus(step, shift), read);
      Expr held = slot.holds().apply(one.stored());
      others.put(one.stored().copy(), Exprs.is(held, 1) ? kept : Exprs.select(held, kept, read));
      values.report(
          read.span().isKnown() ? read.span() : one.stored().site().stmt().span(),
          Notation.of(read),
          room,
          0,
          "overwritten, so copied once in each iteration of the loop at line "
              + loop.span().line());
    }
    return others;
  }
}
