package org.polyad.core.schedule.locality;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.verify.Reordering;

/**
 * Puts bounds in the place of a test that stands around all of a loop's body.
 *
 * <pre>
 * for k = 0 to w - 1 { if i + k &lt; n { S } }   becomes   for k = 0 to min(w - 1, n - i - 1) { S }
 * </pre>
 */
public record Narrowing(For loop, Reordering reordering) {
  public static Optional<Narrowing> of(LoopModel model) {
    For loop = model.loop();
    if (loop.body().size() != 1
        || !(loop.body().getFirst() instanceof If guard)
        || !guard.whenFalse().isEmpty()
        || Math.abs(loop.step()) != 1
        || !(loop.execution() instanceof Execution.InOrder)
        || Work.hasFewIterations(loop)
        || Exprs.reads(guard.condition(), model.accesses().writtenVariables()::contains)) {
      return Optional.empty();
    }
    List<Limit> limits = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Expr test : Limit.conjuncts(guard.condition())) {
      Limit.gap(test)
          .filter(gap -> Limit.isOfSizes(test, model))
          .flatMap(gap -> Limit.of(loop, gap, model.accesses()::isStable))
          .ifPresentOrElse(limits::add, () -> others.add(test));
    }
    if (limits.isEmpty()
        || !others.stream()
            .allMatch(
                test ->
                    Integers.isHarmless(test)
                        && !Exprs.contains(test, part -> part.type().isReal()))) {
      return Optional.empty();
    }
    For narrow =
        Limit.within(loop, limits)
            .withBody(
                others.isEmpty()
                    ? guard.whenTrue()
                    : List.of(
                        new If(Integers.all(others), guard.whenTrue(), List.of(), guard.span())));
    return Optional.of(
        new Narrowing(
            narrow, new Reordering.NewLoops(model.outside(), List.of(loop), List.of(narrow))));
  }
}
