package org.polyad.core.derive.reverse;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/** Keeps the state of a loop for the reverse sweep, like any other needed value. */
public record Keeping(Reach reach, Stores stores, ValueRecovery values, Stmt loop) {
  /**
   * Copies a variable before or after the loop, and says where each element's copy is.
   *
   * @param state must have {@link State#room room}
   */
  public Function<Load, Load> keep(
      State state, String suffix, Stores.Position position, String reason) {
    return keep(state, suffix, new Moment(loop, position, (level, code) -> code), reason);
  }

  /**
   * When a copy is made: at most once in each run of the loop.
   *
   * @param guard may put the copying, which is code at a level, under a test
   */
  public record Moment(
      Stmt stmt, Stores.Position position, BiFunction<Integer, List<Stmt>, List<Stmt>> guard) {}

  public Function<Load, Load> keep(State state, String suffix, Moment moment, String reason) {
    Variable variable = state.variable();
    Site site = reach.accesses().site(loop);
    Span span = loop.span();
    int level = reach.provider(variable);

    Stores.Room room =
        stores.room(
            variable.name() + suffix,
            variable.type(),
            state.room(reach, site).orElseThrow(),
            site,
            level,
            span);
    BiFunction<Load, Integer, Load> place =
        (element, at) -> values.element(room, state.position().apply(element), at);
    stores.add(
        moment.stmt(),
        moment.position(),
        level,
        () ->
            moment
                .guard()
                .apply(
                    level,
                    Footprints.forEach(
                        state.elements(),
                        element ->
                            List.of(new Assign(place.apply(element, level), element, span)))));
    values.report(
        span,
        variable.name() + (moment.position() == Stores.Position.BEFORE ? " on entry" : ""),
        room,
        level,
        reason);
    return element -> place.apply(element, ValueRecovery.REVERSE);
  }
}
