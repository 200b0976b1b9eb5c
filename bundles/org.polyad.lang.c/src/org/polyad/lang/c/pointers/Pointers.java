package org.polyad.lang.c.pointers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.loops.Walks;
import org.polyad.core.lower.pointers.ScopeWidening;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.Address;
import org.polyad.lang.c.memory.Allocation;
import org.polyad.lang.c.memory.Memory;

/** Takes a body with placeholders and markers to one that holds only what the IR allows. */
public final class Pointers {
  private final Memory memory;
  private final KnownIntegers facts;
  private final Map<Integer, Span> dangling = new LinkedHashMap<>();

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
    body =
        Resolver.resolve(
            Choices.hoist(Offsets.forward(body, memory, facts), memory), memory, dangling);
    if (!dangling.isEmpty()) {
      return body;
    }
    body =
        Stmts.rewrite(
            Offsets.forward(
                RowTables.solve(Offsets.forward(body, memory, facts), memory, facts),
                memory,
                facts),
            stmt -> List.of(Stmts.mapExprs(stmt, this::locate, target -> (Load) locate(target))));
    body = ScopeWidening.widen(prune(resolved.apply(body)), facts);
    return Walks.count(body, facts);
  }

  /** The blocks on the heap that are used after the iteration that allocated them. */
  public Set<Allocation> outlived() {
    Set<Allocation> blocks = new LinkedHashSet<>();
    dangling.forEach(
        (base, use) ->
            blocks.add(
                memory.allocations().entrySet().stream()
                    .filter(
                        block ->
                            Memory.variables(memory.storage(block.getKey())).stream()
                                .anyMatch(variable -> memory.holders(variable).contains(base)))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            Rejection.at(
                                    use,
                                    "this pointer may refer to a variable whose scope has ended",
                                    "declare that variable before the loop")
                                .conclusive())));
    return blocks;
  }

  private Expr locate(Expr expr) {
    return Exprs.mapLoads(
        Constants.shortCircuit(expr),
        load ->
            memory
                .queries()
                .query(load.variable())
                .map(
                    query ->
                        memory
                            .queries()
                            .answer(
                                query,
                                (int) ((IntConst) load.subscripts().getFirst()).value(),
                                Address.from(load.subscripts()),
                                false,
                                load.span()))
                .orElse(load));
  }

  /** Drops the parts of pointers that nothing needs any more, and the loops that only set those. */
  private List<Stmt> prune(List<Stmt> body) {
    Map<Variable, List<Variable>> needs = new HashMap<>();
    Deque<Variable> pending = new ArrayDeque<>();
    Stmts.walk(
        body,
        stmt -> {
          Collection<Variable> readers =
              pointerPart(stmt)
                  .<Collection<Variable>>map(
                      part -> needs.computeIfAbsent(part, key -> new ArrayList<>()))
                  .orElse(pending);
          Stmts.operands(stmt)
              .forEach(
                  operand -> Exprs.loads(operand).forEach(load -> readers.add(load.variable())));
        });
    Set<Variable> live = new HashSet<>();
    while (!pending.isEmpty()) {
      Variable variable = pending.pop();
      if (live.add(variable)) {
        pending.addAll(needs.getOrDefault(variable, List.of()));
      }
    }
    return Stmts.rewrite(
        body,
        stmt -> {
          boolean empty =
              (stmt instanceof For || stmt instanceof If)
                  && Stmts.blocks(stmt).stream().allMatch(List::isEmpty);
          return empty || pointerPart(stmt).filter(part -> !live.contains(part)).isPresent()
              ? List.of()
              : List.of(stmt);
        });
  }

  private Optional<Variable> pointerPart(Stmt stmt) {
    Optional<Variable> subject =
        stmt instanceof Declare declare
            ? Optional.of(declare.variable())
            : Stmts.targets(stmt).stream().map(Load::variable).findFirst();
    return subject.filter(variable -> memory.isSelector(variable) || memory.isCoordinate(variable));
  }
}
