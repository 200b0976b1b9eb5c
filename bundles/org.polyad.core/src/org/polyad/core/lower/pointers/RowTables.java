package org.polyad.core.lower.pointers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;

/**
 * Replaces the offsets in a local table of rows by their formula, where one loop sets them all:
 * after {@code a[i] = data + i * m}, the element {@code a[k][j]} is {@code data[k * m + j]}.
 */
public final class RowTables {
  private final AddressModel model;
  private final KnownIntegers facts;
  private final Map<Variable, List<Stmt>> writes = new HashMap<>();
  private final Map<Variable, Formula> formulas = new HashMap<>();

  /** The value of the element whose subscript is the counter. */
  private record Formula(Variable counter, Expr value) {}

  private RowTables(AddressModel model, KnownIntegers facts) {
    this.model = model;
    this.facts = facts;
  }

  public static List<Stmt> solve(List<Stmt> body, AddressModel model, KnownIntegers facts) {
    RowTables tables = new RowTables(model, facts);
    Stmts.walk(
        body,
        stmt ->
            Stmts.targets(stmt).stream()
                .map(Load::variable)
                .filter(target -> target.rank() == 1 && model.isCoordinate(target))
                .forEach(
                    table ->
                        tables.writes.computeIfAbsent(table, key -> new ArrayList<>()).add(stmt)));
    return tables.writes.isEmpty() ? body : tables.block(body);
  }

  /**
   * A formula holds from its loop to the end of the block, where all that it reads is still in
   * scope.
   */
  private List<Stmt> block(List<Stmt> block) {
    Set<Variable> outer = new HashSet<>(formulas.keySet());
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Stmt rewritten = Stmts.mapBlocks(Stmts.mapOperands(stmt, this::value), this::block);
      if (stmt instanceof For loop) {
        loop.body().forEach(inner -> learn(loop, inner));
      }
      result.add(rewritten);
    }
    formulas.keySet().retainAll(outer);
    return result;
  }

  private void learn(For loop, Stmt stmt) {
    if (stmt instanceof Assign assign
        && writes.getOrDefault(assign.target().variable(), List.of()).size() == 1
        && Sums.same(assign.target().subscripts().getFirst(), Exprs.load(loop.counter()))) {
      Expr value = facts.expand(assign.value());
      Set<Variable> inner = Stmts.declared(loop.body());
      if (facts.isStable(value)
          && !Exprs.reads(value, read -> inner.contains(read) || model.isCoordinate(read))) {
        formulas.put(assign.target().variable(), new Formula(loop.counter(), value));
      }
    }
  }

  private Expr value(Expr expr) {
    return formulas.isEmpty()
        ? expr
        : Exprs.mapLoads(
            expr,
            load ->
                Optional.ofNullable(formulas.get(load.variable()))
                    .map(
                        formula ->
                            Exprs.substitute(
                                formula.value(),
                                Map.of(formula.counter(), load.subscripts().getFirst())))
                    .orElse(load));
  }
}
