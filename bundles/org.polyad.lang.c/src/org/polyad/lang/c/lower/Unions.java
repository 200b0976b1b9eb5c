package org.polyad.lang.c.lower;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Exprs;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Place;

/**
 * Unions whose members all consist of one type of number. Such a union is a struct with one array,
 * and its members are other names for parts of that array.
 */
final class Unions {
  /** The name of the array where no member is one that fills the union. */
  private static final String UNNAMED = "polyad_numbers";

  /** A member, and how many numbers come before it. */
  private record Part(CType type, long start) {}

  /**
   * The members of a union, or of a struct in one.
   *
   * @param array the union's one field; nothing for a struct, whose address is that of a number
   * @param takesLists whether a list of initial values means for the array what it means in C
   */
  private record Overlay(
      Optional<CType.Field> array, Map<String, Part> parts, boolean takesLists) {}

  private final Lowering lowering;
  private final Map<CType, Overlay> overlays = new IdentityHashMap<>();

  Unions(Lowering lowering) {
    this.lowering = lowering;
  }

  /** Nothing if the members hold anything but numbers of one type. */
  Optional<CType> of(String name, List<CType.Field> members) {
    List<CType> leaves =
        members.stream().flatMap(member -> leaves(member.type())).distinct().toList();
    if (leaves.size() != 1
        || !(leaves.getFirst() instanceof CType.Scalar number)
        || members.stream().anyMatch(CType.Field::constant)) {
      return Optional.empty();
    }
    long count = members.stream().mapToLong(member -> count(member.type())).max().orElseThrow();
    Map<String, Part> parts = new LinkedHashMap<>();
    members.forEach(member -> add(member, 0, parts));
    CType.Field array =
        members.stream()
            .filter(member -> member.type().leaf().equals(number) && count(member.type()) == count)
            .min(Comparator.comparingInt(member -> member.type().shape().size()))
            .orElse(
                new CType.Field(
                    UNNAMED, new CType.ArrayOf(number, Optional.of(Exprs.integer(count))), false));
    CType first = members.getFirst().type();
    boolean takesLists =
        first.equals(array.type())
            || array.type().shape().size() == 1
                && first instanceof CType.Struct struct
                && struct.fields().get().stream().allMatch(field -> field.type().equals(number));
    CType union = new CType.Struct(name, () -> List.of(array));
    overlays.put(union, new Overlay(Optional.of(array), parts, takesLists));
    return Optional.of(union);
  }

  /** A type that cannot be laid over an array stands for itself. */
  private Stream<CType> leaves(CType type) {
    if (type instanceof CType.Struct struct
        && !overlays.containsKey(struct)
        && !struct.fields().get().isEmpty()
        && !lowering.types.hasOwnLayout(lowering.types.definition(struct))) {
      return struct.fields().get().stream().flatMap(field -> leaves(field.type()));
    }
    boolean sized =
        type.shape().stream()
            .allMatch(
                extent -> extent.filter(size -> Constants.value(size).orElse(0) > 0).isPresent());
    return Stream.of(sized ? type.leaf() : type);
  }

  private static long count(CType type) {
    return type instanceof CType.Struct struct
        ? struct.fields().get().stream().mapToLong(field -> count(field.type())).sum()
        : Constants.value(type.count(Span.NONE)).orElseThrow();
  }

  /** The members of a struct without a name count as those of its owner. */
  private void add(CType.Field member, long start, Map<String, Part> parts) {
    if (!(member.type() instanceof CType.Struct struct)) {
      parts.put(member.name(), new Part(member.type(), start));
      return;
    }
    boolean named = !member.name().isEmpty();
    Map<String, Part> inner = named ? new LinkedHashMap<>() : parts;
    long next = named ? 0 : start;
    for (CType.Field field : struct.fields().get()) {
      add(field, next, inner);
      next += count(field.type());
    }
    if (named) {
      CType view = new CType.Struct(struct.name(), struct.fields());
      overlays.put(view, new Overlay(Optional.empty(), inner, true));
      parts.put(member.name(), new Part(view, start));
    }
  }

  /**
   * Nothing unless the owner is a union or lies in one, and the member is not the union's array.
   */
  Optional<Place> member(Place owner, String name, Span span) {
    Optional<Overlay> overlay =
        Optional.ofNullable(overlays.get(owner.type()))
            .filter(found -> found.parts().containsKey(name))
            .filter(found -> found.array().filter(array -> array.name().equals(name)).isEmpty());
    return overlay.map(
        found -> {
          Address start =
              found
                  .array()
                  .map(
                      array ->
                          lowering
                              .accesses
                              .member(owner, array.name(), span)
                              .pointer(span)
                              .address())
                  .orElse(owner.address());
          Part part = found.parts().get(name);
          return new Place(
              start.withOffset(Sums.plus(start.offset(), Exprs.integer(part.start()))),
              part.type());
        });
  }

  boolean isUnion(CType type) {
    return overlays.containsKey(type) && overlays.get(type).array().isPresent();
  }

  /** Whether generated code has no name for the array of one of the caller's unions. */
  boolean isUnnamed(CType type) {
    return isUnion(type)
        && !overlays.get(type).parts().containsKey(overlays.get(type).array().orElseThrow().name());
  }

  /** A pointer to a struct steps by whole structs, and this one's address counts numbers. */
  Place addressable(Place place, Span span) {
    if (overlays.containsKey(place.type()) && !isUnion(place.type())) {
      throw Rejection.at(
          span,
          "the address of a struct inside a union is not supported",
          "copy the struct to a local");
    }
    return place;
  }

  void checkList(CType type, Span span) {
    if (overlays.containsKey(type) && !overlays.get(type).takesLists()) {
      throw Rejection.at(
          span,
          "a list of initial values is not supported for this union",
          "assign to its members");
    }
  }
}
