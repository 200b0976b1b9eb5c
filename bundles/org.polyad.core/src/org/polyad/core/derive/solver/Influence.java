package org.polyad.core.derive.solver;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** Which variables of a block bear on which, in whatever order its statements run. */
final class Influence {
  private final Map<Variable, Set<Variable>> direct = new HashMap<>();

  private Influence() {}

  /** Through values, subscripts and the tests of branches. */
  static Influence of(List<Stmt> block) {
    Influence influence = new Influence();
    for (Stmt stmt : Stmts.all(block)) {
      if (stmt instanceof If || Stmts.blocks(stmt).isEmpty()) {
        influence.add(stmt, Stmts.readBy(stmt));
      }
    }
    return influence;
  }

  /** Only where a derivative can pass. */
  static Influence smooth(List<Stmt> block) {
    Influence influence = new Influence();
    Stmts.walk(
        block,
        stmt -> influence.add(stmt, Carriers.inputs(stmt).stream().map(Load::variable).toList()));
    return influence;
  }

  private void add(Stmt stmt, List<Variable> sources) {
    for (Variable target : Stmts.written(List.of(stmt))) {
      Set<Variable> known = direct.computeIfAbsent(target, key -> new HashSet<>());
      known.addAll(sources);
      if (stmt instanceof Increment) {
        known.add(target);
      }
    }
  }

  /** Holds the variable itself only if its new values depend on its old ones. */
  Set<Variable> sources(Variable variable) {
    return upTo(nearest(variable), any -> false);
  }

  /** Those of some variables and their sources that are reached without passing a stop. */
  Set<Variable> upTo(Collection<Variable> starts, Predicate<Variable> stops) {
    Set<Variable> found = new HashSet<>(starts);
    Deque<Variable> open = new ArrayDeque<>(starts);
    while (!open.isEmpty()) {
      Variable next = open.pop();
      if (!stops.test(next)) {
        nearest(next).stream().filter(found::add).forEach(open::push);
      }
    }
    return found;
  }

  /** What the statements that write a variable read. */
  Set<Variable> nearest(Variable variable) {
    return direct.getOrDefault(variable, Set.of());
  }

  /** What an expression reads, and all that bears on that. */
  Set<Variable> sources(Expr expr) {
    Set<Variable> found = new HashSet<>();
    for (Load load : Exprs.loads(expr)) {
      found.add(load.variable());
      found.addAll(sources(load.variable()));
    }
    return found;
  }
}
