package org.polyad.core.derive.forward;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;

/** Finds what the tangent of a solver copies and puts back. */
public final class SolverCopies {
  private SolverCopies() {}

  /**
   * The arrays of which the solvers in a block may put back other elements than they change. What a
   * user says of a loop's iterations does not cover that.
   */
  static Set<Variable> arraysIn(List<Stmt> block) {
    Set<Variable> copied = new HashSet<>();
    for (Stmt solver : Stmts.all(block).stream().filter(Stmts::isFixedPoint).toList()) {
      Accesses accesses = new Accesses(List.of(solver));
      accesses.writtenVariables().stream()
          .filter(array -> onlyElement(array, accesses, 1).isEmpty())
          .forEach(copied::add);
    }
    return copied;
  }

  /** The one element of an array that some code uses, if it surely does, at a depth of frames. */
  public static Optional<Load> onlyElement(Variable array, Accesses accesses, int depth) {
    List<Access> all = accesses.to(array);
    return all.stream()
        .filter(access -> access.site().frames().size() == depth && access.guards().isEmpty())
        .map(Access::load)
        .filter(load -> load.subscripts().stream().allMatch(accesses::isInvariant))
        .filter(load -> all.stream().allMatch(one -> one.load().equals(load) && !one.anywhere()))
        .findFirst();
  }
}
