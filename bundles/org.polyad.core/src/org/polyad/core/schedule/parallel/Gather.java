package org.polyad.core.schedule.parallel;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Footprints;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Reindexing;
import org.polyad.core.schedule.cleanup.ShortLoops;
import org.polyad.core.schedule.cleanup.Sums;
import org.polyad.core.schedule.common.Counters;
import org.polyad.core.schedule.common.ForwardSubstitution;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.common.Spilling;
import org.polyad.core.schedule.common.Work;
import org.polyad.core.verify.Reordering;

/**
 * Turns a scatter into a gather: takes increments out of a loop, and runs them in the order of the
 * elements that they write. Elements that get a term from every increment form a core loop, and the
 * rest its remainders.
 */
record Gather(LoopModel model, List<Access> increments, boolean separateCore) {
  /** A value that costs more than this to compute again for each neighbour is kept in an array. */
  private static final int CHEAP = 16;

  /** An increment, under the tests that depend on data. */
  private record Term(Increment increment, Expr guard, List<Variable> counters) {}

  /** Terms that can be computed before the loop, and the reads in it that they stand for. */
  private record Inlined(List<Term> terms, Set<Access> reads) {}

  Optional<Rewrite> rewrite() {
    return new Reindexing(model, increments)
        .remainingGuards()
        .flatMap(
            guards -> {
              Optional<Inlined> inlined = inlined(guards);
              return inlined.filter(this::isCheap).isPresent()
                  ? inlined.flatMap(this::first)
                  : afterwards(guards).or(() -> inlined.flatMap(this::first));
            });
  }

  /** Only if the terms are cheap to compute again. */
  Optional<Rewrite> withoutStoring() {
    return new Reindexing(model, increments)
        .remainingGuards()
        .flatMap(this::inlined)
        .filter(this::isCheap)
        .flatMap(this::first);
  }

  private Optional<Inlined> inlined(List<List<Frame>> guards) {
    List<Access> rivals = Rewrite.rivals(model, increments.getFirst().variable());
    ForwardSubstitution substitution = new ForwardSubstitution(model);
    Set<Access> reads = new HashSet<>();
    return terms(
            guards,
            stmt -> {
              reads.addAll(substitution.reads(stmt));
              return substitution.onEntry(stmt);
            })
        .filter(
            terms ->
                !Races.hasEffects(model.loop())
                    && increments.stream()
                        .allMatch(
                            increment -> model.lifetimes().hasNoEarlier(increment, rivals, 0)))
        .map(terms -> new Inlined(terms, reads));
  }

  private Optional<Rewrite> first(Inlined inlined) {
    Reordering move = Rewrite.move(model, increments, inlined.reads(), Reordering.When.FIRST);
    return loops(inlined.terms())
        .map(loops -> new Rewrite(loops, without(Map.of()), List.of(), List.of(), List.of(move)));
  }

  /** With as few arrays of kept values as can be. */
  private Optional<Rewrite> afterwards(List<List<Frame>> guards) {
    record Plan(Spilling spilling, List<Term> terms) {}

    Function<Boolean, Optional<Plan>> planned =
        recomputes -> {
          Spilling spilling =
              new Spilling(model, increments.getFirst().variable().rank(), recomputes);
          return terms(guards, spilling::afterwards).map(terms -> new Plan(spilling, terms));
        };
    return planned
        .apply(false)
        .map(
            plain ->
                planned
                    .apply(true)
                    .filter(
                        other ->
                            other.spilling().declarations().size()
                                < plain.spilling().declarations().size())
                    .orElse(plain))
        .filter(plan -> Rewrite.mayDelay(model, increments))
        .flatMap(
            plan ->
                loops(plan.terms())
                    .map(
                        loops ->
                            new Rewrite(
                                plan.spilling().declarations(),
                                without(plan.spilling().stores()),
                                loops,
                                List.of(),
                                List.of(
                                    Rewrite.move(
                                        model,
                                        increments,
                                        plan.spilling().repeated(),
                                        Reordering.When.LAST)))));
  }

