package org.polyad.core.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Where local arrays live, and how early they can be allocated. */
public final class Lifetimes {
  /** Threads have small stacks, and a function may have many arrays. */
  private static final int LARGEST_ON_STACK = 2048;

  private Lifetimes() {}

  /** Whether a local needs memory from the heap. */
  public static boolean onHeap(Variable local) {
    double bytes = local.type().bytes();
    for (Expr extent : local.knownExtents()) {
      if (!(extent instanceof IntConst constant) || constant.value() <= 0) {
        return true;
      }
      bytes *= constant.value();
    }
    return bytes > LARGEST_ON_STACK || local.layout() == Variable.Layout.TAPE;
  }

  /**
   * Whether an array's extents can be computed ahead of the statements that change these variables.
   */
  public static boolean isSizedWithout(Variable array, Set<Variable> changing) {
    return array.knownExtents().stream()
        .noneMatch(
            extent -> Exprs.reads(extent, changing::contains) || !Integers.isHarmless(extent));
  }

  /**
   * The heap arrays in a loop that one allocation can serve for all iterations. Those under a
   * branch stay there, since the branch may guard their size; so do those of an inner loop that
   * runs on threads.
   */
  public static List<Variable> reusable(Stmt loop, Predicate<Stmt> threaded) {
    List<Variable> found = new ArrayList<>();
    collect(loop, threaded, found);
    if (!found.isEmpty()) {
      Set<Variable> changing = Stmts.changing(List.of(loop));
      found.removeIf(array -> !isSizedWithout(array, changing));
    }
    return found;
  }

  private static void collect(Stmt loop, Predicate<Stmt> threaded, List<Variable> found) {
    for (Stmt stmt : Stmts.blocks(loop).getFirst()) {
      if (stmt instanceof Declare declare
          && declare.variable().rank() > 0
          && onHeap(declare.variable())) {
        found.add(declare.variable());
      } else if ((stmt instanceof For || stmt instanceof While) && !threaded.test(stmt)) {
        collect(stmt, threaded, found);
      }
    }
  }

  /**
   * Whether a block plainly assigns each element of an array before it reads it, so that zeros are
   * not needed.
   */
  public static boolean isOverwritten(Variable array, List<Stmt> block) {
    return isOverwritten(array, array.knownExtents(), block);
  }

  /** Likewise for the elements within some extents, one for each dimension. */
  public static boolean isOverwritten(Variable array, List<Expr> extents, List<Stmt> block) {
    return isOverwritten(array, extents, block, List.of());
  }

  private static boolean isOverwritten(
      Variable array, List<Expr> extents, List<Stmt> block, List<Expr> counters) {
    Optional<Stmt> user =
        block.stream().filter(stmt -> Usage.mentioned(List.of(stmt)).contains(array)).findFirst();
    if (user.isEmpty()) {
      return false;
    }
    Stmt first = user.get();
    int dimension = counters.size();
    if (dimension == array.rank()) {
      return first instanceof Assign assign
          && assign.target().equals(Exprs.load(array, counters))
          && !Exprs.reads(assign.value(), array::equals);
    }
    if (!(first instanceof For loop)
        || Math.abs(loop.step()) != 1
        || !Exprs.is(loop.low(), 0)
        || !Linear.of(loop.high()).plus(Linear.of(1)).equals(Linear.of(extents.get(dimension)))) {
      return false;
    }
    Expr counter = Exprs.load(loop.counter());
    boolean staysInSlice =
        Stmts.all(loop.body()).stream().noneMatch(Invoke.class::isInstance)
            && Usage.accesses(List.of(loop)).stream()
                .allMatch(
                    access ->
                        !access.variable().equals(array)
                            || access.subscripts().get(dimension).equals(counter));
    return staysInSlice
        && isOverwritten(
            array,
            extents,
            loop.body(),
            Stream.concat(counters.stream(), Stream.of(counter)).toList());
  }
}
