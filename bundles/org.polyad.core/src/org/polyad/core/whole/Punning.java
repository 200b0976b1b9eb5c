package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.lower.Layouts;
import org.polyad.core.source.Diagnostic;
import org.polyad.core.source.Span;

/**
 * Finds the memory that holds reals with derivatives and also other numbers. Where the source shows
 * that those are the same bytes, that is an obstacle. An arena or a tagged union may well keep them
 * apart, which {@link Kinds} then tests at run time.
 */
final class Punning {
  private final Regions regions;
  private final Flows flows;
  private final Tracking tracking;

  /** Where the source sees the same bytes in two ways. */
  private final Map<Region, Span> evident = new HashMap<>();

  /** Those that the program divides, by offsets or by a tag. */
  private final Set<Region> divided = new HashSet<>();

  /** Those whose bytes are copied as something that is no number, and so without derivatives. */
  private final Set<Region> carried = new HashSet<>();

  /** Where values of a type without members are read or written, which the run cannot test. */
  private final Map<Region, Span> sealed = new HashMap<>();

  private final Set<Region> unions = new HashSet<>();
  private final Set<Region> mixed = new HashSet<>();
  private final List<Diagnostic> obstacles = new ArrayList<>();

  Punning(WholeProgram program, Regions regions, Flows flows, Tracking tracking) {
    this.regions = regions;
    this.flows = flows;
    this.tracking = tracking;
    regions.all().forEach(region -> List.copyOf(region.views()).forEach(this::noteUnions));
    program.subprograms().forEach(this::survey);
    regions.all().forEach(this::judge);
  }

  List<Diagnostic> obstacles() {
    return obstacles;
  }

  /** Whether each access to a region must be tested. */
  boolean isMixed(Region region) {
    return mixed.contains(region);
  }

  boolean isAnyMixed() {
    return !mixed.isEmpty();
  }

  private void noteUnions(DataType type) {
    if (!(type instanceof DataType.Aggregate owner)) {
      return;
    }
    if (owner.isUnion() && !owner.fields().isEmpty()) {
      unions.add(regions.member(owner, 0));

    } else if (owner.fields().stream()
        .anyMatch(field -> field.type() instanceof DataType.Scalar && !field.type().isReal())) {
      owner.fields().stream()
          .flatMap(
              field ->
                  field.type() instanceof DataType.Aggregate union && Layouts.isCopiedAsBytes(union)
                      ? Stream.of(regions.member(union, 0))
                      : Stream.empty())
          .filter(region -> !tracking.isGiven(region))
          .forEach(divided::add);
    }
  }

  private void survey(Subprogram subprogram) {
    Map<Place, Long> assignments =
        Stmts.all(subprogram.body()).stream()
            .flatMap(stmt -> Flows.target(stmt).stream())
            .filter(Place::isRegister)
            .collect(Collectors.groupingBy(place -> place, Collectors.counting()));
    Map<Address, DataType> seen = new HashMap<>();
    Stmts.walk(
        subprogram.body(),
        stmt -> {
          carriers(stmt).map(regions::of).forEach(carried::add);
          if (stmt instanceof Store store && isOpaque(store.target().type())) {
            carried.add(regions.of(store.target()));
          }
          if (stmt instanceof Store store) {
            access(store.target(), stmt.span());
          } else if (stmt instanceof Call call && call.nature() == Callee.Nature.COPIES) {
            compare(
                (Address) call.arguments().getFirst(),
                ((Address) call.arguments().getFirst()).unconverted().type().target(),
                ((Address) call.arguments().get(1)).unconverted().type().target(),
                stmt.span());
          }
          Operands.walk(
              stmt,
              part -> {
                Operands.source(part).ifPresent(place -> access(place, stmt.span()));
                if (part instanceof Address address) {
                  note(address);
                }
              });
          if (stmt instanceof Store(Place pointer, Address.Converted cast, Span span)
              && cast.type().target() instanceof DataType.Scalar
              && Operands.reads(List.of(cast)).stream()
                  .allMatch(
                      place -> place.isRegister() && assignments.getOrDefault(place, 0L) <= 1)) {
            Optional.ofNullable(seen.put(cast.unconverted(), cast.type().target()))
                .ifPresent(other -> compare(cast, other, cast.type().target(), span));
          }
        });
  }

  private static boolean isOpaque(DataType type) {
    return type instanceof DataType.PointerTo pointer
        ? pointer.target() instanceof DataType.Nothing
        : type.leaf() instanceof DataType.Aggregate && !Layouts.hasReals(type);
  }

  /** The pointers to void that a statement hands on. Containers keep reals in such. */
  static Stream<Place> carriers(Stmt stmt) {
    Stream<Operand> handed =
        switch (stmt) {
          case Store store -> Stream.of(store.value());
          case Call call -> call.arguments().stream();
          default -> Stream.empty();
        };
    return handed.flatMap(
        operand ->
            operand instanceof Address address
                    && address.unconverted() instanceof Address.Stored stored
                    && isOpaque(stored.type())
                ? Stream.of(stored.place())
                : Stream.empty());
  }

