package org.polyad.core.lower.loops;

import java.util.List;
import java.util.Optional;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.source.Span;

/**
 * Finds the While loops that count after all, once pointers have become integers: {@code for (p =
 * a; p < end; p++)}, or {@code while (k < n) y[k++] = 0}.
 */
public final class Walks {
  private Walks() {}

  public static List<Stmt> count(List<Stmt> body, KnownIntegers facts) {
    return Stmts.rewrite(
        body,
        stmt ->
            stmt instanceof While loop ? count(loop, facts).orElse(List.of(stmt)) : List.of(stmt));
  }

  /**
   * The body keeps its own variable and its increment; the loop gets a counter that runs beside it.
   */
  private static Optional<List<Stmt>> count(While loop, KnownIntegers facts) {

    return new Counting(facts, false)
        .of(
            loop,
            variable ->
                Exprs.load(Variable.scalar(variable.name() + "_first", variable.type(), Span.NONE)))
        .filter(count -> count.variable().type().isExactInteger() && count.ends().guard().isEmpty())
        .map(
            count -> {
              Load first = Exprs.loads(count.ends().first()).getFirst();
              Type type = count.counterType();
              return List.of(
                  new Declare(first.variable(), loop.span()),
                  new Assign(first, Exprs.load(count.variable()), loop.span()),
                  new For(
                      Variable.scalar("k", type, Span.NONE),
                      Exprs.cast(type, first),
                      Exprs.cast(type, count.ends().last()),
                      ((IntConst) count.stride()).value(),
                      loop.body(),
                      loop.span()));
            });
  }
}
