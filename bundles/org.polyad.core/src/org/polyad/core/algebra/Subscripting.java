package org.polyad.core.algebra;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** What subscripts tell of a loop's counter: one that indexes an array is far from overflowing. */
public final class Subscripting {
  private Subscripting() {}

  /** Those of the statement itself, and not of its blocks. */
  public static Stream<Expr> of(Stmt stmt) {
    return Stream.concat(
            Stmts.targets(stmt).stream(),
            Stmts.operands(stmt).stream().flatMap(operand -> Exprs.loads(operand).stream()))
        .flatMap(load -> load.subscripts().stream());
  }

  /** Whether a subscript outside any branch leaves its array if the counter is huge. */
  public static boolean confines(List<Stmt> body, Variable counter, Expr first) {
    return body.stream()
        .anyMatch(
            stmt ->
                of(stmt).anyMatch(subscript -> follows(subscript, counter, first))
                    || !(stmt instanceof Stmt.If)
                        && Stmts.blocks(stmt).stream()
                            .anyMatch(inner -> confines(inner, counter, first)));
  }

  /** One such as {@code i - first} starts inside its array wherever the loop starts. */
  private static boolean follows(Expr subscript, Variable counter, Expr first) {
    Map<Expr, Long> terms = Linear.of(subscript).terms();
    return terms.containsKey(Exprs.load(counter))
        && Linear.of(first).terms().entrySet().stream()
            .noneMatch(start -> terms.getOrDefault(start.getKey(), 0L) * start.getValue() < 0);
  }
}
