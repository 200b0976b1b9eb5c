package org.polyad.core.schedule;

import java.util.List;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Overlaps;
import org.polyad.core.schedule.cleanup.Invariants;
import org.polyad.core.schedule.cleanup.Zeroing;
import org.polyad.core.schedule.locality.Bands;
import org.polyad.core.schedule.parallel.Place;

/**
 * A loop whose body has been scheduled, and the ways to improve it. Each gives the code in its
 * place.
 */
record Scheduled(Scheduler scheduler, Stmt loop, Place place) {
  private boolean takesSteps() {
    return scheduler.mayTile(place)
        && (loop instanceof While
            || loop instanceof For counted && counted.execution() instanceof Execution.InOrder);
  }

  List<Stmt> withoutZeroing() {
    return takesSteps() && loop instanceof For steps ? Zeroing.hoist(steps) : List.of(loop);
  }

  List<Stmt> inBands() {
    if (!takesSteps()) {
      return List.of(loop);
    }
    Overlaps overlaps = new Overlaps(scheduler.solver(), place.enter(loop, true).frames());
    return List.of(
        Stmts.mapBlocks(loop, new Bands(overlaps, scheduler.verifier(), scheduler::report)::block));
  }

  List<Stmt> withoutInvariants() {
    return scheduler.isTiling()
            && loop instanceof For counted
            && counted.execution() instanceof Execution.Lanes
        ? Invariants.hoist(
            new LoopModel(scheduler.solver(), place.frames(), counted), scheduler.verifier())
        : List.of(loop);
  }
}