  private boolean isCheap(Inlined inlined) {
    List<Term> terms = inlined.terms();
    return IntStream.range(0, terms.size())
        .allMatch(
            at -> {
              Expr value = terms.get(at).increment().value();
              return !Exprs.contains(
                      value,
                      part ->
                          part instanceof Call
                              || part instanceof Binary binary
                                  && binary.op() == BinaryOp.DIVIDE
                                  && part.type().isReal())
                  || Reals.cost(value)
                          - Reals.cost(((Increment) increments.get(at).site().stmt()).value())
                      <= CHEAP;
            });
  }

  private For without(Map<Stmt, List<Stmt>> stores) {
    Map<Stmt, List<Stmt>> removed = new IdentityHashMap<>();
    increments.forEach(increment -> removed.put(increment.site().stmt(), List.of()));
    return Rewrite.edit(model.loop(), removed, stores);
  }

  private Optional<List<Term>> terms(
      List<List<Frame>> guards, Function<Stmt, Optional<Expr>> moved) {
    List<Term> terms = new ArrayList<>();
    for (Access access : increments) {
      List<Frame> frames = guards.get(terms.size());
      List<Expr> tests =
          frames.stream()
              .flatMap(
                  frame ->
                      moved
                          .apply(frame.owner())
                          .map(test -> frame.taken() ? test : Integers.not(test))
                          .stream())
              .toList();
      Optional<Expr> value = moved.apply(access.site().stmt());
      if (value.isEmpty() || tests.size() < frames.size()) {
        return Optional.empty();
      }
      terms.add(
          new Term(
              new Increment(
                  access.load(),
                  Reals.tidy(value.get()),
                  access.isAtomic(),
                  access.site().stmt().span()),
              Integers.all(tests),
              Frame.countedLoops(access.site().frames()).stream().map(For::counter).toList()));
    }
    return Optional.of(terms);
  }

  /**
   * A stencil is ordered by all its subscripts. Where inner loops add to one element, the first is
   * enough, and they keep their order.
   */
  private Optional<List<Stmt>> loops(List<Term> terms) {
    List<Integer> varying =
        IntStream.range(0, increments.getFirst().variable().rank())
            .filter(
                at ->
                    increments.stream()
                        .anyMatch(
                            increment ->
                                !model
                                    .accesses()
                                    .isInvariant(increment.load().subscripts().get(at))))
            .boxed()
            .toList();
    if (varying.isEmpty()) {
      return Optional.empty();
    }
    List<Integer> dimensions =
        !separateCore || terms.stream().allMatch(term -> term.counters().size() <= varying.size())
            ? varying
            : varying.subList(0, 1);
    List<String> names =
        dimensions.size() > 1
            ? IntStream.range(0, dimensions.size()).mapToObj(Footprints::counterName).toList()
            : List.of(
                increments.getFirst().load().subscripts().get(dimensions.getFirst())
                            instanceof Load counter
                        && terms.getFirst().counters().size() > 1
                    ? counter.variable().name()
                    : "j");
    return new Reindexing(model, increments)
        .byElement(
            dimensions,
            names,
            separateCore,
            (number, values) -> instance(terms.get(number), values))
        .map(Gather::unrollEdges)
        .map(Sums::merge);
  }

  /** A remainder of a few elements reads better written out, where its tests fold away. */
  private static List<Stmt> unrollEdges(List<Stmt> loops) {
    return Stmts.rewrite(
        loops,
        stmt -> {
          if (!(stmt instanceof For loop
              && Work.hasFewIterations(loop)
              && Work.isInnermost(loop)
              && loop.body().stream().anyMatch(If.class::isInstance))) {
            return List.of(stmt);
          }
          return ShortLoops.iterations(loop);
        });
  }

  private static List<Stmt> instance(Term term, List<Expr> values) {
    Stmt code = new If(term.guard(), List.of(term.increment()), List.of(), term.increment().span());
    return Counters.substitute(List.of(code), term.counters(), values);
  }
}
