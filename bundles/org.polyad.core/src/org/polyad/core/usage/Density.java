package org.polyad.core.usage;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Guesses which local arrays get written all over, and so gain from huge pages. A triangle or a
 * store under a test would touch a huge page for a few elements. A wrong guess costs only time or
 * memory.
 */
public final class Density {
  private Density() {}

  public static Set<Variable> filled(List<Stmt> body) {
    Set<Variable> found = new HashSet<>();
    collect(body, Set.of(), found);
    return found;
  }

  private static void collect(List<Stmt> block, Set<Variable> counters, Set<Variable> found) {
    for (Stmt stmt : block) {
      switch (stmt) {
        case For loop when isTriangular(loop, counters) -> {}
        case For loop ->
            collect(
                loop.body(),
                Stream.concat(counters.stream(), Stream.of(loop.counter()))
                    .collect(Collectors.toSet()),
                found);
        case If branch when dependsOnData(branch) -> {}
        default -> {
          Stmts.targets(stmt).stream()
              .filter(
                  target ->
                      target.subscripts().stream()
                          .anyMatch(subscript -> Exprs.reads(subscript, counters::contains)))
              .forEach(target -> found.add(target.variable()));
          Stmts.blocks(stmt).forEach(inner -> collect(inner, counters, found));
        }
      }
    }
  }

  private static boolean dependsOnData(If branch) {
    return Exprs.reads(branch.condition(), read -> !read.isScalar() || read.type().isReal());
  }

  private static boolean isTriangular(For loop, Set<Variable> counters) {
    Expr trips = Integers.trips(loop);
    return Exprs.reads(trips, counters::contains) && !Exprs.contains(trips, Density::clamps);
  }

  /** Bounds with a least or a greatest cut corners off a box, or cut it into tiles. */
  private static boolean clamps(Expr expr) {
    return expr instanceof Binary bound
        && (bound.op() == BinaryOp.MIN || bound.op() == BinaryOp.MAX);
  }
}
