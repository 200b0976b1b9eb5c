package org.polyad.core.vector;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * The variables of a derivative whose values differ from one direction to the next. All others are
 * uniform: the original's values, the slopes and the subscripts.
 */
public record Varying(Set<Variable> variables) {
  /** The seeds, and all that their values reach. */
  public static Varying of(List<Stmt> body, Collection<Variable> seeds) {
    Map<Variable, Set<Variable>> reached = new HashMap<>();
    for (Stmt stmt : Stmts.all(body)) {
      // A tape holds a value for each direction if any of its pops needs one.
      Collection<Variable> sources =
          stmt instanceof Pop ? Stmts.written(List.of(stmt)) : Stmts.readBy(stmt);
      Set<Variable> written = sources.isEmpty() ? Set.of() : Stmts.written(List.of(stmt));
      List<Variable> each = written.stream().filter(variable -> !variable.isCount()).toList();
      sources.forEach(
          source -> reached.computeIfAbsent(source, key -> new HashSet<>()).addAll(each));
    }
    Set<Variable> found = new HashSet<>(seeds);
    Deque<Variable> open = new ArrayDeque<>(seeds);
    while (!open.isEmpty()) {
      reached.getOrDefault(open.pop(), Set.of()).stream().filter(found::add).forEach(open::push);
    }
    return new Varying(found);
  }

  public boolean holds(Variable variable) {
    return variables.contains(variable);
  }

  public boolean isIn(Expr expr) {
    return Exprs.reads(expr, variables::contains);
  }

  /** Whether a statement itself, apart from its blocks, must run once for each direction. */
  public boolean isIn(Stmt stmt) {
    return Stmts.operands(stmt).stream().anyMatch(this::isIn)
        || Stmts.targets(stmt).stream().anyMatch(this::isIn);
  }

  /** Whether a statement, or any within it, must. */
  public boolean isWithin(Stmt stmt) {
    return Stmts.all(List.of(stmt)).stream().anyMatch(this::isIn);
  }

  /** What is left of a block when there is no direction. */
  public List<Stmt> uniform(List<Stmt> block) {
    return Stmts.rewrite(
        block,
        stmt ->
            isIn(stmt) || stmt instanceof Declare declare && holds(declare.variable())
                ? List.of()
                : List.of(stmt));
  }
}
