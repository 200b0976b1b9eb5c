package org.polyad.core.schedule.common;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.polyad.core.analysis.Independence;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;

/** Finds what keeps a loop from threads and vector lanes. */
public final class Races {
  private Races() {}

  /**
   * The conflicts that would be races if the iterations ran at the same time; nothing if that
   * cannot be told.
   *
   * @param sums the variables of which each thread has a copy to add to
   * @param atomics the variables whose atomic increments stay atomic
   */
  public static Optional<List<Conflict>> in(
      LoopModel model, Collection<Variable> sums, Collection<Variable> atomics) {
    if (call(model.loop()).isPresent()) {
      return Optional.empty();
    }
    return model
        .conflicts()
        .map(
            conflicts ->
                conflicts.stream()
                    .filter(
                        conflict ->
                            !Independence.rulesOut(model.loop(), conflict)
                                && !(sums.contains(conflict.variable())
                                    && isOnlyIncremented(model, conflict.variable()))
                                && !(atomics.contains(conflict.variable())
                                    && conflict.source().isAtomic()
                                    && conflict.sink().isAtomic()))
                    .toList());
  }

  /** As much of what is vouched for a loop as isl cannot show by itself. */
  public static Vouched reliedOn(LoopModel model) {
    For loop = model.loop();
    Vouched vouched = loop.execution().vouched();
    return vouched.equals(Vouched.NOTHING)
        ? vouched
        : model
            .conflicts()
            .map(
                conflicts ->
                    conflicts.stream()
                        .filter(conflict -> Independence.rulesOut(loop, conflict))
                        .map(Conflict::variable)
                        .toList())
            .map(needed -> vouched.without(variable -> !needed.contains(variable)))
            .orElse(vouched);
  }

  public static boolean isOnlyIncremented(LoopModel model, Variable variable) {
    return model.accesses().to(variable).stream()
        .allMatch(access -> access.kind() == Access.Kind.INCREMENT);
  }

  /** Whether no work may leave a loop, since it would pass a call or a check that may fail. */
  public static boolean hasEffects(For loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(stmt -> stmt instanceof Invoke || stmt instanceof Require);
  }

  /** A call whose effects nobody has seen. */
  static Optional<Invoke> call(For loop) {
    return Stmts.all(loop.body()).stream()
        .filter(Invoke.class::isInstance)
        .map(Invoke.class::cast)
        .findFirst();
  }
}
