package org.polyad.core.schedule;

import java.util.List;
import java.util.Optional;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;
import org.polyad.core.report.LoopVerdict;
import org.polyad.core.schedule.cleanup.Recurrences;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Verdicts;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.schedule.parallel.Place;
import org.polyad.core.schedule.parallel.Remedies;
import org.polyad.core.schedule.parallel.Segments;
import org.polyad.core.schedule.parallel.Wavefront;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.verify.Reordering;

/**
 * The ways in which one loop's iterations can run. The outermost loops that can have threads get
 * them, and the innermost get vector lanes. Each way gives the scheduled loop, if it applies.
 */
final class Marking {
  private final Scheduler scheduler;
  private final Request request;
  private final LoopModel model;
  private final For loop;
  private final Place place;
  private final Optional<List<Conflict>> races;
  private final Verdicts.Verdict verdict;

  /** Whether no more than increments collide. */
  private final boolean free;

  private final boolean few;

  /** Whether threads are wanted here. */
  private final boolean threads;

  Marking(Scheduler scheduler, LoopModel model, Place place) {
    this.scheduler = scheduler;
    this.request = scheduler.request();
    this.model = model;
    this.loop = model.loop();
    this.place = place;
    this.races = Races.in(model, List.of(), List.of());
    this.verdict = Verdicts.of(loop, races);
    this.free = verdict.kind() != LoopVerdict.Kind.SEQUENTIAL;
    this.few =
        Work.hasFewIterations(loop)
            || Work.runsOnceAtMost(loop)
            || place.isRearranged() && Work.hasFewIterations(model);
    this.threads =
        request.parallel()
            && (request.device()
                || !place.isOnThreads() && !few && !Work.isLine(loop, place.frames()));
  }

  Optional<List<Stmt>> bySegments() {
    return threads
            && !place.isOnThreads()
            && !request.device()
            && request.strategy() != Request.Strategy.SCATTER
        ? races.flatMap(
            found -> Segments.versions(model, found, code -> scheduler.block(code, place)))
        : Optional.empty();
  }

  Optional<List<Stmt>> inParallel() {
    if (!free || !threads && (few || !Work.suitsLanes(loop))) {
      return Optional.empty();
    }
    Remedies remedies =
        new Remedies(
            model,
            place,
            threads && !place.isOnThreads() ? place.scope() : Remedies.Scope.SCALARS,
            request);
    return remedies
        .apply(races.orElseThrow())
        .filter(rewrite -> scheduler.verifier().accepts("parallel", rewrite.steps()))
        .map(
            rewrite ->
                scheduler.around(
                    rewrite,
                    upwards(rewrite.loop()),
                    nest -> place.beside(rewrite.sums(), Remedies.Scope.COPIES),
                    rest -> marked(rest, rewrite.sums(), remedies)));
  }

  private List<Stmt> marked(For rest, List<Variable> sums, Remedies remedies) {
    scheduler.report(remedies.verdict(), rest, place);
    List<Stmt> body =
        place.isOnThreads()
            ? rest.body()
            : Stmts.rewrite(
                rest.body(),
                stmt ->
                    List.of(
                        stmt instanceof Increment add
                                && !remedies.atomics().contains(add.target().variable())
                            ? new Increment(add.target(), add.value(), add.span())
                            : stmt));
    Place inside =
        threads ? place.onThreads(rest, sums) : place.beside(sums, place.scope()).enter(rest, true);
    Vouched vouched = Races.reliedOn(model.with(rest));
    Execution execution =
        threads
            ? new Execution.Threads(sums, Work.of(rest), Work.isUneven(rest), vouched)
            : new Execution.Lanes(sums, vouched);
    return scheduler.improved(
        rest.withBody(Declarations.tidy(scheduler.block(body, inside))).run(execution), place);
  }

  Optional<List<Stmt>> asWavefront() {
    if (!scheduler.isTiling() || !threads || free || place.isRearranged()) {
      return Optional.empty();
    }
    return Wavefront.of(model, place)
        .filter(
            wavefront ->
                scheduler
                    .verifier()
                    .accepts("wavefront", List.of(wavefront.reordering(place.frames()))))
        .map(
            wavefront -> {
              scheduler.report(
                  new Verdicts.Verdict(LoopVerdict.Kind.PARALLEL, wavefront.describe()),
                  loop,
                  place);
              scheduler.report(wavefront.tiling());
              return scheduler.unlessSmall(loop, List.of(wavefront.code()), place);
            });
  }

  /** Always applies. */
  Optional<List<Stmt>> inOrder() {
    scheduler.report(
        verdict.kind() == LoopVerdict.Kind.REDUCTION
            ? Verdicts.sequential(races.orElseThrow().getFirst().describe())
            : verdict,
        loop,
        place);
    For ordered =
        free
            ? upwards(loop)
            : Recurrences.shorten(
                loop,
                scheduler.isTiling() && Work.isInnermost(loop)
                    ? races.orElse(List.of())
                    : List.of());
    For steps =
        ordered
            .withBody(scheduler.block(ordered.body(), place.enter(loop, true)))
            .run(Execution.IN_ORDER);
    return Optional.of(scheduler.improved(steps, place));
  }

  /**
   * Iterations that may run in any order read better, and fetch memory better, from the bottom up.
   */
  private For upwards(For any) {
    if (any.step() != -1) {
      return any;
    }
    For reversed = Integers.reversed(any);
    Reordering reversal = new Reordering.NewLoops(place.frames(), List.of(any), List.of(reversed));
    return scheduler.verifier().accepts("reversal", List.of(reversal)) ? reversed : any;
  }
}
