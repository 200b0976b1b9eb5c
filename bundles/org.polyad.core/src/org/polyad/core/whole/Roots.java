package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Nest;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.source.Span;

/**
 * Writes, for one procedure, the code that carries roots along with pointers and notes passive
 * accesses.
 */
final class Roots {
  private final Analysis known;
  private final Tracking tracking;
  private final Map<Place, Place> twins = new HashMap<>();

  Roots(Analysis known) {
    this.known = known;
    this.tracking = known.tracking();
  }

  /** The register that holds the root of a local pointer, if that needs one. */
  Optional<Place> twin(Place pointer) {
    return pointer.isRegister() && tracking.holdsTracked(pointer)
        ? Optional.of(
            twins.computeIfAbsent(
                pointer,
                key ->
                    Place.local(
                        pointer.subject() + "_root", DataType.of(Type.INT), false, Span.NONE)))
        : Optional.empty();
  }

  Operand of(Place place) {
    return of(place.address());
  }

  Operand of(Address address) {
    return switch (address.origin()) {
      case Address.Of of when of.place().whole() instanceof Place.Named(Cell cell) ->
          Support.number(tracking.rooted().indexOf(cell) + 1);
      case Address.Stored(Place holder) when tracking.holdsTracked(holder) ->
          twin(holder)
              .map(Place::value)
              .orElseGet(
                  () ->
                      Operand.of(
                          Support.ask(
                              "follow",
                              Type.INT,
                              of(holder),
                              holder.address(),
                              region((Address) holder.value()))));
      default -> Support.number(0);
    };
  }

  Operand region(Address address) {
    return Support.number(known.regions().target(address).number());
  }

  /** A new root, for data without derivatives of the caller's. */
  Operand fresh(Address address) {
    return Operand.of(
        Support.ask(
            "given",
            Type.INT,
            address,
            new Address.Null(DataType.NOTHING.pointer()),
            region(address),
            Support.number(0),
            Support.number(0)));
  }

  /** What must precede a statement that is no call. */
  List<Stmt> before(Stmt stmt) {
    Span span = stmt.span();
    return switch (stmt) {
      case Create create ->
          twin(create.cell().place()).map(twin -> twin.declaration(span)).stream().toList();
      case Store(Place target, Address value, Span at) when tracking.holdsTracked(target) ->
          twin(target)
              .map(
                  twin ->
                      twin.value().equals(of(value))
                          ? List.<Stmt>of()
                          : List.of(twin.set(of(value), span)))
              .orElseGet(
                  () ->
                      List.of(
                          Support.call(
                              "bind", span, of(target), target.address(), value, of(value))));
      case Store(Place target, Operand.Number(Expr value), Span at) ->
          Stmts.concat(passive(target, value, span), note("sets", target, span));
      case Assign assign ->
          passive(new Place.Register(assign.target().variable()), assign.value(), span);
      default -> List.of();
    };
  }

  /** If a passive real turned out to be an active one too, its derivative would be lost. */
  List<Stmt> passive(Place target, Expr value, Span span) {
    return known.flows().isUseful(known.flows().node(target))
        ? Flows.carriers(value).stream()
            .distinct()
            .flatMap(source -> note("sees", source, span).stream())
            .toList()
        : List.of();
  }

  /** Likewise for the arrays of a library's routine that needs no derivative. */
  List<Stmt> passive(Nest nest, Span span) {
    List<Stmt> notes = new ArrayList<>();
    Set<Variable> written = Stmts.written(nest.kernel().body());
    Wrapper.ranges(nest)
        .forEach(
            (array, range) -> {
              Address start = nest.arrays().get(array);
              Region region = known.regions().target(start);
              if (tracking.isChecking()
                  && array.type().isReal()
                  && !known.flows().isActive(region)
                  && tracking.isTracked(region)) {
                notes.add(
                    Support.call(
                        "note",
                        span,
                        of(start),
                        start,
                        Support.bytes(range, array.type()),
                        Support.number(
                            Support.PASSIVE | (written.contains(array) ? Support.WRITTEN : 0))));
              }
            });
    return notes;
  }

  private List<Stmt> note(String helper, Place place, Span span) {
    return tracking.isChecking()
            && !place.isRegister()
            && place.type().isReal()
            && !known.flows().hasDerivative(place)
            && tracking.isTracked(known.regions().of(place))
            && !of(place).equals(Support.number(0))
        ? List.of(Support.call(helper, span, of(place), place.address()))
        : List.of();
  }
}
