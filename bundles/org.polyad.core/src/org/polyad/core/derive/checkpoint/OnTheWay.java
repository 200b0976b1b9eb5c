package org.polyad.core.derive.checkpoint;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.algebra.Integers;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * Checkpoints a counted loop that runs once. The forward sweep takes the first snapshots, and sets
 * the state before its last step aside. The reverse sweep starts by swapping that with the final
 * state, which it puts back at the end.
 */
record OnTheWay(Context context, Reach reach, Stores stores, For loop, Slots slots) {
  /** Adds to the forward sweep, and gives the reversed loop. */
  List<Stmt> code() {
    BinomialReversal reversal = new BinomialReversal(context, reach, loop, slots);
    Site site = reach.accesses().site(loop);
    stores.add(
        site.enclosing(0).stmt(),
        Stores.Position.BEFORE,
        0,
        () -> Stmts.concat(reversal.declarations(), slots.declarations()));
    stores.add(
        loop,
        Stores.Position.BEFORE,
        0,
        () ->
            Stmts.concat(
                reversal.count(loop.first(), Integers.trips(loop)),
                List.of(slots.set(slots.top(), Exprs.integer(-1)))));
    List<Stmt> setAside = new ArrayList<>();
    List<Stmt> code = new ArrayList<>();
    for (Slots.Part part : slots.parts()) {
      if (part.state().carried()) {
        setAside.addAll(part.withAside(slots::save));
      }
      code.addAll(part.withAside(part.state().carried() ? this::swap : slots::save));
    }
    stores.add(
        loop,
        Stores.Position.BODY_START,
        0,
        () ->
            List.of(
                new If(
                    reversal.isLastStep(),
                    setAside,
                    slots.hasSnapshots() ? reversal.plan() : List.of(),
                    loop.span())));
    slots.watch(stores, site, slots::fill);
    code.addAll(
        reversal.reversed(
            loop.body(), loop.body(), Integers.not(reversal.isLastStep()), slots::fill));
    slots.parts().forEach(part -> code.addAll(part.withAside(slots::restore)));
    return List.of(reversal.ifAnyStep(code));
  }

  private List<Stmt> swap(Load element, Load copy) {
    Variable held = Variable.scalar("held", element.type(), Span.NONE);
    return Stmts.concat(
        Stmts.define(held, element, loop.span()),
        List.of(slots.set(element, copy), slots.set(copy, Exprs.load(held))));
  }
}
