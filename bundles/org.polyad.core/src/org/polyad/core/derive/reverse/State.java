package org.polyad.core.derive.reverse;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Bounds;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Box;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Site;
import org.polyad.core.normalize.Flattening;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Span;

/**
 * A variable that a time loop or a solver reads and that does not keep its value, with the code
 * that visits its elements.
 *
 * @param carried false for scratch space, which each step writes before it reads it
 * @param extents of one copy
 * @param position of an element within a copy
 * @param elements loops as {@link Footprints#forEach} takes them
 */
public record State(
    Variable variable,
    boolean carried,
    List<Expr> extents,
    Function<Load, List<Expr>> position,
    List<Stmt> elements) {
  /** The variables that a step must be able to recompute. */
  public static List<Variable> variables(Reach reach, Stmt loop) {
    Set<Variable> own = Stmts.declared(List.of(loop));
    return Stmts.all(Stmts.blocks(loop).getFirst()).stream()
        .flatMap(stmt -> reach.accesses().of(stmt).stream())
        .filter(
            access ->
                !access.writes() && !own.contains(access.variable()) && !reach.isIntact(access))
        .map(Access::variable)
        .distinct()
        .toList();
  }

  /** The elements that the code at a site surely touches, if it touches no others. */
  public static Optional<State> touched(
      Variable variable, boolean carried, Footprints footprints, Reach reach, Site site) {
    return existing(footprints.accesses().to(variable), carried, footprints, reach, site);
  }

  /** The elements that some accesses may touch, if the code around them surely touches those. */
  public static Optional<State> existing(
      List<Access> some, boolean carried, Footprints footprints, Reach reach, Site site) {
    if (some.isEmpty() || some.getFirst().variable().isScalar()) {
      return Optional.empty();
    }
    Variable variable = some.getFirst().variable();
    return Box.around(some, expr -> reach.isLasting(expr, site))
        .filter(box -> footprints.safeToCopy(some).size() == some.size())
        .flatMap(
            box ->
                footprints
                    .visit(some)
                    .filter(code -> reach.isLasting(code, variable, site))
                    .map(code -> new State(variable, carried, box.extents(), box::position, code)));
  }

  /** All elements, or of a parameter whose extent is open, all that the function changes. */
  public static Optional<State> whole(
      Variable variable, boolean carried, Context context, Reach reach, Site site) {
    return whole(
        variable, carried, context, reach, site, () -> context.ranges().amongUsed(variable));
  }

  /**
   * @param lastResort elements that the caller marks as the function runs
   */
  public static Optional<State> whole(
      Variable variable,
      boolean carried,
      Context context,
      Reach reach,
      Site site,
      Supplier<Optional<Ranges.Elements>> lastResort) {
    Span span = site.stmt().span();
    Optional<State> state =
        variable.knownExtents().size() == variable.rank()
            ? Optional.of(inBox(variable, carried, variable.knownExtents(), span))
            : written(
                    variable,
                    carried,
                    new Footprints(reach.solver(), List.of(), context.ranges().accesses(), span))
                .or(
                    () ->
                        context
                            .ranges()
                            .written(variable)
                            .or(lastResort)
                            .map(elements -> among(variable, carried, elements, span)));
    return state.filter(
        found -> found.extents().stream().allMatch(extent -> reach.isLasting(extent, site)));
  }

  /** A box around all elements of an array that the function reads or writes. */
  public static Optional<Box> hull(Variable array, Ranges ranges) {
    Optional<List<Interval>> leading =
        array.knownExtents().size() == array.rank() ? Optional.of(List.of()) : ranges.around(array);
    return leading.map(
        sides -> {
          List<Expr> others =
              array.extents().stream().skip(sides.size()).map(Optional::orElseThrow).toList();
          return new Box(
              Stream.concat(sides.stream(), Box.whole(others).sides().stream()).toList());
        });
  }

  /** All elements of an array with these extents. */
  public static State inBox(Variable variable, boolean carried, List<Expr> extents, Span span) {
    Box box = Box.whole(extents);
    return new State(
        variable,
        carried,
        box.extents(),
        box::position,
        box.visit(variable, span, element -> List.of(new Assign(element, element, span))));
  }

  /** Where isl can tell which those are, from the parameters alone. */
  private static Optional<State> written(Variable variable, boolean carried, Footprints function) {
    Accesses accesses = function.accesses();
    List<Access> writes = accesses.writesTo(variable);
    return Box.around(writes, accesses::isStable)
        .filter(box -> function.safeToCopy(writes).size() == writes.size())
        .flatMap(
            box ->
                function
                    .visit(writes)
                    .filter(
                        code ->
                            Stmts.read(code).stream()
                                .allMatch(
                                    read -> read.equals(variable) || accesses.leavesAlone(read)))
                    .map(code -> new State(variable, carried, box.extents(), box::position, code)));
  }

  private static State among(
      Variable variable, boolean carried, Ranges.Elements elements, Span span) {
    Interval offsets = elements.offsets();
    Load counter = Exprs.load(Variable.scalar("k", Type.LONG, Span.NONE));
    Load element = Flattening.element(variable, Integers.plus(offsets.low(), counter));
    Stmt visit = new Assign(element, element, span);
    Stmt body =
        elements
            .marks()
            .<Stmt>map(marks -> new If(Exprs.load(marks, counter), List.of(visit), List.of(), span))
            .orElse(visit);
    return new State(
        variable,
        carried,
        List.of(offsets.size()),
        any -> List.of(counter),
        List.of(
            Integers.loop(
                counter.variable(),
                Integers.ZERO,
                Integers.plus(offsets.size(), -1),
                List.of(body),
                span)));
  }

  /** Extents that hold a copy in any iteration of the loops around a site. */
  public Optional<List<Expr>> room(Reach reach, Site site) {
    Bounds outer = reach.bounds(site, Stores.depth(reach, site, reach.provider(variable)));
    List<Expr> widest = extents.stream().flatMap(extent -> outer.upper(extent).stream()).toList();
    return Optional.of(widest).filter(found -> found.size() == extents.size());
  }

  /** An array for as many copies as the leading extents say. */
  public Variable storage(String suffix, List<Expr> leading) {
    return Variable.array(
        variable.name() + suffix,
        variable.type(),
        Stream.concat(leading.stream(), extents.stream()).toList(),
        Span.NONE);
  }

  /** Declares a copy, and fills it with what a function picks for each element. */
  public List<Stmt> copy(Variable storage, UnaryOperator<Load> source, Span span) {
    return Stmts.concat(
        List.of(new Stmt.Declare(storage, span)),
        forEach(
            storage,
            List.of(),
            (element, place) -> List.of(new Assign(place, source.apply(element), span))));
  }

  /** Runs some code on each element and its place in one of those copies. */
  public List<Stmt> forEach(
      Variable storage, List<Expr> leading, BiFunction<Load, Load, List<Stmt>> code) {
    return Footprints.forEach(
        elements,
        element ->
            code.apply(
                element,
                Exprs.load(
                    storage,
                    Stream.concat(leading.stream(), position.apply(element).stream()).toList())));
  }
}
