package org.polyad.core.model;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.isl.IslSet;

/**
 * Compares the elements that two statements of one block touch. These questions serve only speed,
 * so one that runs out of budget is held against no line.
 */
public record Overlaps(Solver solver, List<Frame> outside) {
  /** Whether the two may change places. */
  public boolean commute(Stmt first, Stmt second) {
    return forAll(
        first,
        second,
        (region, one, other) ->
            one.kind() == Access.Kind.INCREMENT && other.kind() == Access.Kind.INCREMENT
                || region.collisions(one, other).isEmpty());
  }

  /**
   * Whether the counters of two loops differ by no more than a distance wherever they touch one
   * element, and one of them writes it.
   */
  public boolean areWithin(For first, For second, int distance) {
    String apart = "i0 - j0 > " + distance + " or j0 - i0 > " + distance;
    return forAll(
        first,
        second,
        (region, one, other) ->
            !one.site().loops().isEmpty()
                && !other.site().loops().isEmpty()
                && region
                    .collisions(one, other)
                    .intersect(region.pairs(one, other, apart))
                    .isEmpty());
  }

  /**
   * Whether the first statement of a block surely writes each element of an array that the rest
   * reads.
   */
  public boolean fills(List<Stmt> block, Variable array) {
    Accesses accesses = new Accesses(block);
    List<Access> writes = accesses.writesTo(array);
    return solver.proves(
        outside,
        accesses,
        Span.NONE,
        region ->
            writes.stream()
                .map(region::relation)
                .filter(Region.Relation::exact)
                .map(relation -> relation.elements().range())
                .reduce(IslSet::union)
                .filter(
                    filled ->
                        accesses.to(array).stream()
                            .allMatch(
                                access ->
                                    region.relation(access).elements().range().isSubsetOf(filled)))
                .isPresent());
  }

  private interface Claim {
    boolean holds(Region region, Access one, Access other);
  }

  /** Asks about each pair of accesses to one variable, of which one writes. */
  private boolean forAll(Stmt first, Stmt second, Claim claim) {
    Accesses accesses = new Accesses(List.of(first, second));
    int boundary = accesses.site(second).order();
    List<List<Access>> pairs = new ArrayList<>();
    for (Variable variable : accesses.writtenVariables()) {
      for (Access one : accesses.to(variable)) {
        for (Access other : accesses.to(variable)) {
          if (one.site().order() < boundary
              && other.site().order() >= boundary
              && (one.writes() || other.writes())) {
            pairs.add(List.of(one, other));
          }
        }
      }
    }
    return pairs.isEmpty()
        || solver.proves(
            outside,
            accesses,
            Span.NONE,
            region ->
                pairs.stream()
                    .allMatch(pair -> claim.holds(region, pair.getFirst(), pair.getLast())));
  }
}
