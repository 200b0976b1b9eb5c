package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.derive.reverse.Adjoint;
import org.polyad.core.derive.reverse.Context;
import org.polyad.core.derive.reverse.ForwardSweep;
import org.polyad.core.derive.reverse.Ownership;
import org.polyad.core.derive.reverse.Reach;
import org.polyad.core.derive.reverse.State;
import org.polyad.core.derive.reverse.Stores;
import org.polyad.core.derive.reverse.ValueRecovery;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Freshen;

/** Plans the adjoint of a marked loop: one reversed step, and what must be kept for it. */
public final class FixedPoints {
  private final Context context;
  private final Reach reach;
  private final While loop;
  private final Site site;
  private final MarkedLoop marked;
  private final Accesses own;
  private final Set<Variable> written;

  public FixedPoints(Context context, Reach reach, While loop) {
    this.context = context;
    this.reach = reach;
    this.loop = loop;
    this.site = reach.accesses().site(loop);
    this.marked =
        new MarkedLoop(
            loop, reach.accesses(), reach.solver(), context.activity(), context.derivatives()::has);
    this.own = marked.accesses();
    this.written = marked.written();
  }

  /** The reversed loop; or else nothing, and the mark is declined. */
  public Optional<List<Stmt>> reverse(Stores stores, ValueRecovery values) {
    Context trial = context.withoutFindings();
    try {
      List<Stmt> code = new ImplicitAdjoint(context, reach, stores, values, plan(trial)).code();
      trial.needs().stream()
          .filter(need -> need.storage().isPresent())
          .forEach(context.needs()::add);
      context.diagnostics().addAll(trial.diagnostics());
      return Optional.of(code);
    } catch (Obstacle obstacle) {
      context
          .declined()
          .put(
              loop.span(),
              obstacle.warning(loop.span(), "every iteration of this loop is stored and reversed"));
      return Optional.empty();
    }
  }

  private ImplicitAdjoint.Plan plan(Context trial) throws Obstacle {
    Set<Variable> iterated = marked.iterated();
    Adjoint.Sweeps sweeps = sweeps(trial, iterated);
    List<Stmt> code = Stmts.concat(sweeps.forward(), sweeps.reverse());
    marked.requireFixedPoint(code);
    Set<Variable> used = Stmts.read(code);
    used.addAll(Stmts.written(code));
    requireNoSharing();
    List<ImplicitAdjoint.Part> parts = new ArrayList<>();
    for (Variable variable : own.variables()) {
      boolean overwritten =
          used.contains(variable) && own.declaration(variable).isEmpty() && !isIntact(variable);
      if (overwritten || iterated.contains(variable)) {
        parts.add(
            new ImplicitAdjoint.Part(
                state(variable),
                iterated.contains(variable),
                overwritten,
                reach.isPrivate(variable)));
      }
    }
    boolean taped = Stmts.all(sweeps.forward()).stream().anyMatch(Push.class::isInstance);
    return new ImplicitAdjoint.Plan(marked, parts, sweeps, taped);
  }

  /** A step is differentiated like a function of its own. */
  private Adjoint.Sweeps sweeps(Context trial, Set<Variable> iterated) {
    Set<Variable> unwritten = new LinkedHashSet<>(written);
    unwritten.removeAll(Stmts.read(marked.step()));
    Reach inner = new Reach(reach.solver(), frames(), own, marked.step(), unwritten);
    Adjoint.Sweeps sweeps =
        new Adjoint(
                marked.addsStatements() ? trial.with(trial.activity(), trial.derivatives()) : trial,
                inner)
            .sweeps(stmt -> ForwardSweep.isRepeated(stmt, unwritten));
    List<Stmt> code =
        Freshen.apply(
            Stmts.concat(
                sweeps.forward(), List.of(new While(Exprs.TRUE, sweeps.reverse(), loop.span()))),
            Set.of());
    Set<Variable> outputs = Stmts.written(code);
    outputs.removeAll(Stmts.declared(code));
    outputs.removeAll(own.variables());
    outputs.addAll(iterated);
    List<Stmt> live = DeadCode.remove(code, outputs);
    return live.isEmpty()
            || !(live.getLast() instanceof While rounds && rounds.span().equals(loop.span()))
        ? new Adjoint.Sweeps(live, List.of())
        : new Adjoint.Sweeps(live.subList(0, live.size() - 1), rounds.body());
  }

