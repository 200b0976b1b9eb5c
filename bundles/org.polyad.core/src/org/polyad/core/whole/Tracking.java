package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.calls.Effects;
import org.polyad.core.calls.Flows;
import org.polyad.core.calls.Region;
import org.polyad.core.calls.Regions;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.WholeProgram;

/**
 * Decides which pointers need a root: the number under which the run knows where a pointer of the
 * caller's has its derivatives, and what was used through it.
 */
final class Tracking {
  private final Regions regions;
  private final Set<Region> outside;
  private final Set<Region> given;
  private final Set<Region> tracked;
  private final List<Cell> rooted;
  private final Set<Region> passing = new HashSet<>();
  private final boolean checking;
  private final boolean changesPointers;

  /** The residents have the reach that generated code uses. */
  Tracking(WholeProgram program, Regions regions, Flows flows, Effects effects, Choices choices) {
    this.regions = regions;
    this.given = choices.given();
    // In managed memory an object's identity leads to its derivatives, whoever owns it.
    boolean addressed = !program.semantics().managed();
    List<Cell> shared =
        program.residents().stream()
            .filter(resident -> resident.reach() != Resident.Reach.COPIED)
            .map(Resident::cell)
            .toList();
    this.rooted =
        program.residents().stream()
            .map(Resident::cell)
            .filter(cell -> addressed && !(cell.type() instanceof DataType.PointerTo))
            .filter(
                cell ->
                    choices.isChosen(cell)
                        || cell.type() instanceof DataType.ArrayOf array
                            && array.extent().isEmpty())
            .toList();
    List<Region> doors = new ArrayList<>(given);
    program
        .entry()
        .parameters()
        .forEach(parameter -> doors.addAll(regions.behind(parameter.value())));
    shared.forEach(
        cell ->
            regions
                .within(cell.place())
                .forEach(region -> regions.pointed(region).ifPresent(doors::add)));
    rooted.forEach(cell -> doors.add(regions.of(cell.place())));
    program.subprograms().stream()
        .flatMap(subprogram -> CallGraph.calls(subprogram.body()))
        .filter(Tracking::givesForeignMemory)
        .forEach(call -> doors.addAll(regions.behind(call.result().orElseThrow().value())));
    program
        .subprograms()
        .forEach(
            subprogram ->
                Stmts.walk(
                    subprogram.body(),
                    stmt -> {
                      if (stmt instanceof Create create) {
                        passing.addAll(regions.within(create.cell().place()));
                      }
                    }));
    this.outside = regions.closure(addressed ? doors : List.of());
    this.checking =
        addressed
            && !choices.selection().wrt().isEmpty()
            && Stream.concat(
                    outside.stream(),
                    shared.stream().flatMap(cell -> regions.within(cell.place()).stream()))
                .anyMatch(region -> region.holdsReals() && effects.written().get(region.number()));
    Map<Region, List<Region>> holders = new HashMap<>();
    outside.forEach(
        region ->
            regions
                .next(region)
                .forEach(
                    inner -> holders.computeIfAbsent(inner, key -> new ArrayList<>()).add(region)));
    this.tracked =
        Closure.of(
            outside.stream()
                .filter(
                    region ->
                        region.holdsReals()
                            && (flows.isActive(region)
                                || checking
                                    && (flows.isUseful(region)
                                        || effects.written().get(region.number()))))
                .toList(),
            region -> holders.getOrDefault(region, List.of()));
    this.changesPointers =
        given.stream()
            .anyMatch(
                region ->
                    effects.written().get(region.number())
                        && regions.pointed(region).filter(tracked::contains).isPresent());
  }

  /** Whether any pointer has a root. */
  boolean meetsCallersData() {
    return !tracked.isEmpty();
  }

  /** Whether it may set a pointer that the caller has a derivative for. */
  boolean changesCallersPointers() {
    return changesPointers;
  }

  static boolean givesForeignMemory(Call call) {
    return call.nature() != Callee.Nature.DEFINED
        && call.nature().compareTo(Callee.Nature.ALLOCATES) < 0
        && call.result().isPresent();
  }

  /** Whether overlaps can matter, since something writes the caller's reals. */
  boolean isChecking() {
    return checking;
  }

  /** Whether a region holds no local, which would be gone before the reverse sweep. */
  boolean lasts(Region region) {
    return !passing.contains(region);
  }

  boolean isGiven(Region region) {
    return given.contains(region);
  }

  boolean isTracked(Region region) {
    return tracked.contains(region);
  }

  /** Whether a place holds a pointer that needs a root. */
  boolean holdsTracked(Place place) {
    return place.type() instanceof DataType.PointerTo
        && isTracked(regions.target((Address) place.value()));
  }

  /** The residents that have the first roots, in order. */
  List<Cell> rooted() {
    return rooted;
  }
}