  private static boolean hasOffset(Address address) {
    return address instanceof Address.Moved
        || address instanceof Address.Of(Place.Element element) && !Exprs.is(element.index(), 0);
  }

  private void note(Address address) {
    if (address instanceof Address.Converted cast
        ? hasOffset(cast.unconverted())
        : hasOffset(address)
            && (Layouts.isByte(address.type().target())
                || address instanceof Address.Moved moved
                    && moved.base() instanceof Address.Converted)) {
      divided.add(regions.target(address));
    }
  }

  /** A cast that is used on the spot leads to what its operand does. */
  private void access(Place place, Span span) {
    if (place.type() instanceof DataType.Opaque) {
      sealed.putIfAbsent(regions.of(place), span);
    }
    if (place.whole() instanceof Place.Pointee(Address address)
        && (address instanceof Address.Moved moved
                    && place.whole().type() instanceof DataType.Scalar
                ? moved.base()
                : address)
            instanceof Address.Converted cast
        && !(cast.unconverted() instanceof Address.Moved
            && cast.unconverted().type().target() instanceof DataType.Aggregate)) {
      compare(cast, cast.unconverted().type().target(), cast.type().target(), span);
    }
  }

  private void compare(Address address, DataType one, DataType other, Span span) {
    if (Layouts.startDifferently(one, other)) {
      evident.putIfAbsent(regions.target(address), span);
    }
  }

  /** The bytes of a varied real must not be read or written as another type. */
  private void judge(Region region) {
    Set<Region> parts = Closure.of(List.of(region), regions::members);
    judgeSealed(region, parts);
    if (region.accesses().keySet().stream().anyMatch(type -> type.bytes() == 1)) {
      clashes(Set.of(region), parts)
          .filter(access -> access.getKey().bytes() == 1)
          .forEach(access -> refuse(access.getValue()));
    }
    List<Map.Entry<Type, Span>> own =
        clashes(Set.of(region), Set.of(region))
            .filter(access -> access.getKey().bytes() > 1)
            .toList();
    boolean shown =
        evident.containsKey(region) || unions.contains(region) && !divided.contains(region);
    if (shown || !divided.contains(region)) {
      own.forEach(access -> refuse(access.getValue()));
    } else if (!own.isEmpty()) {
      mixed.add(region);
    }
    if (carried.contains(region) && region.holdsReals() && flows.isVaried(region)) {
      mixed.add(region);
    }
    if (!hasOverlay(region)) {
      return;
    }
    Optional<Span> inner =
        clashes(parts, parts).map(Map.Entry::getValue).min(Comparator.comparingInt(Span::offset));
    if (inner.isPresent()
        && !shown
        && parts.stream().flatMap(part -> part.views().stream()).noneMatch(Punning::hasBitFields)) {
      mixed.addAll(parts);
    } else if (own.isEmpty()) {
      inner.ifPresent(span -> refuse(evident.getOrDefault(region, span)));
    }
  }

  /** Nothing tells which bytes of an overlay such a value takes up. */
  private void judgeSealed(Region region, Set<Region> parts) {
    boolean overlaid =
        region.views().stream()
                .filter(view -> !(view instanceof DataType.Nothing || Layouts.isByte(view)))
                .count()
            > 1;
    if (overlaid && parts.stream().anyMatch(part -> part.holdsReals() && flows.isVaried(part))) {
      parts.stream()
          .filter(sealed::containsKey)
          .map(sealed::get)
          .min(Comparator.comparingInt(Span::offset))
          .ifPresent(this::refuse);
    }
  }

  /** Those have no addresses to test. */
  private static boolean hasBitFields(DataType type) {
    return type instanceof DataType.Aggregate aggregate
        && aggregate.fields().stream().anyMatch(field -> field.bits().isPresent());
  }

  /** Aggregates that only meet behind a pointer to void may be one object too. */
  private boolean hasOverlay(Region region) {
    return region.views().stream()
        .filter(DataType.Aggregate.class::isInstance)
        .anyMatch(
            aggregate ->
                region.views().stream()
                    .anyMatch(
                        other ->
                            (other.isReal()
                                    || other instanceof DataType.Scalar
                                        && !Layouts.isByte(other)
                                        && (evident.containsKey(region)
                                            || unions.contains(region)
                                            || divided.contains(region))
                                    || other instanceof DataType.Aggregate)
                                && Layouts.conflict(aggregate, other)));
  }

  /** The accesses to some regions whose type is not that of a varied real in some others. */
  private Stream<Map.Entry<Type, Span>> clashes(Set<Region> accessed, Set<Region> holders) {
    Set<DataType> reals =
        holders.stream()
            .filter(flows::isVaried)
            .flatMap(part -> part.views().stream())
            .filter(DataType::isReal)
            .collect(Collectors.toSet());
    return accessed.stream()
        .flatMap(part -> part.accesses().entrySet().stream())
        .filter(
            access -> reals.stream().anyMatch(real -> !real.equals(DataType.of(access.getKey()))));
  }

  private void refuse(Span span) {
    obstacles.add(
        Diagnostic.error(span, "this views memory as another type than it has")
            .withRemedy(
                "convert values rather than pointers; signbit, copysign and frexp take a number apart"));
  }
}
