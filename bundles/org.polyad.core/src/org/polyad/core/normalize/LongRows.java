package org.polyad.core.normalize;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;

/**
 * A loop that sees some tables as vectors. Where {@link Delinearization} could split none of a
 * table's subscripts in a loop, that loop is affine only in the elements' places in memory. Each
 * vector is a variable of its own, which the loop uses in place of its table, so no element has two
 * names.
 *
 * <pre>
 * a[k div m][k mod m] = 0   becomes   a[k] = 0
 * </pre>
 *
 * @param tables for each vector, the table that it stands for
 */
public record LongRows(For loop, Map<Variable, Variable> tables) {
  public static LongRows of(For loop) {
    Accesses accesses = new Accesses(List.of(loop));
    Map<Variable, Variable> vectors = new LinkedHashMap<>();
    for (Variable table : accesses.variables()) {
      if (accesses.declaration(table).isEmpty()
          && accesses.to(table).stream().allMatch(access -> Flattening.isUnsplit(access.load()))) {
        vectors.put(table, Flattening.asVector(table));
      }
    }
    return new LongRows(
        vectors.isEmpty()
            ? loop
            : (For) Flattening.inPlaceOfTables(List.of(loop), vectors).getFirst(),
        vectors.entrySet().stream()
            .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey)));
  }

  /** Code that was made of the loop, with the tables again. */
  public List<Stmt> restore(List<Stmt> code) {
    return tables.isEmpty() ? code : Stmts.replace(Stmts.mapLoads(code, this::restore), tables);
  }

  private Load restore(Load load) {
    Variable table = tables.get(load.variable());
    return table == null
        ? load
        : new Load(
            table,
            Flattening.element(table, load.subscripts().getFirst()).subscripts(),
            load.span());
  }
}
