package org.polyad.core.emit.c;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.source.Rejection;

/**
 * The globals of a whole program in C++, which has no tentative definitions and few designators.
 */
final class CplusplusResidents extends WholeResidents {
  private final WholeDialect dialect;

  CplusplusResidents(CUnit unit) {
    super(unit);
    this.dialect = (WholeDialect) unit.dialect();
  }

  /** The program's pointers to it need not say so. */
  @Override
  boolean isConstant(Resident resident) {
    return false;
  }

  @Override
  String copy(String declaration, boolean defines) {
    return "namespace { " + (defines ? "" : "extern ") + declaration + " }";
  }

  @Override
  String initializer(List<Store> stores) {
    return initializer(stores.getFirst().target().whole(), stores);
  }

  /** For a place that some stores lie in. A later store wins. */
  private String initializer(Place place, List<Store> stores) {
    if (stores.getLast().target().equals(place)) {
      return dialect.stored(stores.getLast().value(), place).code();
    }
    NavigableMap<Long, List<Store>> parts =
        stores.stream()
            .collect(
                Collectors.groupingBy(
                    store -> position(place, store.target()), TreeMap::new, Collectors.toList()));
    if (place.type() instanceof DataType.Aggregate aggregate && aggregate.isUnion()) {
      return ofUnion(
          new Place.Member(place, (int) position(place, stores.getLast().target())), parts);
    }
    StringJoiner list = new StringJoiner(", ", "{", "}");
    long last = place.type() instanceof DataType.Complex ? 1 : parts.lastKey();
    for (long at = 0; at <= last; at++) {
      Place part =
          place.type() instanceof DataType.Aggregate
              ? new Place.Member(place, (int) at)
              : new Place.Element(place, Exprs.integer(at));
      if (parts.get(at) instanceof List<Store> inner) {
        list.add(initializer(partOf(place, inner.getFirst().target()), inner));
      } else if (!isPadding(part)) {
        list.add(part.type() instanceof DataType.Scalar && !dialect.hidesType(part) ? "0" : "{}");
      }
    }
    return list.toString();
  }

  private String ofUnion(Place.Member chosen, Map<Long, List<Store>> parts) {
    List<Store> stores = Objects.requireNonNull(parts.get((long) chosen.position()));
    String value = initializer(chosen, stores);
    if (chosen.position() == 0) {
      return "{" + value + "}";
    }
    if (chosen.field().name().isEmpty()) {
      throw Rejection.at(
          stores.getLast().span(),
          "C++ cannot initialise a member without a name that is not the first of its union",
          "name that member, or use --target openmp");
    }
    return "{."
        + dialect.types.member(chosen.aggregate(), chosen.field().name())
        + " = "
        + value
        + "}";
  }

  private static boolean isPadding(Place part) {
    return part instanceof Place.Member member
        && member.field().name().isEmpty()
        && member.field().bits().isPresent();
  }

  /** The element or the member of a place that holds a smaller one. */
  private static Place partOf(Place place, Place inner) {
    Place owner =
        inner instanceof Place.Member member ? member.owner() : ((Place.Element) inner).array();
    return owner.equals(place) ? inner : partOf(place, owner);
  }

  private static long position(Place place, Place inner) {
    Place part = partOf(place, inner);
    return part instanceof Place.Member member
        ? member.position()
        : ((IntConst) ((Place.Element) part).index()).value();
  }
}
