package org.polyad.core.whole;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.OffsetOf;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Gives roots to the caller's data, so that the run finds their derivatives. */
final class Entrances {
  private final Analysis known;
  private final Roots roots;
  private final Span span;
  private final boolean wide;
  private final List<Stmt> code;

  /** The parameter that holds the derivative of each chosen object. */
  private final Map<Place, Place> derivatives = new LinkedHashMap<>();

  /** For a Hessian, the tangent of each chosen object and that of its adjoint. */
  private final Map<Place, Map<Routine.Kind, Operand>> further = new HashMap<>();

  /** The root of what each object holds or points to. */
  private final Map<Place, Operand> made = new HashMap<>();

  /** It adds its statements to some code. */
  Entrances(Analysis known, Derived derived, List<Stmt> code, Span span) {
    this.known = known;
    this.roots = new Roots(known);
    this.wide = derived.hasManyDirections();
    this.code = code;
    this.span = span;
  }

  void give(Place object, Place derivative) {
    derivatives.put(object, derivative);
  }

  void giveFurther(Place object, Routine.Kind kind, Operand derivative) {
    further.computeIfAbsent(object, key -> new EnumMap<>(Routine.Kind.class)).put(kind, derivative);
  }

  Optional<Operand> derivative(Place object) {
    return Optional.ofNullable(derivatives.get(object)).map(Place::value);
  }

  Optional<Operand> further(Place object, Routine.Kind kind) {
    return Optional.ofNullable(further.getOrDefault(object, Map.of()).get(kind));
  }

  /** Makes the root of an object, whose data are at some address. */
  Operand enter(Place object, Address data, int flags) {
    made.put(object, kept(object.subject() + "_root", root(object, data, flags)));
    return made.get(object);
  }

  /** The root of what the last member on a route points to. */
  Operand behind(List<Place> route) {
    Operand root = made.getOrDefault(route.getFirst(), Support.number(0));
    for (Place member : route.subList(1, route.size())) {
      if (member.value() instanceof Address pointer) {
        root =
            Operand.of(
                Support.ask("follow", Type.INT, root, member.address(), roots.region(pointer)));
      }
    }
    return root;
  }

  /** Gives a root a Hessian's tangents, or its products. */
  static Expr also(Operand root, Routine.Kind kind, Operand slopes, int tables) {
    return Support.ask(
        "also",
        Type.INT,
        root,
        Support.number(Products.planeOf(kind)),
        slopes,
        Support.number(tables));
  }

  private Operand kept(String name, Expr value) {
    return Place.kept(name, Operand.of(value), code, span);
  }

  private Expr root(Place object, Address data, int flags) {
    Optional<Address> slopes =
        Optional.ofNullable(derivatives.get(object)).map(given -> (Address) given.value());
    int output =
        slopes.isPresent() && known.choices().isOutput(object.subject()) ? Support.OUTPUT : 0;
    int tables = wide ? Support.tables(data.type()) : 0;
    Expr root =
        Support.ask(
            "given",
            Type.INT,
            data,
            slopes.orElse(new Address.Null(DataType.NOTHING.pointer())),
            roots.region(data),
            Support.number(flags | output | tables),
            slopes.isPresent() ? choice(object) : Support.number(0));
    for (Map.Entry<Routine.Kind, Operand> more :
        further.getOrDefault(object, Map.of()).entrySet()) {
      root = also(Operand.of(root), more.getKey(), more.getValue(), tables);
    }
    return root;
  }

  /** Lists the members that are chosen, unless the whole is. */
  private Operand choice(Place object) {
    List<String> names = known.choices().within(object.subject());
    if (names.contains(object.subject())) {
      return Support.number(0);
    }
    Map<Place, Operand> choices = new HashMap<>();
    choices.put(object, choose(Support.number(0), Integers.ZERO, Integers.ZERO, object, false));
    for (String name :
        names.stream()
            .filter(one -> names.stream().noneMatch(other -> one.startsWith(other + ".")))
            .toList()) {
      List<Place> route = known.choices().follow(name);
      for (int at = 1; at < route.size(); at++) {
        Place member = route.get(at);
        if (!choices.containsKey(member)) {
          Expr offset =
              new OffsetOf(
                  (DataType.Aggregate) Choices.aggregateIn(route.get(at - 1)).type(),
                  member.subject());
          choices.put(
              member,
              choose(
                  choices.get(route.get(at - 1)),
                  offset,
                  new SizeOf(member.type()),
                  member,
                  at == route.size() - 1));
        }
      }
    }
    return choices.get(object);
  }

  private Operand choose(Operand parent, Expr offset, Expr size, Place place, boolean whole) {
    if (!whole
        && place.type().leaf() instanceof DataType.PointerTo pointer
        && pointer.target().leaf() instanceof DataType.PointerTo) {
      throw Rejection.at(
          span,
          "the members behind the table " + place.subject() + " cannot be chosen one by one",
          "choose all of " + place.subject());
    }
    return kept(
        place.subject() + "_choice",
        Support.ask(
            "choose",
            Type.INT,
            parent,
            Operand.of(offset),
            Operand.of(size),
            whole ? Support.number(0) : Operand.of(new SizeOf(Choices.aggregateIn(place).type())),
            Support.number(place.type().leaf() instanceof DataType.PointerTo ? 1 : 0)));
  }

  /** The first roots are those of residents, so that code can name them by their numbers. */
  void residents() {
    Tracking tracking = known.tracking();
    tracking
        .rooted()
        .forEach(
            cell ->
                enter(
                    cell.place(),
                    cell.place().address(),
                    derivatives.containsKey(cell.place()) ? Support.NAMED : 0));
    for (Resident resident : known.program().residents()) {
      Place place = resident.cell().place();
      List<Region> reals =
          known.regions().within(place).stream().filter(Region::holdsReals).toList();
      if (place.value() instanceof Address pointer && derivatives.containsKey(place)) {
        code.add(
            Support.call(
                "bind",
                span,
                Support.number(0),
                place.address(),
                pointer,
                enter(place, pointer, 0)));
      } else if (tracking.meetsCallersData()
          && resident.reach() != Resident.Reach.COPIED
          && !tracking.rooted().contains(resident.cell())
          && !reals.isEmpty()) {
        int flags =
            reals.stream()
                .mapToInt(
                    region ->
                        (known.flows().isActive(region) ? Support.ACTIVE : Support.PASSIVE)
                            | (known.effects().written().get(region.number())
                                ? Support.WRITTEN
                                : Support.PASSIVE))
                .reduce(0, (one, other) -> one | other);
        code.add(
            Support.call(
                "note",
                span,
                roots.fresh(place.address()),
                place.address(),
                Operand.of(new SizeOf(place.type())),
                Support.number(flags)));
      }
    }
  }
}
