package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.IrCheck;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Finds the old statements in the new loops, and has their instances and their order checked. */
final class NewLoopsCheck {
  private final Reordering.NewLoops change;
  private final Set<Stmt> kept = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Situation> oldPlaces;
  private final List<Situation> newPlaces;

  /** The counters and locals of the new loops that the old ones did not have. */
  private final Set<Variable> added;

  NewLoopsCheck(Reordering.NewLoops change, Situation start) {
    this.change = change;
    Map<Stmt, Integer> copies = new IdentityHashMap<>();
    Stmts.walk(change.after(), stmt -> copies.merge(stmt, 1, Integer::sum));
    // A loop that is whole in one place and taken apart in another counts as taken apart.
    for (Stmt stmt : Stmts.all(change.before()).reversed()) {
      Integer count = copies.get(stmt);
      if (count != null
          && Stmts.blocks(stmt).stream()
              .flatMap(List::stream)
              .allMatch(inner -> kept.contains(inner) && count.equals(copies.get(inner)))) {
        kept.add(stmt);
      }
    }
    this.oldPlaces = start.of(change.before(), stmt -> !kept.contains(stmt));
    this.newPlaces = start.of(change.after(), stmt -> !kept.contains(stmt));
    this.added = Stmts.declared(change.after());
    added.removeAll(Stmts.declared(change.before()));
  }

  Optional<Finding> finding(Prover prover) {
    Optional<String> flaw = flaw();
    if (flaw.isPresent()) {
      return flaw.map(Finding.Fault::new);
    }
    Pairs pairs = pairs();
    List<Copy> copies = new ArrayList<>();
    List<Suspicion> suspicions = new ArrayList<>();
    Map<InstanceCheck.Duty, String> duties = new LinkedHashMap<>();
    Map<Stmt, List<Situation>> placesOf = new IdentityHashMap<>();
    newPlaces.forEach(
        place -> placesOf.computeIfAbsent(place.stmt(), key -> new ArrayList<>()).add(place));
    Set<List<Object>> nests = new HashSet<>();
    for (Situation old : oldPlaces) {
      if (kept.contains(old.stmt()) && !(old.stmt() instanceof Note)) {
        List<Situation> places = placesOf.getOrDefault(old.stmt(), List.of());
        places.forEach(place -> copies.add(new Copy(old, place)));
        if (nests.add(List.of(nest(old), places.stream().map(NewLoopsCheck::nest).toList()))) {
          InstanceCheck instances = new InstanceCheck(old, places);
          suspicions.addAll(instances.surplus(pairs));
          duties.putIfAbsent(instances.duty(added, prover.tunable()), instances.loss());
        }
      }
    }
    suspicions.addAll(OrderCheck.of(copies, pairs, prover));
    duties.keySet().removeIf(InstanceCheck.Duty::isPlainlyDone);
    Optional<Finding> finding = prover.examine(suspicions);
    return finding.isPresent() || duties.isEmpty()
        ? finding
        : prover.ask(
            known ->
                duties.entrySet().stream()
                    .filter(duty -> !duty.getKey().isDone(known))
                    .findFirst()
                    .map(Map.Entry::getValue));
  }

  /** Statements that stay side by side have the same instances. */
  private static List<Object> nest(Situation place) {
    return place.site().frames().stream()
        .<Object>map(frame -> frame.taken() ? frame.order() : ~frame.order())
        .toList();
  }

  /** A size that the new code computes before its loops is the same for all instances. */
  private Pairs pairs() {
    Set<Variable> differing = Stmts.changing(change.after());
    differing.addAll(Stmts.declared(change.before()));
    for (Stmt stmt : change.after()) {
      if (stmt instanceof Assign assign
          && added.contains(assign.target().variable())
          && assign.target().variable().isScalar()
          && Stmts.all(change.after()).stream()
                  .filter(other -> Stmts.targets(other).contains(assign.target()))
                  .count()
              == 1) {
        differing.remove(assign.target().variable());
      }
    }
    return new Pairs(differing::contains);
  }

  /** What shows without isl. */
  private Optional<String> flaw() {
    Set<Variable> oldWrites = Stmts.written(change.before());
    for (Situation place : oldPlaces) {
      if (isLeaf(place.stmt())) {
        return Optional.of("a statement is lost");
      }
    }
    for (Situation place : newPlaces) {
      if (isLeaf(place.stmt()) && !isScaffolding(place.stmt())) {
        return Optional.of("a statement is new");
      }
    }
    // One loop in the place of one evaluates its bounds when the other did.
    boolean single = change.before().size() == 1 && change.after().size() == 1;
    for (Situation place : Stream.concat(oldPlaces.stream(), newPlaces.stream()).toList()) {
      if (!kept.contains(place.stmt()) && !(single && place.site().frames().isEmpty())) {
        if (place.stmt() instanceof While) {
          return Optional.of("a loop that does not count is taken apart");
        }
        for (Variable read : Stmts.readBy(place.stmt())) {
          if (oldWrites.contains(read)) {
            return Optional.of("a bound or a test reads " + read.name() + ", which changes");
          }
        }
      }
    }
    return outOfScope();
  }

  private boolean isLeaf(Stmt stmt) {
    return !kept.contains(stmt) && Stmts.blocks(stmt).isEmpty() && !(stmt instanceof Note);
  }

  /** Whether it only gives a value to an old counter, or to a local of the new loops. */
  private boolean isScaffolding(Stmt stmt) {
    Set<Variable> own = new HashSet<>(added);
    oldPlaces.stream()
        .map(Situation::stmt)
        .filter(old -> old instanceof For && !kept.contains(old))
        .forEach(loop -> own.add(((For) loop).counter()));
    return stmt instanceof Declare declare && own.contains(declare.variable())
        || stmt instanceof Assign assign && own.contains(assign.target().variable());
  }

  /**
   * A local must go with its uses, and a counter be known wherever a statement of its loop stands.
   */
  private Optional<String> outOfScope() {
    Set<Variable> escaped = IrCheck.undeclared(change.after());
    escaped.retainAll(Stmts.declared(change.before()));
    return escaped.stream().findFirst().map(local -> local.name() + " is used outside its scope");
  }
}
