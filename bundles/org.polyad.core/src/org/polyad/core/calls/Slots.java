package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;

/**
 * Divides some statics, and the data that they point to, into numbered parts, and finds those that
 * an access may reach. The first elements of an array are a part each, and the rest are one.
 */
final class Slots {
  /** For each array, with all its dimensions. */
  private static final int MOST = 64;

  private static final int MOST_BEHIND = 9;

  /** A range of subscripts. A member counts as a negative one. */
  private record Step(long low, long high) {
    static final Step ANY = new Step(0, Long.MAX_VALUE);

    static Step member(int position) {
      return new Step(-1L - position, -1L - position);
    }

    static Step of(Expr index) {
      return index instanceof IntConst known && known.value() >= 0
          ? new Step(known.value(), known.value())
          : ANY;
    }

    boolean reaches(Step part, boolean wholly) {
      return low < 0 != part.low < 0
          || (wholly ? low <= part.low && part.high <= high : low <= part.high && part.low <= high);
    }
  }

  private record Slot(int number, Cell cell, List<Step> path, boolean behind) {}

  private final Regions regions;
  private final Map<Cell, List<Slot>> byCell = new HashMap<>();
  private final Map<Region, List<Slot>> byPointer = new HashMap<>();
  private final BitSet elements = new BitSet();
  private int count;

  Slots(Collection<Cell> cells, Set<Cell> addressed, Regions regions) {
    this.regions = regions;
    for (Cell cell : cells) {
      divide(cell, cell.place(), List.of(), MOST, addressed.contains(cell));
      Set<Region> within = regions.within(cell.place());
      for (Region region :
          regions.closure(within.stream().flatMap(own -> regions.pointed(own).stream()).toList())) {
        steps(Long.MAX_VALUE, MOST_BEHIND)
            .forEach(step -> add(cell, List.of(step), true, Optional.of(region)));
      }
    }
  }

  private static List<Step> steps(long extent, long most) {
    long parts = Math.min(extent, most);
    return LongStream.range(0, parts)
        .mapToObj(at -> new Step(at, at == parts - 1 ? extent - 1 : at))
        .toList();
  }

  private static List<Step> with(List<Step> path, Step last) {
    return Stream.concat(path.stream(), Stream.of(last)).toList();
  }

  private void divide(Cell cell, Place place, List<Step> path, long most, boolean addressed) {
    if (place.type() instanceof DataType.Aggregate aggregate && !aggregate.isUnion()) {
      for (int at = 0; at < aggregate.fields().size(); at++) {
        divide(cell, new Place.Member(place, at), with(path, Step.member(at)), most, addressed);
      }
    } else if (place.type() instanceof DataType.ArrayOf
        || place.type() instanceof DataType.Complex) {
      List<Step> steps =
          steps(
              place.type() instanceof DataType.ArrayOf array
                  ? array.extent().orElse(Integers.ZERO) instanceof IntConst extent
                          && extent.value() > 0
                      ? extent.value()
                      : Long.MAX_VALUE
                  : 2,
              most);
      Place first = new Place.Element(place, Integers.ZERO);
      steps.forEach(step -> divide(cell, first, with(path, step), most / steps.size(), addressed));
    } else {
      regions
          .within(place)
          .forEach(region -> add(cell, path, false, Optional.of(region).filter(any -> addressed)));
    }
  }

  private void add(Cell cell, List<Step> path, boolean behind, Optional<Region> pointed) {
    Slot slot = new Slot(count++, cell, path, behind);
    byCell.computeIfAbsent(cell, key -> new ArrayList<>()).add(slot);
    pointed.ifPresent(
        region -> byPointer.computeIfAbsent(region, key -> new ArrayList<>()).add(slot));
    elements.set(slot.number(), path.stream().anyMatch(step -> step.low() >= 0));
  }

  private static BitSet numbers(Stream<Slot> some) {
    BitSet found = new BitSet();
    some.forEach(slot -> found.set(slot.number()));
    return found;
  }

  BitSet of(Cell cell) {
    return numbers(byCell.getOrDefault(cell, List.of()).stream());
  }

  /** The data that the pointers in a static lead to. */
  BitSet behind(Cell cell) {
    return numbers(byCell.getOrDefault(cell, List.of()).stream().filter(Slot::behind));
  }

  /** The parts of arrays. */
  BitSet elements() {
    return elements;
  }

  /** All that a pointer into some regions may reach. */
  BitSet in(Collection<Region> some) {
    return numbers(
        some.stream().flatMap(region -> byPointer.getOrDefault(region, List.of()).stream()));
  }

  /**
   * The parts that a place may be.
   *
   * @param moving what the loops around it assign
   * @param wholly asks for those that a store fills. One in a loop is trusted to fill all that its
   *     subscript ranges over, and one elsewhere fills nothing unless its subscripts are constant.
   */
  BitSet of(Place place, Set<Place> moving, boolean wholly) {
    List<Step> path = path(place, moving);
    if (wholly && moving.isEmpty() && path.contains(Step.ANY)) {
      return new BitSet();
    }
    if (place.whole() instanceof Place.Named(Cell cell)) {
      return numbers(
          byCell.getOrDefault(cell, List.of()).stream()
              .filter(slot -> !slot.behind() && reaches(path, slot.path(), wholly)));
    }
    if (!(place.type() instanceof DataType.Scalar || place.type() instanceof DataType.PointerTo)) {
      return in(regions.within(place));
    }
    // Where a pointer starts is not known, so the paths are compared from their ends.
    return numbers(
        byPointer.getOrDefault(regions.of(place), List.of()).stream()
            .filter(slot -> reaches(path.reversed(), slot.path().reversed(), wholly)));
  }

  private static boolean reaches(List<Step> access, List<Step> part, boolean wholly) {
    return IntStream.range(0, Math.min(access.size(), part.size()))
        .allMatch(at -> access.get(at).reaches(part.get(at), wholly));
  }

  private static List<Step> path(Place place, Set<Place> moving) {
    return switch (place) {
      case Place.Element element -> with(path(element.array(), moving), Step.of(element.index()));
      case Place.Member member ->
          member.aggregate().isUnion()
              ? path(member.owner(), moving)
              : with(path(member.owner(), moving), Step.member(member.position()));
      case Place.Pointee(Address address) ->
          List.of(
              Operands.reads(List.of(address)).stream().anyMatch(moving::contains)
                  ? Step.ANY
                  : address instanceof Address.Moved moved
                      ? Step.of(moved.distance())
                      : new Step(0, 0));
      default -> List.of();
    };
  }
}
