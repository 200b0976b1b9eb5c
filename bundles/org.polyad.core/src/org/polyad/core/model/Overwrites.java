package org.polyad.core.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt.For;
import org.polyad.isl.IslMap;

/**
 * Says whether the value that an access sees or leaves is changed by other writes in a block. In
 * doubt, it is.
 */
public final class Overwrites {
  /** Keeps the work for one access bounded in a function of very many nests. */
  private static final int MOST_WRITES = 64;

  private final Solver solver;
  private final List<Frame> outside;
  private final Accesses accesses;
  private final Map<Access, Boolean> survivors = new HashMap<>();

  public Overwrites(Solver solver, List<Frame> outside, Accesses accesses) {
    this.solver = solver;
    this.outside = outside;
    this.accesses = accesses;
  }

  /**
   * Whether no later write, to the end of the variable's scope, touches an element of this access.
   */
  public boolean survives(Access access) {
    return survivors.computeIfAbsent(
        access, key -> hasNoLater(access, accesses.writesTo(access.variable()).reversed()));
  }

  /**
   * Whether no write before a read touches its element, within one iteration of the outermost
   * {@code level} loops.
   */
  public boolean seesEntryValue(Access read, int level) {
    Stream<Access> writes = accesses.writesTo(read.variable()).stream();
    return hasNoEarlier(
        read,
        writes
            .filter(write -> level == 0 || write.site().sharedLoops(read.site()) >= level)
            .toList(),
        level);
  }

  /** Whether no instance of the others touches an element after this access has. */
  public boolean hasNoLater(Access access, List<Access> others) {
    return allIndependent(
        access,
        others.stream().filter(other -> mayPrecede(access, other)),
        (region, other) -> region.dependences(access, other, 0));
  }

  /** Whether no instance of the others touches an element before this access does. */
  public boolean hasNoEarlier(Access access, List<Access> others, int level) {
    return allIndependent(
        access,
        others.stream().filter(other -> mayPrecede(other, access)),
        (region, other) -> region.dependences(other, access, level));
  }

  private boolean mayPrecede(Access first, Access second) {
    return accesses.mayPrecede(first, second)
        && (first.precedes(second) || !walkTogether(first, second));
  }

  /**
   * Whether both name one element of a table that their only loop walks as one long row, which isl
   * cannot follow.
   */
  private boolean walkTogether(Access first, Access second) {
    List<Frame> loops = first.site().loops();
    if (!first.load().equals(second.load())
        || first.anywhere()
        || second.anywhere()
        || first.variable().rank() < 2
        || loops.size() != 1
        || second.site().loops().size() != 1
        || !(loops.getFirst().owner() instanceof For loop)) {
      return false;
    }
    Expr offset = first.load().subscripts().getFirst();
    for (Expr column : first.load().subscripts().subList(1, first.variable().rank())) {
      if (!(column instanceof Binary rest
          && rest.op() == BinaryOp.FLOOR_MODULO
          && offset.equals(new Binary(BinaryOp.FLOOR_DIVIDE, rest.left(), rest.right()))
          && accesses.isInvariant(rest.right()))) {
        return false;
      }
      offset = rest.left();
    }
    return accesses.isInvariant(Integers.minus(offset, Exprs.load(loop.counter())));
  }

  private boolean allIndependent(
      Access access, Stream<Access> candidates, BiFunction<Region, Access, IslMap> dependences) {
    // Those of one block that differ only in their place ask isl the same question.
    Set<List<Object>> asked = new HashSet<>();
    List<Access> others =
        candidates
            .filter(
                other ->
                    !access.misses(other)
                        && asked.add(
                            List.of(
                                other.footing(), access.precedes(other), other.precedes(access))))
            .limit(MOST_WRITES + 1L)
            .toList();
    return others.isEmpty()
        || others.size() <= MOST_WRITES
            && !access.variable().isScalar()
            && solver.proves(
                outside,
                accesses,
                access.site().stmt().span(),
                region ->
                    others.stream().allMatch(other -> dependences.apply(region, other).isEmpty()));
  }
}
