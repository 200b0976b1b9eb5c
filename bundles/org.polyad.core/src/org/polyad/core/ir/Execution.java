package org.polyad.core.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * How the iterations of a loop run. Front ends write the first four kinds, and the scheduler the
 * rest.
 */
public sealed interface Execution {
  Execution IN_ORDER = new InOrder();

  /** The same, with other variables in the place of those that it names. */
  default Execution with(UnaryOperator<Variable> other) {
    return switch (this) {
      case InOrder plain -> this;
      case Checkpointed marked -> this;
      case FixedPoint marked -> this;
      case Independent(Vouched vouched) -> new Independent(vouched.of(other.andThen(Stream::of)));
      case Threads(List<Variable> sums, Expr work, boolean uneven, Vouched vouched) ->
          new Threads(
              sums.stream().map(other).toList(),
              Exprs.mapLoads(work, load -> load.in(other.apply(load.variable()))),
              uneven,
              vouched.of(other.andThen(Stream::of)));
      case Lanes(List<Variable> sums, Vouched vouched) ->
          new Lanes(sums.stream().map(other).toList(), vouched.of(other.andThen(Stream::of)));
    };
  }

  /** What the author, or a test at run time, has said of the iterations. */
  default Vouched vouched() {
    return Vouched.NOTHING;
  }

  /** The same, with something else vouched for a loop on threads or in lanes. */
  default Execution vouching(Vouched other) {
    return switch (this) {
      case Threads threads -> new Threads(threads.sums(), threads.work(), threads.uneven(), other);
      case Lanes lanes -> new Lanes(lanes.sums(), other);
      default -> this;
    };
  }

  /** The same, with other sums for a loop on threads or in lanes. */
  default Execution withSums(UnaryOperator<List<Variable>> other) {
    return switch (this) {
      case Threads(List<Variable> sums, Expr work, boolean uneven, Vouched vouched) ->
          new Threads(other.apply(sums), work, uneven, vouched);
      case Lanes(List<Variable> sums, Vouched vouched) -> new Lanes(other.apply(sums), vouched);
      default -> this;
    };
  }

  /** One after the other. */
  record InOrder() implements Execution {}

  /** In order, but the iterations are said not to collide in some variables. */
  record Independent(Vouched vouched) implements Execution {}

  /**
   * In order, and the adjoint is to reverse it from this many snapshots, unless the request gives a
   * number.
   */
  record Checkpointed(int snapshots) implements Execution {}

  /**
   * In order, and the user asserts that it iterates to a fixed point, which its adjoint is to be
   * that of.
   */
  record FixedPoint() implements Execution {}

  /**
   * Spread over threads. What the body declares is private; all else is shared.
   *
   * @param sums variables of known extents that the body only increments: each thread adds to a
   *     zeroed copy of its own, and after the loop the copies are added to the variable. Copies of
   *     arrays are on the heap. A scalar may instead only take minima, or only maxima.
   * @param work a DOUBLE that estimates the operations of the whole loop, for
   *     POLYAD_MIN_PARALLEL_WORK
   * @param uneven whether iterations differ much in their work, as in a triangle
   */
  record Threads(List<Variable> sums, Expr work, boolean uneven, Vouched vouched)
      implements Execution {
    public Threads(List<Variable> sums, Expr work, boolean uneven) {
      this(sums, work, uneven, Vouched.NOTHING);
    }

    public Threads withWork(Expr other) {
      return new Threads(sums, other, uneven, vouched);
    }
  }

  /**
   * An innermost loop whose iterations may share vector instructions.
   *
   * @param sums scalar locals, as for {@link Threads}
   */
  record Lanes(List<Variable> sums, Vouched vouched) implements Execution {
    public Lanes(List<Variable> sums) {
      this(sums, Vouched.NOTHING);
    }
  }
}
