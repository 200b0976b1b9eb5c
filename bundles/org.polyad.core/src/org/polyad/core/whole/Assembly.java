package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Closure;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.Lender;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Resident;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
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
    return new WholeProgram(
        bodies.values().stream().filter(subprogram -> used.contains(subprogram.callee())).toList(),
        residents.stream().filter(resident -> used.contains(resident.cell())).toList(),
        List.of(),
        offered,
        source.semantics());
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
