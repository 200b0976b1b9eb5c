package org.polyad.lang.c.memory;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmts;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.loops.Walks;
import org.polyad.core.lower.pointers.ArrayChoices;
import org.polyad.core.lower.pointers.Offsets;
import org.polyad.core.lower.pointers.RowTables;
import org.polyad.core.lower.pointers.ScopeWidening;
import org.polyad.core.lower.pointers.TableChoices;
import org.polyad.core.lower.pointers.UnusedParts;
import org.polyad.core.source.Rejection;

/** Takes a body with placeholders and markers to one that holds only what the IR allows. */
public final class Pointers {
  private final Memory memory;
  private final KnownIntegers facts;
  private final List<ArrayChoices.Escape> escapes = new ArrayList<>();

  public Pointers(Memory memory, KnownIntegers facts) {
    this.memory = memory;
    this.facts = facts;
  }

  /**
   * The result is valid only if no block {@link #outlived} its iteration.
   *
   * @param resolved a pass that needs plain accesses, with each declaration where the source has it
   */
  public List<Stmt> remove(List<Stmt> source, UnaryOperator<List<Stmt>> resolved) {
    List<Stmt> body =
        Stmts.rewrite(
            source,
            stmt ->
                stmt instanceof Declare declare
                    ? memory.behind(declare.variable()).stream()
                        .<Stmt>map(variable -> new Declare(variable, stmt.span()))
                        .toList()
                    : List.of(stmt));
    ArrayChoices.Resolved chosen =
        ArrayChoices.resolve(
            TableChoices.hoist(Offsets.forward(body, memory, facts), memory), memory);
    body = chosen.body();
    escapes.addAll(chosen.escapes());
    if (!escapes.isEmpty()) {
      return body;
    }
    body =
        Stmts.rewrite(
            Offsets.forward(
                RowTables.solve(Offsets.forward(body, memory, facts), memory, facts),
                memory,
                facts),
            stmt -> List.of(Stmts.mapExprs(stmt, this::locate, target -> (Load) locate(target))));
    body = ScopeWidening.widen(UnusedParts.remove(resolved.apply(body), memory), facts);
    return Walks.count(body, facts);
  }

  /** The blocks on the heap that are used after the iteration that allocated them. */
  public Set<Allocation> outlived() {
    Set<Allocation> blocks = new LinkedHashSet<>();
    escapes.forEach(
        escape ->
            blocks.add(
                memory.allocations().entrySet().stream()
                    .filter(
                        block ->
                            Memory.variables(memory.storage(block.getKey())).stream()
                                .anyMatch(
                                    variable -> memory.objectsOf(variable).contains(escape.base())))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            Rejection.at(
                                    escape.use(),
                                    "this pointer may refer to a variable whose scope has ended",
                                    "declare that variable before the loop")
                                .conclusive())));
    return blocks;
  }

  private Expr locate(Expr expr) {
    return Exprs.mapLoads(
        Constants.shortCircuit(expr),
        load ->
            memory.isPlaceholder(load.variable()) ? memory.queries().answer(load, false) : load);
  }
}
