package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Facts;
import org.polyad.core.model.Frame;
import org.polyad.core.source.Span;

/** Checks that new loops run each old instance of a statement, once, and no other. */
final class InstanceCheck {
  /**
   * That no instance is lost is shown for all inputs, but for tiles of this size alone: it takes
   * the number of an instance's tile, which is not affine in the size.
   */
  private static final int SAMPLE_SIZE = 29;

  private final Situation old;
  private final List<Situation> places;

  /** For the places of one statement. */
  InstanceCheck(Situation old, List<Situation> places) {
    this.old = old;
    this.places = places;
  }

  private String subject() {
    Span span = old.stmt().span();
    return span.isKnown() ? "the statement at line " + span.line() : "a statement";
  }

  private List<Expr> counters() {
    return Frame.countedLoops(old.site().frames()).stream()
        .<Expr>map(loop -> Exprs.load(loop.counter()))
        .toList();
  }

  /** That an instance runs which did not, or that one runs twice. */
  List<Suspicion> surplus(Pairs pairs) {
    List<Suspicion> suspicions = new ArrayList<>();
    List<Frame> loops = old.site().loops();
    for (int at = 0; at < places.size(); at++) {
      Situation place = places.get(at);
      List<Expr> facts = place.factsAbout(Situation.joined(counters(), old.facts()));
      suspicions.add(
          new Suspicion(
              facts,
              old.facts().stream()
                  .filter(fact -> !facts.contains(fact))
                  .map(fact -> List.of(Integers.not(fact)))
                  .toList(),
              subject() + " may run where it did not"));
      for (Situation other : places.subList(at, places.size())) {
        suspicions.add(
            new Suspicion(
                Situation.joined(pairs.bothRun(place, other, loops), pairs.together(loops)),
                other.site().order() == place.site().order()
                    ? pairs.earlier(place.site().loops())
                    : List.of(List.of()),
                subject() + " may run twice"));
      }
    }
    return suspicions;
  }

  /** What the new loops must do for all old instances to run. Equal ones need one proof. */
  record Duty(List<Expr> instances, List<List<Expr>> places, Set<Variable> chosen) {
    boolean isPlainlyDone() {
      return places.stream().anyMatch(List::isEmpty);
    }

    boolean isDone(Facts known) {
      return known.and(instances).implyOneOf(places, chosen);
    }
  }

  /**
   * @param added the counters and locals of the new loops that the old ones did not have
   */
  Duty duty(Set<Variable> added, Predicate<Variable> tunable) {
    List<List<Expr>> ways = new ArrayList<>();
    for (Situation place : places) {
      List<Expr> facts =
          place.factsAbout(counters()).stream()
              .filter(fact -> !old.facts().contains(fact))
              .toList();
      Map<Variable, Expr> sizes = new HashMap<>();
      for (Expr fact : facts) {
        Exprs.walk(
            fact,
            part -> {
              if (part instanceof Binary product && Lemmas.isProduct(product)) {
                Exprs.loads(product.right()).stream()
                    .map(Load::variable)
                    .filter(tunable.or(added::contains))
                    .forEach(size -> sizes.put(size, Exprs.integer(SAMPLE_SIZE)));
              }
            });
      }
      ways.add(
          facts.stream()
              .filter(fact -> !defines(fact, sizes.keySet()))
              .map(fact -> Simplifier.simplify(Exprs.substitute(widened(fact), sizes)))
              .toList());
    }
    return new Duty(old.factsAbout(List.of()), ways, added);
  }

  /** To give an INT its value, a wider number need only equal it. */
  private static Expr widened(Expr fact) {
    return fact instanceof Binary test
            && test.op() == BinaryOp.EQUAL
            && Lemmas.narrows(test.right())
        ? Exprs.binary(BinaryOp.EQUAL, test.left(), ((Cast) test.right()).operand())
        : fact;
  }

  private static boolean defines(Expr fact, Set<Variable> variables) {
    return fact instanceof Binary test
        && test.op() == BinaryOp.EQUAL
        && test.left() instanceof Load load
        && variables.contains(load.variable());
  }

  String loss() {
    return subject() + " may not run where it did";
  }
}
