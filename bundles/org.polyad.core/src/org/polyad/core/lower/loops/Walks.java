package org.polyad.core.lower.loops;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Signs;
import org.polyad.core.lower.integers.SmallSizes;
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
    List<Stmt> all = Stmts.all(loop.body());
    Set<Variable> written = Stmts.written(loop.body());
    List<Variable> moving =
        Exprs.loads(loop.condition()).stream()
            .map(Load::variable)
            .filter(written::contains)
            .distinct()
            .toList();
    if (moving.size() != 1
        || !moving.getFirst().isScalar()
        || !moving.getFirst().type().isExactInteger()) {
      return Optional.empty();
    }
    Variable variable = moving.getFirst();
    List<Stmt> writes =
        all.stream().filter(stmt -> Stmts.targets(stmt).contains(Exprs.load(variable))).toList();
    long step = 0;
    for (Stmt write : writes) {
      if (!(write instanceof Increment add
          && add.value() instanceof IntConst amount
          && loop.body().stream().anyMatch(stmt -> stmt == write))) {
        return Optional.empty();
      }
      step += amount.value();
    }
    Set<Label> own =
        all.stream()
            .filter(Exitable.class::isInstance)
            .map(block -> ((Exitable) block).label())
            .collect(Collectors.toSet());
    boolean leaves =
        all.stream().anyMatch(stmt -> stmt instanceof Exit exit && !own.contains(exit.label()));
    Load first =
        Exprs.load(Variable.scalar(variable.name() + "_first", variable.type(), Span.NONE));
    long stride = step;
    return new LoopTest(
            facts,
            new Signs(facts, new SmallSizes(facts, Set.of())),
            variable,
            first,
            step > 0,
            Math.abs(step) == 1,
            leaves)
        .of(loop.condition())
        .filter(ends -> stride != 0 && ends.guard().isEmpty())
        .map(
            ends -> {
              Type type =
                  first.type() == Type.INT && ends.last().type() == Type.INT ? Type.INT : Type.LONG;
              return List.of(
                  new Declare(first.variable(), loop.span()),
                  new Assign(first, Exprs.load(variable), loop.span()),
                  new For(
                      Variable.scalar("k", type, Span.NONE),
                      Exprs.cast(type, first),
                      Exprs.cast(type, ends.last()),
                      stride,
                      loop.body(),
                      loop.span()));
            });
  }
}
