package org.polyad.core.calls;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Span;

/**
 * Tells the writes that a procedure's caller cannot have seen the old value of: those to its
 * locals, and to blocks that it has allocated.
 */
final class Ownership {
  /** For each local pointer, the values that it is given. */
  private final Map<Cell, List<Address>> values = new HashMap<>();

  private final Set<Cell> foreign = new HashSet<>();
  private final Set<Callee> writesResidents;

  Ownership(WholeProgram program) {
    Map<Callee, Subprogram> bodies = program.bodies();
    Map<Cell, Set<Cell>> heirs = new HashMap<>();
    Set<Cell> outside = new HashSet<>();
    List<Callee> direct = new ArrayList<>();
    for (Subprogram subprogram : program.subprograms()) {
      // A further parameter leads to a temporary for the result.
      subprogram.parameters().stream()
          .limit(subprogram.callee().type().parameters().size())
          .forEach(parameter -> register(parameter).ifPresent(outside::add));
      Stmts.walk(
          subprogram.body(),
          stmt -> {
            if (stmt instanceof Store(Place target, Address value, Span span)) {
              register(target)
                  .ifPresent(
                      cell -> values.computeIfAbsent(cell, key -> new ArrayList<>()).add(value));
            } else if (stmt instanceof Call call) {
              call.result()
                  .flatMap(Ownership::register)
                  .ifPresent(
                      cell -> {
                        if (call.nature() == Callee.Nature.DEFINED) {
                          values
                              .computeIfAbsent(cell, key -> new ArrayList<>())
                              .add(
                                  (Address)
                                      bodies
                                          .get(call.callee().orElseThrow())
                                          .result()
                                          .orElseThrow()
                                          .value());
                        } else if (call.nature() != Callee.Nature.ALLOCATES
                            && call.nature() != Callee.Nature.ALLOCATES_ZEROS) {
                          outside.add(cell);
                        }
                      });
            }
            boolean names =
                Stream.concat(
                        Operands.reads(Operands.of(stmt)).stream()
                            .filter(place -> place.type() instanceof DataType.PointerTo),
                        stmt instanceof Store store ? Stream.of(store.target()) : Stream.empty())
                    .anyMatch(
                        place ->
                            place.whole() instanceof Place.Named(Cell cell)
                                && cell.kind() == Cell.Kind.RESIDENT);
            if (names
                || stmt instanceof Call call
                    && (call.nature().compareTo(Callee.Nature.ALLOCATES) < 0
                            && call.nature() != Callee.Nature.DEFINED
                            && call.result().isPresent()
                        || call.arguments().stream().anyMatch(Ownership::isResident))) {
              direct.add(subprogram.callee());
            }
          });
    }
    values.forEach(
        (cell, given) ->
            given.forEach(
                value ->
                    holder(value)
                        .ifPresentOrElse(
                            from -> heirs.computeIfAbsent(from, key -> new HashSet<>()).add(cell),
                            () -> {
                              if (!isLocal(value)) {
                                outside.add(cell);
                              }
                            })));
    foreign.addAll(Closure.of(outside, cell -> heirs.getOrDefault(cell, Set.of())));
    this.writesResidents = new CallGraph(program).above(direct);
  }

  private static boolean isResident(Operand value) {
    return value instanceof Address address
        && address.origin() instanceof Address.Of of
        && of.place().whole() instanceof Place.Named(Cell cell)
        && cell.kind() == Cell.Kind.RESIDENT;
  }

  private static Optional<Cell> register(Place place) {
    return place instanceof Place.Named(Cell cell) && cell.kind() == Cell.Kind.REGISTER
        ? Optional.of(cell)
        : Optional.empty();
  }

  /**
   * The local pointer through which an address is found. What a new block points to counts as new.
   */
  private static Optional<Cell> holder(Address address) {
    return address.origin() instanceof Address.Stored(Place place)
        ? register(place)
            .or(
                () ->
                    place.whole() instanceof Place.Pointee(Address outer)
                        ? holder(outer)
                        : Optional.empty())
        : Optional.empty();
  }

  private static boolean isLocal(Address address) {
    return switch (address.origin()) {
      case Address.Of of -> !isResident(of);
      case Address.Stored stored -> false;
      case Address.FromBits from -> false;
      default -> true;
    };
  }

  boolean isPrivate(Place place) {
    return isPrivate(place.address());
  }

  private boolean isPrivate(Address address) {
    return holder(address).map(cell -> !foreign.contains(cell)).orElseGet(() -> isLocal(address));
  }

  /** Whether all that a call can write is private to its caller. */
  boolean keepsToItself(Call call) {
    return !writesResidents.contains(call.callee().orElseThrow())
        && call.arguments().stream()
            .allMatch(
                argument ->
                    !(argument instanceof Address address)
                        || isPrivate(address)
                            && !address
                                .type()
                                .target()
                                .reaches(DataType.PointerTo.class::isInstance)
                        || holder(address).isPresent() && isPrivate(address)
                        || address.type().readOnly()
                            && !address
                                .type()
                                .target()
                                .reaches(DataType.PointerTo.class::isInstance));
  }
}
