package org.polyad.core.normalize;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.algebra.Linear;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Solver;

/**
 * A body in which a pointer into a row of a declared matrix stays in that row. Lowering must allow
 * for it to run on into the next, at the price of a quotient and a remainder.
 *
 * <pre>
 * a[i + j div m][j mod m]   becomes   a[i][j]   if 0 &lt;= j &lt; m
 * </pre>
 *
 * @param assumptions what must hold on entry for that
 */
record WithinRows(List<Stmt> body, List<Expr> assumptions) {
  static WithinRows of(List<Stmt> body, Solver solver, boolean mayAssume) {
    Accesses accesses = new Accesses(body);
    Set<Expr> assumed = new LinkedHashSet<>();
    Map<Stmt, Map<Expr, Expr>> plain = new IdentityHashMap<>();
    for (Variable array : accesses.variables()) {
      for (Access access :
          array.layout() == Variable.Layout.NESTED && array.rank() > 1
              ? accesses.to(array)
              : List.<Access>of()) {
        // A test under ?: may rest on that choice, which the rest of the statement does not share.
        if (access.guards().isEmpty()
            && access.load().subscripts().getLast() instanceof Binary column
            && column.op() == BinaryOp.FLOOR_MODULO
            && accesses.isStable(column.right())) {
          Strides strides =
              column.right() instanceof IntConst width && width.value() > 0
                  ? new Strides(List.of(), width.value())
                  : new Strides(List.of(Linear.of(column.right()).toExpr()), 1);
          new Columns(
                  accesses,
                  strides,
                  (at, test) -> solver.holdsAt(accesses, at, test),
                  placed -> mayAssume)
              .place(access, column.left())
              .ifPresent(
                  placed -> {
                    assumed.addAll(placed.tests());
                    Map<Expr, Expr> own =
                        plain.computeIfAbsent(access.site().stmt(), key -> new HashMap<>());
                    own.put(column, placed.split().column());
                    own.put(
                        new Binary(BinaryOp.FLOOR_DIVIDE, column.left(), column.right()),
                        placed.split().row());
                  });
        }
      }
    }
    return new WithinRows(
        plain.isEmpty() ? body : Simplifier.simplify(rewrite(body, plain)), List.copyOf(assumed));
  }

  private static List<Stmt> rewrite(List<Stmt> block, Map<Stmt, Map<Expr, Expr>> plain) {
    return block.stream()
        .map(
            stmt ->
                Stmts.mapBlocks(
                    Stmts.mapOperands(
                        stmt, operand -> rewrite(operand, plain.getOrDefault(stmt, Map.of()))),
                    inner -> rewrite(inner, plain)))
        .toList();
  }

  private static Expr rewrite(Expr expr, Map<Expr, Expr> plain) {
    return plain.containsKey(expr)
        ? Exprs.cast(expr.type(), plain.get(expr))
        : Exprs.mapChildren(expr, child -> rewrite(child, plain));
  }
}