  private List<Frame> frames() {
    return Frame.enter(reach.around(site), loop, true, site.order());
  }

  /** The step's own adjoint does not see a loop around it that the user has declared parallel. */
  private void requireNoSharing() throws Obstacle {
    Ownership ownership = new Ownership(reach.whole(), context.derivatives());
    for (Access read : reads().toList()) {
      Obstacle.refuse(
          isInParallel()
              && context.derivatives().has(read.variable())
              && ownership.mayCollide(read.site().stmt(), read.load()),
          "other iterations of the parallel loop around it may read the same elements of "
              + read.variable().name());
    }
  }

  private boolean isInParallel() {
    return Frame.countedLoops(reach.around(site)).stream()
        .map(For::execution)
        .anyMatch(Execution.Independent.class::isInstance);
  }

  private Stream<Access> reads() {
    return Stmts.all(loop.body()).stream()
        .flatMap(stmt -> reach.accesses().of(stmt).stream())
        .filter(access -> !access.writes());
  }

  private boolean isIntact(Variable variable) {
    return !written.contains(variable)
        && reads().filter(read -> read.variable().equals(variable)).allMatch(reach::isIntact);
  }

  /** Whether the reverse sweep finds the same element under the same name. */
  private boolean staysPut(State one) {
    return !one.variable().isScalar()
        && Stmts.read(one.elements()).stream()
            .allMatch(
                read ->
                    read.equals(one.variable())
                        || reach.isCounter(read)
                        || reach.accesses().leavesAlone(read));
  }

  /** The elements that the loop writes, if all others keep their values from then on. */
  private Optional<State> changedOnlyHere(Variable array, boolean carried) {
    boolean othersStay =
        !reach.isPrivate(array)
            && reach.accesses().writesTo(array).stream()
                .map(Access::site)
                .allMatch(
                    write -> write.isInside(site) || write.order() < site.enclosing(0).order());
    Footprints writes =
        new Footprints(reach.solver(), frames(), marked.footprintOfWrites(array), loop.span());
    return Optional.of(writes)
        .filter(any -> othersStay)
        .flatMap(any -> State.touched(array, carried, writes, reach, site))
        .filter(
            found ->
                Frame.countedLoops(reach.around(site)).stream()
                    .map(For::counter)
                    .noneMatch(Stmts.read(found.elements())::contains));
  }

  private State state(Variable variable) throws Obstacle {
    boolean carried = marked.isCarried(variable);
    Optional<State> touched =
        State.touched(
                variable,
                carried,
                new Footprints(reach.solver(), frames(), marked.footprint(), loop.span()),
                reach,
                site)
            .or(
                () ->
                    ImplicitTangent.ofOneElement(variable, carried, marked).filter(this::staysPut));
    Obstacle.refuse(
        touched.isEmpty() && isInParallel() && !reach.isPrivate(variable),
        "it stands in a parallel loop, and the elements of "
            + variable.name()
            + " that it uses are not known");
    Optional<State> state =
        touched
            .or(() -> changedOnlyHere(variable, carried))
            .or(() -> State.whole(variable, carried, context, reach, site))
            .filter(found -> found.room(reach, site).isPresent())
            .filter(
                found ->
                    !reach.isPrivate(variable)
                        || variable.knownExtents().stream()
                            .allMatch(extent -> reach.isLasting(extent, site)));
    return state.orElseThrow(() -> Obstacle.unknownExtent(variable));
  }
}
