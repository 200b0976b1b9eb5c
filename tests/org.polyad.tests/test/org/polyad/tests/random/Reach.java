package org.polyad.tests.random;

import static org.polyad.tests.random.Scope.Extent.N;
import static org.polyad.tests.random.Scope.Extent.THREE;

import java.util.List;
import java.util.stream.Stream;
import org.polyad.tests.random.Scope.Place;

/**
 * What a statement of a {@link CallingProgram} may use. A vector has n elements. Only what lasts
 * until the program ends is ever stored in a pointer, so none dangles.
 *
 * @param lasting vectors
 * @param cells pointers to lasting vectors, which may be changed
 * @param boxes addresses of structs
 */
record Reach(
    Scope scope,
    List<String> lasting,
    List<String> cells,
    List<String> boxes,
    List<String> lastingBoxes) {

  static Reach of(Scope scope) {
    return new Reach(scope, List.of(), List.of(), List.of(), List.of());
  }

  Reach in(Scope other) {
    return new Reach(other, lasting, cells, boxes, lastingBoxes);
  }

  Reach with(Place place) {
    return in(scope.declaring(place));
  }

  Reach withInput(Place place) {
    return in(
        new Scope(
            plus(scope.readable(), place),
            scope.writable(),
            scope.sums(),
            scope.counters(),
            scope.loops()));
  }

  Reach withVector(String name) {
    return with(Place.of(name, N));
  }

  Reach withLasting(String name) {
    return new Reach(withVector(name).scope, plus(lasting, name), cells, boxes, lastingBoxes);
  }

  Reach withCell(String name) {
    Reach more = withLasting(name);
    return new Reach(more.scope, more.lasting, plus(cells, name), boxes, lastingBoxes);
  }

  /** The next box is never null, and lasts. */
  Reach withBox(String address, boolean lasts) {
    String next = address + "->next";
    Reach more =
        with(Place.of(address + "->weight"))
            .with(Place.of(address + "->corner", THREE))
            .with(Place.of(next + "->weight"))
            .withLasting(next + "->data")
            .withCell(address + "->data");
    return new Reach(
        more.scope,
        more.lasting,
        more.cells,
        plus(plus(boxes, next), address),
        plus(lasts ? plus(lastingBoxes, address) : lastingBoxes, next));
  }

  /** Those that may be written. */
  List<String> vectors() {
    return vectorsAmong(scope.writable());
  }

  List<String> inputs() {
    return vectorsAmong(scope.readable());
  }

  private static List<String> vectorsAmong(List<Place> places) {
    return places.stream()
        .filter(place -> place.extents().equals(List.of(N)))
        .map(Place::name)
        .toList();
  }

  private static <T> List<T> plus(List<T> list, T more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }
}
