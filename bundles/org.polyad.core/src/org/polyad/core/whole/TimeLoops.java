package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.Request;
import org.polyad.core.calls.CallGraph;
import org.polyad.core.calls.Effects;
import org.polyad.core.calls.Summaries;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;

/**
 * Chooses the loops that are reversed from snapshots: those that are marked and, if the request
 * asks for checkpoints, the outermost. Below one whose rounds start afresh, such as a loop over
 * experiments, the search goes on.
 */
final class TimeLoops {
  /** A loop, its procedure and its number of snapshots. */
  record Chosen(While loop, Subprogram owner, int snapshots) {}

  private final Analysis known;
  private final Summaries summaries;
  private final CallGraph graph;
  private final Map<Callee, Subprogram> bodies;
  private final Set<Callee> looping;
  private final List<Chosen> chosen = new ArrayList<>();
  private final Set<Callee> visited = new HashSet<>();

  /** What the rounds of a chosen time loop call. */
  private final Set<Callee> stepped = new HashSet<>();

  TimeLoops(Analysis known, Summaries summaries, Request request) {
    this.known = known;
    this.summaries = summaries;
    this.graph = new CallGraph(known.program());
    this.bodies = known.program().bodies();
    this.looping = graph.reaching(While.class::isInstance);
    if (request.mode() != Request.Mode.ADJOINT) {
      return;
    }
    Subprogram entry = known.program().entry();
    request.checkpoints().ifPresent(snapshots -> search(entry.body(), entry, true, snapshots));
    Set<Callee> below = graph.below(stepped);
    chosen.removeIf(one -> below.contains(one.owner().callee()));
    for (Subprogram owner : known.program().subprograms()) {
      Stmts.walk(
          owner.body(),
          stmt -> {
            if (stmt instanceof While loop
                && loop.execution() instanceof Execution.Checkpointed(int snapshots)
                && of(loop).isEmpty()
                && isActive(loop)) {
              chosen.add(new Chosen(loop, owner, request.checkpoints().orElse(snapshots)));
            }
          });
    }
  }

  List<Chosen> all() {
    return List.copyOf(chosen);
  }

  Optional<Chosen> of(Stmt loop) {
    return chosen.stream().filter(one -> one.loop() == loop).findFirst();
  }

  private void search(List<Stmt> block, Subprogram owner, boolean outermost, int snapshots) {
    for (Stmt stmt : block) {
      if (stmt instanceof While loop) {
        if (isActive(loop)
            && (holdsLoops(loop) || outermost && (carriesMemory(loop) || carriesRegister(loop)))) {
          chosen.add(new Chosen(loop, owner, snapshots));
          if (carriesMemory(loop)) {
            stepped.addAll(CallGraph.named(loop.body()));
          } else {
            search(loop.body(), owner, false, snapshots);
          }
        }
      } else if (stmt instanceof Call call
          && call.nature() == Callee.Nature.DEFINED
          && visited.add(call.callee().orElseThrow())) {
        Subprogram callee = bodies.get(call.callee().orElseThrow());
        search(callee.body(), callee, outermost, snapshots);
      } else {
        Stmts.blocks(stmt).forEach(inner -> search(inner, owner, outermost, snapshots));
      }
    }
  }

  private boolean holdsLoops(While loop) {
    return Stmts.all(loop.body()).stream()
        .anyMatch(
            stmt ->
                stmt instanceof While
                    || stmt instanceof Call call
                        && (call.isRuled() || call.callee().filter(looping::contains).isPresent()));
  }

  private boolean anyActive(BitSet some) {
    return known.regions().all().stream()
        .anyMatch(region -> some.get(region.number()) && known.flows().isActive(region));
  }

  private boolean isActive(While loop) {
    return anyActive(summaries.of(loop.body()).written())
        || Stmts.written(loop.body()).stream().anyMatch(known.flows()::isActive);
  }

  /** Whether a round may read a derivative's memory as the one before has left it. */
  private boolean carriesMemory(While loop) {
    Effects effects = summaries.of(loop.body());
    effects.exposed().and(effects.written());
    return anyActive(effects.exposed());
  }

  /** A sum needs nothing of its past. */
  private boolean carriesRegister(While loop) {
    Set<Variable> outer = Stmts.written(loop.body());
    outer.removeAll(Stmts.declared(loop.body()));
    return Stmts.all(loop.body()).stream()
        .flatMap(
            stmt ->
                stmt instanceof Assign assign
                        && assign.value() instanceof Binary sum
                        && sum.op() == BinaryOp.ADD
                        && sum.left().equals(assign.target())
                    ? Exprs.loads(sum.right()).stream().map(Expr.Load::variable)
                    : Stmts.readBy(stmt).stream())
        .anyMatch(variable -> outer.contains(variable) && known.flows().isActive(variable));
  }
}
