package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;

/** What must not happen if statements run in other loops: that two which depend change places. */
final class OrderCheck {
  /** An access in a new place. */
  private record Placed(Touch touch, Copy copy) {}

  private final Pairs pairs;

  /** For each local, how many of the old loops gave it a fresh copy in each iteration. */
  private final Map<Variable, Integer> privateDepths = new HashMap<>();

  private OrderCheck(Pairs pairs) {
    this.pairs = pairs;
  }

  static List<Suspicion> of(List<Copy> copies, Pairs pairs, Prover prover) {
    return new OrderCheck(pairs).suspicions(copies, new Rows(prover, pairs::differs));
  }

  static String complaint(Touch first, Touch second) {
    return Notation.of(second.access().load())
        + " may overtake "
        + Notation.of(first.access().load());
  }

  private List<Suspicion> suspicions(List<Copy> copies, Rows rows) {
    Map<Variable, List<Placed>> byVariable = new LinkedHashMap<>();
    List<Copy> calls = new ArrayList<>();
    for (Copy copy : copies) {
      if (copy.old().stmt() instanceof Declare declare) {
        privateDepths.put(declare.variable(), copy.old().site().loops().size());
      }
      if (Stmts.all(List.of(copy.old().stmt())).stream().anyMatch(Invoke.class::isInstance)) {
        calls.add(copy);
      }
      for (Touch touch : Touch.distinct(Touch.allIn(copy.now()))) {
        byVariable
            .computeIfAbsent(touch.variable(), key -> new ArrayList<>())
            .add(new Placed(touch, copy));
      }
    }
    List<Suspicion> suspicions = new ArrayList<>();
    for (List<Placed> all : byVariable.values()) {
      suspicions.addAll(
          rows.suspicions(
              all.stream().map(Placed::touch).toList(),
              touches ->
                  reversals(
                      IntStream.range(0, all.size())
                          .mapToObj(at -> new Placed(touches.get(at), all.get(at).copy))
                          .toList())));
    }
    for (Copy first : calls) {
      for (Copy second : calls) {
        List<Frame> loops = Pairs.sharedLoops(first.old().site(), second.old().site());
        suspicions.add(
            new Suspicion(
                pairs.bothRun(first.now(), second.now(), loops),
                reversals(first, second, level -> true),
                "two calls may change places"));
      }
    }
    return suspicions;
  }

  /** Among the accesses of one variable. */
  private List<Suspicion> reversals(List<Placed> all) {
    List<Suspicion> suspicions = new ArrayList<>();
    for (Placed write : all.stream().filter(placed -> placed.touch.access().writes()).toList()) {
      for (Placed other : all) {
        if (Pairs.areOrdered(write.touch.access(), other.touch.access())) {
          suspicions.add(reversal(write, other));
          if (!other.touch.access().writes()) {
            suspicions.add(reversal(other, write));
          }
        }
      }
    }
    return suspicions;
  }

  private Suspicion reversal(Placed first, Placed second) {
    List<Frame> loops = Pairs.sharedLoops(first.copy.old().site(), second.copy.old().site());
    int shared = privateDepths.getOrDefault(first.touch.variable(), 0);
    List<List<Expr>> ways =
        reversals(
            first.copy,
            second.copy,
            level ->
                level >= shared
                    && !(loops.get(level).owner() instanceof For loop
                        && Pairs.areVouchedFor(loop, first.touch, second.touch)));
    return new Suspicion(
        ways.isEmpty() ? List.of() : pairs.meet(first.touch, second.touch, loops),
        ways,
        complaint(first.touch, second.touch));
  }

  /**
   * The ways in which an instance of one statement ran before an instance of another, and now runs
   * after it.
   *
   * @param carries whether the old loop at some depth may carry a dependence between them
   */
  private List<List<Expr>> reversals(Copy first, Copy second, IntPredicate carries) {
    List<Frame> oldLoops = Pairs.sharedLoops(first.old().site(), second.old().site());
    List<List<Expr>> earlier = pairs.earlier(oldLoops);
    List<List<Expr>> was =
        new ArrayList<>(
            IntStream.range(0, oldLoops.size()).filter(carries).mapToObj(earlier::get).toList());
    if (standsBefore(first.old().site(), second.old().site())) {
      was.add(pairs.together(oldLoops));
    }
    List<Frame> newLoops = Pairs.sharedLoops(first.now().site(), second.now().site());
    List<List<Expr>> is = new ArrayList<>(pairs.later(newLoops));
    if (standsBefore(second.now().site(), first.now().site())) {
      is.add(pairs.together(newLoops));
    }
    return was.stream().flatMap(old -> is.stream().map(now -> Situation.joined(old, now))).toList();
  }

  private static boolean standsBefore(Site one, Site other) {
    return one.order() < other.order() && !one.excludes(other);
  }
}
