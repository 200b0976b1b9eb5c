package org.polyad.core.derive.checkpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Dataflow;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.ranges.Ranges;
import org.polyad.core.source.Span;

/**
 * Finds the elements of each variable that a time loop's snapshots hold: as few as are known to
 * exist.
 */
final class StepState {
  /**
   * Elements that are sure to exist only once a step has got past its exits.
   *
   * @param start the first statement there
   * @param reached guards the loops over the elements
   */
  record PastExits(Stmt start, Variable reached) {}

  private final Context context;
  private final Reach reach;
  private final Stmt loop;
  private final Site site;
  private final Accesses step;
  private final Map<Variable, FirstWrites> unforeseen = new HashMap<>();
  private final Map<Variable, PastExits> late = new HashMap<>();

  StepState(Context context, Reach reach, Stmt loop) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.site = reach.accesses().site(loop);
    this.step = new Accesses(Stmts.blocks(loop).getFirst());
  }

  /** If the elements of an array are known only as the function writes them. */
  Optional<FirstWrites> writes(Variable array) {
    return Optional.ofNullable(unforeseen.get(array));
  }

  Optional<PastExits> pastExits(Variable array) {
    return Optional.ofNullable(late.get(array));
  }

  /** The elements exist only where the loop takes a step. */
  Optional<State> of(Variable variable) {
    boolean carried = !new Dataflow(reach.solver(), step).readsOnlyOwnValues(variable);
    return State.touched(variable, carried, own(), reach, site)
        .or(() -> touchedNearby(variable, carried))
        .or(() -> touchedPastExits(variable, carried))
        .or(
            () ->
                isShared(variable)
                    ? Optional.empty()
                    : State.whole(variable, carried, context, reach, site, () -> watch(variable)));
  }

  /** Whether the reverse sweep can have the values on entry, and a place to put them. */
  boolean canBeKept(State state) {
    return state.room(reach, site).isPresent()
        && (!reach.isPrivate(state.variable())
            || state.variable().knownExtents().stream()
                .allMatch(extent -> reach.isLasting(extent, site)));
  }

  /** Of a while loop only one step is sure to run. */
  private Footprints own() {
    if (loop instanceof For counted) {
      If runs =
          new If(
              Integers.apply(BinaryOp.LESS_EQUAL, counted.low(), counted.high()),
              List.of(loop),
              List.of(),
              loop.span());
      return footprints(
          Frame.enter(reach.around(site), runs, true, site.order()), new Accesses(List.of(loop)));
    }
    return footprints(reach.around(site), step);
  }

  /** What an iteration of the loop around it surely touches exists too. */
  private Optional<State> touchedNearby(Variable variable, boolean carried) {
    List<Frame> around = reach.around(site);
    int depth = around.size();
    while (depth > 0 && !around.get(depth - 1).isLoop()) {
      depth--;
    }
    if (depth == 0) {
      return Optional.empty();
    }
    Accesses iteration =
        site.loops().isEmpty()
            ? reach.accesses()
            : new Accesses(Stmts.blocks(site.loops().getLast().owner()).getFirst());
    List<Access> within =
        iteration.to(variable).stream()
            .filter(access -> access.site().isInside(iteration.site(loop)))
            .toList();
    return State.existing(
        within, carried, footprints(around.subList(0, depth), iteration), reach, site);
  }

  private Optional<State> touchedPastExits(Variable array, boolean carried) {
    if (!(loop instanceof While) || reach.isPrivate(array)) {
      return Optional.empty();
    }
    List<Stmt> block = EarlyExits.of(loop).around(array);
    Optional<State> touched =
        State.touched(
            array, carried, footprints(reach.around(site), new Accesses(block)), reach, site);
    Variable reached = Variable.scalar(array.name() + "_reached", Type.BOOL, Span.NONE);
    touched.ifPresent(any -> late.put(array, new PastExits(block.getFirst(), reached)));
    return touched.map(
        state ->
            new State(
                array,
                carried,
                state.extents(),
                state.position(),
                List.of(new If(Exprs.load(reached), state.elements(), List.of(), loop.span()))));
  }

  private Footprints footprints(List<Frame> outside, Accesses accesses) {
    return new Footprints(reach.solver(), outside, accesses, loop.span());
  }

  /**
   * Whether other iterations of a loop around it have other parts of an array. To copy it whole
   * would cost the square of their number, or race with them.
   */
  boolean isShared(Variable array) {
    int privateDepth = reach.accesses().privateDepth(array);
    List<For> outer = Frame.countedLoops(site.loops().subList(privateDepth, site.loops().size()));
    return !array.isScalar()
        && (Frame.countedLoops(reach.around(site)).stream()
                .anyMatch(parallel -> parallel.execution().vouched().lists(array))
            || outer.stream()
                .anyMatch(
                    members ->
                        step.writesTo(array).stream()
                            .anyMatch(
                                write -> Exprs.reads(write.load(), members.counter()::equals))));
  }

  private Optional<Ranges.Elements> watch(Variable array) {
    return context
        .ranges()
        .writable(array)
        .map(offsets -> unforeseen.computeIfAbsent(array, any -> FirstWrites.of(array, offsets)))
        .map(writes -> new Ranges.Elements(writes.offsets(), Optional.of(writes.marks())));
  }
}
