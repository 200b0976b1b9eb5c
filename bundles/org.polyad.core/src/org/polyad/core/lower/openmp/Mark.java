package org.polyad.core.lower.openmp;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** What a construct says of the block that it was lowered to. */
public sealed interface Mark {
  /**
   * A block whose variables each thread, task or lane has for itself.
   *
   * @param team whether it starts threads, each of which runs all that is not shared out
   * @param unset the copies that start without a value
   * @param carried the variables outside it that stand for copies which start with their values and
   *     give them back
   * @param exempt the other variables outside it that stand for copies
   * @param counted its variables that follow from the number of the iteration alone
   */
  record Scope(
      boolean team,
      Set<Variable> unset,
      Set<Variable> carried,
      Set<Variable> exempt,
      Set<Variable> counted,
      Span span)
      implements Mark {}

  /**
   * What a construct runs once its private copies are made.
   *
   * @param differs hears why the function computes something else without them
   */
  record Copies(List<Copy> all, Consumer<String> differs) implements Mark {}

  /** One variable of a private object. */
  record Copy(String name, Variable original, Variable copy, Start start) {}

  /** What a {@link Copy} holds at first. */
  enum Start {
    UNSET,
    ORIGINAL,
    /** The zero of a sum or the one of a product, which is merged into the original at the end. */
    NEUTRAL
  }

  /**
   * A statement of a {@link Scope} that only reads an element of an array, which that scope reduces
   * in place.
   */
  record Reduced(Share kind) implements Mark {}

  /**
   * Work that is done once by all who share it.
   *
   * @param sharers the scopes of those
   * @param divided whether it has iterations or sections, of which any may fall to one thread
   * @param broadcast the variables whose values all threads then get
   */
  record Work(Set<Label> sharers, boolean divided, Set<Variable> broadcast) implements Mark {}

  /** One of the sections of a {@link Work}. */
  record Section() implements Mark {}

  /** What one thread at a time runs. An empty one is a point at which threads may signal. */
  record Exclusive() implements Mark {}

  /**
   * The author's word that the iterations of some loops in the block are independent.
   *
   * @param loops by their depth in the block, since those of one macro have one span
   * @param condition where it holds; it keeps its value throughout the block
   * @param sums whether iterations may add to one element without an {@link Exclusive}
   * @param exempt variables that it says nothing of
   */
  record Promise(List<Span> loops, Expr condition, boolean sums, Set<Variable> exempt)
      implements Mark {}
}
