package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Selection;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;

/** The places and the regions that the options choose. */
final class Choices {
  private final Outline outline;
  private final Regions regions;
  private final Subprogram entry;
  private final Selection selection;

  /** The entry is as the source has it, with its aggregates passed by value. */
  Choices(Outline outline, Subprogram entry, Regions regions, Request request) {
    this.outline = outline;
    this.entry = entry;
    this.regions = regions;
    Selection defaults = Selection.defaults(outline.own(place -> false));
    Function<List<String>, Optional<List<String>>> real =
        names ->
            Optional.of(names.stream().filter(this::isReal).toList())
                .filter(some -> !some.isEmpty());
    Request filled =
        request.choosing(
            request.wrt().or(() -> real.apply(defaults.wrt())),
            request.of().or(() -> real.apply(defaults.of())));
    this.selection =
        Selection.of(
            filled.wrt().isPresent() && filled.of().isPresent()
                ? outline.withResidents()
                : outline.own(place -> false),
            filled);
    if (selection.hasResult()
        && entry.result().orElseThrow().type().reaches(DataType.PointerTo.class::isInstance)) {
      throw Rejection.at(
          entry.span(),
          entry.name() + " returns a pointer, for whose data the caller could give no seed",
          "store the result through a parameter, or leave return out of --of");
    }
  }

  /** A pointer to reals counts even if nothing uses it, as in a kernel's signature. */
  private boolean isReal(String name) {
    return reals(name).findAny().isPresent()
        || outline.withResidents().parameters().stream()
            .anyMatch(
                parameter -> parameter instanceof Parameter.Plain && parameter.name().equals(name));
  }

  Selection selection() {
    return selection;
  }

  /** The variables and the regions of reals that some names stand for. */
  List<Object> nodes(List<String> names) {
    return names.stream().flatMap(this::reals).toList();
  }

  private Stream<Object> reals(String name) {
    Place place =
        Request.RESULT.equals(name) ? entry.result().orElseThrow() : follow(name).getLast();
    return place instanceof Place.Register(Variable variable)
        ? Stream.of(variable)
        : regions.closure(List.of(regions.of(place))).stream()
            .filter(Region::holdsReals)
            .map(Object.class::cast);
  }

  /** All memory for which the caller may have derivatives. */
  Set<Region> given() {
    return regions.closure(
        Stream.concat(selection.wrt().stream(), selection.of().stream())
            .map(
                name ->
                    Request.RESULT.equals(name)
                        ? entry.result().orElseThrow()
                        : follow(name).getLast())
            .filter(place -> !(place instanceof Place.Register))
            .map(regions::of)
            .toList());
  }

  /** The object that a name starts with, and each member on the way to its end. */
  List<Place> follow(String name) {
    List<String> words = List.of(name.split("\\."));
    List<Place> route = new ArrayList<>(List.of(outline.place(words.getFirst())));
    words.stream()
        .skip(1)
        .forEach(word -> route.add(aggregateIn(route.getLast()).member(word).orElseThrow()));
    return route;
  }

  /** The first of the aggregates that a place holds or points to. */
  static Place aggregateIn(Place place) {
    return switch (place.type()) {
      case DataType.ArrayOf array -> aggregateIn(new Place.Element(place, Integers.ZERO));
      case DataType.PointerTo pointer -> aggregateIn(((Address) place.value()).pointee());
      default -> place;
    };
  }

  /** The names that choose an object or some of its members. */
  List<String> within(String object) {
    return Stream.concat(selection.wrt().stream(), selection.of().stream())
        .filter(name -> Selection.covers(List.of(object), name))
        .distinct()
        .toList();
  }

  /** A parameter may hide a resident of its name. */
  boolean isChosen(Cell resident) {
    return !within(resident.name()).isEmpty()
        && outline.place(resident.name()).equals(resident.place());
  }

  boolean isOutput(String object) {
    return selection.of().stream().anyMatch(name -> Selection.covers(List.of(object), name));
  }
}
