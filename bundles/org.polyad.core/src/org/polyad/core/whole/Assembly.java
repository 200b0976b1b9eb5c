package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr.Relation;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.normalize.Jumps;

/**
 * Collects what generated code must define: the derivatives, and copies of the procedures and the
 * statics that those use as they are.
 */
final class Assembly {
  private final WholeProgram source;
  private final Map<Callee, Subprogram> plain;
  private final Set<Callee> originals;

  /** The source is the program as it was read, with the reach that each resident has there. */
  Assembly(WholeProgram source) {
    this.source = source;
    this.plain = source.bodies();
    Set<Cell> hidden =
        source.residents().stream()
            .filter(
                resident ->
                    resident.reach() == Resident.Reach.FILE
                        || resident.reach() == Resident.Reach.PROCEDURE)
            .map(Resident::cell)
            .collect(Collectors.toSet());
    Set<Callee> addressed = CallGraph.addressed(source);
    Set<Callee> stateful =
        new CallGraph(source)
            .above(
                source.where(
                    subprogram ->
                        cells(subprogram.body()).stream().anyMatch(hidden::contains)
                            || CallGraph.calls(subprogram.body())
                                .anyMatch(call -> call.callee().isEmpty())));
    // The original keeps its statics in step with the rest of the program, and its address is the
    // one that others know.
    this.originals =
        plain.keySet().stream()
            .filter(
                callee ->
                    callee.isExported()
                        && (stateful.contains(callee) || addressed.contains(callee)))
            .collect(Collectors.toSet());
  }

  /** Whether generated code calls a procedure itself, and no copy, where it needs no derivative. */
  boolean callsOriginal(Callee callee) {
    return originals.contains(callee.plain());
  }

  static Set<Cell> cells(List<Stmt> block) {
    Set<Cell> found = new LinkedHashSet<>();
    Operands.walk(
        block,
        operand -> {
          if (operand instanceof Address.Of(Place.Named(Cell cell))
              && cell.kind() == Cell.Kind.RESIDENT) {
            found.add(cell);
          }
        });
    return found;
  }

  /** The door comes first, and may name residents that nothing else needs. */
  WholeProgram around(List<Subprogram> derivatives, List<Resident> residents) {
    Map<Object, List<Stmt>> contents = new HashMap<>();
    Map<Callee, Subprogram> bodies = new LinkedHashMap<>();
    derivatives.forEach(
        subprogram ->
            bodies.put(
                subprogram.callee(),
                subprogram.withBody(Stmts.rewrite(subprogram.body(), Assembly::plain))));
    source.subprograms().stream()
        .filter(
            subprogram ->
                !originals.contains(subprogram.callee())
                    && !source.offered().containsKey(subprogram.callee()))
        .forEach(
            subprogram ->
                bodies.put(
                    subprogram.callee(), subprogram.withBody(Jumps.structure(subprogram.body()))));
    bodies.forEach((callee, subprogram) -> contents.put(callee, subprogram.body()));
    residents.stream()
        .filter(resident -> resident.reach() == Resident.Reach.COPIED)
        .forEach(resident -> contents.put(resident.cell(), List.copyOf(resident.initial())));
    Set<Object> used =
        Closure.<Object>of(
            List.of(derivatives.getFirst().callee()),
            user -> mentioned(contents.getOrDefault(user, List.of())));
    Map<Callee, Lender> offered = new LinkedHashMap<>(source.offered());
    offered.keySet().removeIf(callee -> callee.isExported() || !used.contains(callee));
    Set<Object> lent = new HashSet<>(offered.keySet());
    residents.stream()
        .filter(resident -> resident.reach() == Resident.Reach.FILE)
        .forEach(resident -> lent.add(resident.cell()));
    List<Stmt> late = new ArrayList<>();
    List<Resident> kept =
        residents.stream()
            .filter(resident -> used.contains(resident.cell()))
            .map(resident -> without(resident, lent, late))
            .toList();
    bodies.computeIfPresent(
        derivatives.getFirst().callee(),
        (callee, door) -> door.withBody(Stmts.concat(late, door.body())));
    return new WholeProgram(
        bodies.values().stream().filter(subprogram -> used.contains(subprogram.callee())).toList(),
        kept,
        List.of(),
        offered,
        source.semantics());
  }

  /**
   * The address of what a source lends is no constant, so a copy gets it when the first call
   * starts.
   */
  private static Resident without(Resident resident, Set<Object> lent, List<Stmt> late) {
    if (resident.reach() != Resident.Reach.COPIED) {
      return resident;
    }
    Map<Boolean, List<Store>> stores =
        resident.initial().stream()
            .collect(
                Collectors.partitioningBy(
                    store -> mentioned(List.of(store)).stream().anyMatch(lent::contains)));
    stores
        .get(true)
        .forEach(
            store ->
                late.add(
                    new If(
                        new Relation(
                            BinaryOp.EQUAL,
                            (Address) store.target().value(),
                            new Address.Null((DataType.PointerTo) store.target().type())),
                        List.of(store),
                        List.of(),
                        store.span())));
    return resident.starting(stores.get(false));
  }

  /** An exempt twin that has no derivative does just what its original does. */
  private static List<Stmt> plain(Stmt stmt) {
    return List.of(
        stmt instanceof Call call && call.isExempt()
            ? new Call(
                new Address.Entry(call.callee().orElseThrow().plain()),
                call.arguments(),
                call.result(),
                call.span())
            : stmt);
  }

  private static List<Object> mentioned(List<Stmt> block) {
    List<Object> found = new ArrayList<>(cells(block));
    found.addAll(CallGraph.named(block));
    return found;
  }
}
