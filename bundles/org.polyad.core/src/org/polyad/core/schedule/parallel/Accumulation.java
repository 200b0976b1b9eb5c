package org.polyad.core.schedule.parallel;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Box;
import org.polyad.core.model.LoopModel;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.source.Span;
import org.polyad.core.verify.Reordering;

/**
 * Sends increments to a local, of which each thread has a copy, and adds that to their targets
 * after the loop.
 */
final class Accumulation {
  private Accumulation() {}

  /**
   * Nothing if the loop looks at those elements afterwards.
   *
   * @param box holds all their targets
   * @param whereOwn runs code where all its elements exist and no other thread touches them;
   *     without it, zeros are not added
   */
  static Optional<Rewrite> of(
      LoopModel model,
      List<Access> increments,
      Box box,
      Optional<UnaryOperator<List<Stmt>>> whereOwn) {
    if (!Rewrite.mayDelay(model, increments)) {
      return Optional.empty();
    }
    Variable target = increments.getFirst().variable();
    Span span = increments.getFirst().site().stmt().span();
    Variable sum = Variable.array(target.name() + "_sum", target.type(), box.extents(), Span.NONE);
    Map<Stmt, List<Stmt>> redirected = new IdentityHashMap<>();
    for (Access access : increments) {
      Increment increment = (Increment) access.site().stmt();
      redirected.put(
          increment,
          List.of(
              new Increment(
                  Exprs.load(sum, box.position(increment.target())),
                  increment.value(),
                  increment.span())));
    }
    boolean atomic = increments.stream().anyMatch(Access::isAtomic);
    List<Stmt> merge =
        box.visit(
            target,
            span,
            element -> {
              Load part = Exprs.load(sum, box.position(element));
              List<Stmt> add = List.of(new Increment(element, part, atomic, span));
              return whereOwn
                  .map(where -> where.apply(add))
                  .orElse(List.of(new If(Exprs.cast(Type.BOOL, part), add, List.of(), span)));
            });
    return Optional.of(
        new Rewrite(
            List.of(new Declare(sum, model.loop().span())),
            Rewrite.edit(model.loop(), redirected, Map.of()),
            merge,
            List.of(sum),
            List.of(new Reordering.Move(model, increments, Reordering.When.LAST))));
  }
}
