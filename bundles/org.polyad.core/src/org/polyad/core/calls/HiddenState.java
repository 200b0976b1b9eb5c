package org.polyad.core.calls;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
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
  private final Set<Cell> addressed = new HashSet<>();
  private final History history;

  public HiddenState(WholeProgram program, Regions regions, Summaries summaries, Flows flows) {
    this.program = program;
    this.regions = regions;
    program.subprograms().forEach(subprogram -> Stmts.walk(subprogram.body(), this::noteAddresses));
    program.residents().forEach(resident -> resident.initial().forEach(this::noteAddresses));
    this.history = new History(program, regions, summaries, flows, addressed);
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

  /**
   * The regions through which no call can affect another: those of caches, and of statics that only
   * their procedure reaches and that it sets before it reads them.
   */
  BitSet unobserved() {
    BitSet found = new BitSet();
    program.residents().stream()
        .filter(
            resident ->
                !history.matters(resident.cell())
                    && (history.isCache(resident.cell())
                        || resident.reach() == Resident.Reach.PROCEDURE
                            && !addressed.contains(resident.cell())))
        .map(resident -> resident.cell().place())
        // Members share their regions with those of other objects.
        .filter(place -> !(place.type().leaf() instanceof DataType.Aggregate))
        .forEach(place -> found.set(regions.of(place).number()));
    return found;
  }

  /** With the reach that generated code uses: a static of a file that stays so is borrowed. */
  public List<Resident> residents() {
    Set<Lender> lending =
        program.residents().stream()
            .filter(resident -> resident.reach() == Resident.Reach.FILE)
            .filter(resident -> resident.shared() || history.matters(resident.cell()))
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
                    && history.matters(resident.cell()))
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
