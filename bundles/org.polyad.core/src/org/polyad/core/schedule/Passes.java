package org.polyad.core.schedule;

import java.util.List;
import org.polyad.core.schedule.cleanup.Inverses;
import org.polyad.core.schedule.cleanup.ShortLoops;
import org.polyad.core.schedule.cleanup.SpareCopies;

/** Lists the scheduling passes in order. Each hands what it reorders to the {@link Verifier}. */
final class Passes {
  private static final List<Pass> ALL =
      List.of(
          new Pass.OnFunction(
              "spare-copies",
              (scheduler, body) ->
                  SpareCopies.remove(body, scheduler.solver(), scheduler.verifier())),
          new Pass.OnFunction("inverses", (scheduler, body) -> Inverses.share(body)),
          new Pass.OnFunction("short-loops", (scheduler, body) -> ShortLoops.writeOut(body)),
          new Pass.OnNest("peeling", Nest::peeled),
          new Pass.OnNest("products", Nest::withProducts),
          new Pass.OnNest("nest-fission", Nest::afterFission),
          new Pass.OnNest("panels", Nest::inPanels),
          new Pass.OnNest("narrowing", Nest::narrowed),
          new Pass.OnNest("interior", Nest::withInterior),
          new Pass.OnNest("interleaving", Nest::interleaved),
          new Pass.OnNest("staging", Nest::inStages),
          new Pass.OnLoop("segments", Marking::bySegments),
          new Pass.OnLoop("parallel", Marking::inParallel),
          new Pass.OnLoop("wavefront", Marking::asWavefront),
          new Pass.OnLoop("in-order", Marking::inOrder),
          new Pass.OnScheduled("zeroing", Scheduled::withoutZeroing),
          new Pass.OnScheduled("bands", Scheduled::inBands),
          new Pass.OnScheduled("invariants", Scheduled::withoutInvariants));

  private Passes() {}

  /** Those of one kind. */
  static <T extends Pass> List<T> of(Class<T> kind) {
    return ALL.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
