package org.polyad.core.usage;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.schedule.common.Work;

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
        case For loop when Work.isUneven(loop) -> {}
        case For loop ->
            collect(
                loop.body(),
                Stream.concat(counters.stream(), Stream.of(loop.counter()))
                    .collect(Collectors.toSet()),
                found);
        case If branch
            when Exprs.reads(
                branch.condition(), read -> !read.isScalar() || read.type().isReal()) -> {}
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
}
