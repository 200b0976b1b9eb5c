package org.polyad.core.model;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.source.Span;
import org.polyad.isl.IslContext;
import org.polyad.isl.IslFailure;
import org.polyad.isl.IslSet;

/** Asks isl about one region at a time, each with its own context and budget. */
public final class Solver {
  /** isl's work grows steeply with the dimensions of a set. */
  private static final int DEEPEST = 24;

  private final long budget;
  private final List<Expr> facts;
  private final Set<Integer> linesGivenUp;

  /** With a budget of zero it answers nothing, and isl is not loaded. */
  public Solver(long budget) {
    this(budget, List.of());
  }

  /** The facts hold throughout the function, and read only parameters that it never writes. */
  public Solver(long budget, List<Expr> facts) {
    this(budget, facts, new TreeSet<>());
  }

  private Solver(long budget, List<Expr> facts, Set<Integer> linesGivenUp) {
    this.budget = budget;
    this.facts = facts;
    this.linesGivenUp = linesGivenUp;
  }

  /** A solver with more facts, which adds to the same remarks. */
  public Solver assuming(List<Expr> more) {
    return new Solver(budget, Stream.concat(facts.stream(), more.stream()).toList(), linesGivenUp);
  }

  /**
   * Nothing if the budget runs out, and the caller must then assume the worst.
   *
   * @param outside what encloses the region
   * @param place where to tell the user that it did
   */
  <T> Optional<T> ask(
      List<Frame> outside, Accesses accesses, Span place, Function<Region, Optional<T>> question) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    // Code on which one question ran out would most likely use up the budget of the next one too.
    if (budget == 0 || place.isKnown() && linesGivenUp.contains(place.line())) {
      return Optional.empty();
    }
    if (Frame.countedLoops(outside).size() + accesses.depth() > DEEPEST) {
      return Optional.empty();
    }
    try (IslContext isl = new IslContext(budget)) {
      return question.apply(new Region(isl, facts, outside, accesses));
    } catch (IslFailure failure) {
      if (place.isKnown()) {
        linesGivenUp.add(place.line());
      }
      return Optional.empty();
    }
  }

  /**
   * Answers a question on integer unknowns, starting from the function's own facts. Nothing if the
   * budget runs out.
   */
  public <T> Optional<T> reason(Function<Facts, T> question) {
    return ask(
        List.of(),
        new Accesses(List.of()),
        Span.NONE,
        region -> Optional.of(question.apply(Facts.known(region))));
  }

  /** Whether isl shows that a claim holds. */
  boolean proves(List<Frame> outside, Accesses accesses, Span place, Predicate<Region> claim) {
    return ask(outside, accesses, place, region -> Optional.of(claim.test(region))).orElse(false);
  }

  /** Whether a condition on integers holds whenever an access happens. */
  public boolean holdsAt(Accesses accesses, Access access, Expr condition) {
    return holdsAt(List.of(), accesses, access, condition);
  }

  boolean holdsAt(List<Frame> outside, Accesses accesses, Access access, Expr condition) {
    return proves(
        outside,
        accesses,
        access.load().span(),
        region -> {
          IslSet instances = region.relation(access).elements().domain();
          return instances
              .intersect(region.reader(access.site()).condition(condition, false, instances).set())
              .isEmpty();
        });
  }

  /** What a report should say about questions that got no answer. */
  public List<String> remarks() {
    String effect = ", so the code is slower than it could be. It is still right.";
    if (budget == 0) {
      return List.of("isl has no budget" + effect);
    }
    return linesGivenUp.stream()
        .map(line -> "isl's budget ran out at line " + line + effect)
        .toList();
  }
}
