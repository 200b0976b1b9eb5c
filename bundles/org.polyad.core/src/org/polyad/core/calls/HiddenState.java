package org.polyad.core.calls;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;

/**
 * Decides how generated code gets at each static variable. It has a copy of its own where no call
 * can tell the difference. Another one it borrows from its file, which it cannot do from a
 * procedure.
 */
public final class HiddenState {
  private final WholeProgram program;
  private final Regions regions;
  private final Flows flows;
  private final Effects effects;
  private final Set<Cell> addressed = new HashSet<>();
  private final Set<Cell> selfDependent = new HashSet<>();
  private final Set<Cell> givenByCaller = new HashSet<>();

  /** The integers on which it depends which varied value goes on to an output. */
  private final Set<Cell> steering = new HashSet<>();

  public HiddenState(WholeProgram program, Regions regions, Summaries summaries, Flows flows) {
    this.program = program;
    this.regions = regions;
    this.flows = flows;
    this.effects = summaries.ofProgram();
    program.subprograms().forEach(this::survey);
    program.residents().forEach(resident -> resident.initial().forEach(this::noteAddresses));
  }

  private static Optional<Cell> resident(Place place) {
    return place.whole() instanceof Place.Named(Cell cell) && cell.kind() == Cell.Kind.RESIDENT
        ? Optional.of(cell)
        : Optional.empty();
  }

  private void noteAddresses(Stmt stmt) {
    (stmt instanceof Store store
            ? List.of(store.value())
            : stmt instanceof Call call ? call.arguments() : List.<Operand>of())
        .stream()
            .flatMap(
                value ->
                    value instanceof Address address && address.origin() instanceof Address.Of of
                        ? resident(of.place()).stream()
                        : Stream.empty())
            .forEach(addressed::add);
  }

  private void noteSteering(Stmt stmt) {
    if (stmt instanceof Stmt.If branch) {
      List<Cell> tested =
          Operands.reads(Operands.of(branch)).stream()
              .filter(place -> place.type() instanceof DataType.Scalar && !place.type().isReal())
              .flatMap(place -> resident(place).stream())
              .toList();
      if (!tested.isEmpty() && Stmts.all(List.of(branch)).stream().anyMatch(this::passesSlope)) {
        steering.addAll(tested);
      }
    }
  }

  private boolean passesSlope(Stmt stmt) {
    Optional<Place> target =
        stmt instanceof Store store
            ? Optional.of(store.target())
            : stmt instanceof Assign assign ? Flows.placeOf(assign.target()) : Optional.empty();
    return target.filter(flows::hasDerivative).isPresent()
        && Operands.of(stmt).stream()
            .anyMatch(
                value ->
                    value instanceof Operand.Number(Expr number)
                        && Flows.carriers(number).stream().anyMatch(flows::hasDerivative));
  }

  /** Follows each value that is stored in a resident back through the procedure's locals. */
  private void survey(Subprogram subprogram) {
    Map<Place, Set<Place>> sources = new HashMap<>();
    Stmts.walk(
        subprogram.body(),
        stmt -> {
          noteAddresses(stmt);
          noteSteering(stmt);
          Optional<Place> target =
              stmt instanceof Store store
                  ? Optional.of(store.target().whole())
                  : stmt instanceof Assign assign
                      ? Flows.placeOf(assign.target())
                      : stmt instanceof Call call ? call.result() : Optional.empty();
          List<Operand> values =
              stmt instanceof Store store ? List.of(store.value()) : Operands.of(stmt);
          target.ifPresent(
              place ->
                  values.forEach(
                      value ->
                          Operands.walk(
                              value,
                              part ->
                                  Operands.source(part)
                                      .or(
                                          () ->
                                              part instanceof Operand.Number(Load load)
                                                  ? Flows.placeOf(load)
                                                  : Optional.empty())
                                      .ifPresent(
                                          source ->
                                              sources
                                                  .computeIfAbsent(place, key -> new HashSet<>())
                                                  .add(source.whole())))));
        });
    sources.forEach(
        (target, direct) ->
            resident(target)
                .ifPresent(
                    cell -> {
                      Set<Place> all =
                          Closure.of(direct, place -> sources.getOrDefault(place, Set.of()));
                      // A table's entry may rest on the one before it.
                      if (all.contains(target)
                          && !(cell.type() instanceof DataType.PointerTo)
                          && !(cell.type() instanceof DataType.ArrayOf
                              && cell.type().isReal()
                              && !flows.isVaried(regions.of(target)))) {
                        selfDependent.add(cell);
                      }
                      if (subprogram.parameters().stream().anyMatch(all::contains)) {
                        givenByCaller.add(cell);
                      }
                    }));
  }

  private boolean any(Resident resident, Predicate<Region> test) {
    return regions.within(resident.cell().place()).stream().anyMatch(test);
  }

  /** Whether a call may use what an earlier one has left. */
  private boolean isCarried(Resident resident) {
    return any(resident, region -> effects.exposed().get(region.number()));
  }

  private boolean isWritten(Resident resident) {
    return any(
        resident,
        region -> effects.written().get(region.number()) || effects.counted().get(region.number()));
  }

  /**
   * Whether a second instance would lead to other results. A table that is filled on the first call
   * would not.
   */
  private boolean hasHistory(Resident resident) {
    Cell cell = resident.cell();
    return isCarried(resident)
        && isWritten(resident)
        && (selfDependent.contains(cell)
            || any(resident, flows::isActive)
            || steering.contains(cell) && resident.reach() == Resident.Reach.PROCEDURE
            || regions.behind(cell.place().value()).stream()
                .anyMatch(
                    region ->
                        flows.isActive(region)
                            && effects.exposed().get(region.number())
                            && effects.written().get(region.number()))
            || resident.shared()
                && givenByCaller.contains(cell)
                && !(cell.type() instanceof DataType.PointerTo));
  }

  /** With the reach that generated code uses: a static of a file that stays so is borrowed. */
  public List<Resident> residents() {
    Set<Lender> lending =
        program.residents().stream()
            .filter(resident -> resident.reach() == Resident.Reach.FILE)
            .filter(
                resident ->
                    resident.shared()
                        || hasHistory(resident)
                        || addressed.contains(resident.cell())
                            && isCarried(resident)
                            && isWritten(resident))
            .map(Resident::file)
            .collect(Collectors.toSet());
    return program.residents().stream()
        .map(
            resident ->
                resident.reach() == Resident.Reach.PROCEDURE
                        || resident.reach() == Resident.Reach.FILE
                            && !(lending.contains(resident.file()) && resident.isNamed())
                    ? resident.with(Resident.Reach.COPIED)
                    : resident)
        .toList();
  }

  /** For the statics of procedures, among some cells, whose past matters. */
  public List<Diagnostic> obstacles(Set<Cell> used) {
    return program.residents().stream()
        .filter(
            resident ->
                resident.reach() == Resident.Reach.PROCEDURE
                    && used.contains(resident.cell())
                    && hasHistory(resident))
        .map(
            resident ->
                Diagnostic.error(
                        resident.cell().span(),
                        "the static variable "
                            + resident.cell()
                            + " carries a value from one call to the next, and generated code cannot reach it")
                    .withRemedy("move it out of the function, or pass it as a parameter"))
        .toList();
  }
}
