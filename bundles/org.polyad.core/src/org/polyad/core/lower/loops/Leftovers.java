package org.polyad.core.lower.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Removes the assignments to the variables of counted loops that nothing reads, such as the value
 * that a loop leaves.
 */
public final class Leftovers {
  private final Set<Variable> tracked = new HashSet<>();
  private final Map<Label, Set<Variable>> exits = new HashMap<>();

  /** Notes a scalar that only its name reaches. */
  public void track(Variable variable) {
    tracked.add(variable);
  }

  public List<Stmt> remove(List<Stmt> body) {
    List<Stmt> result = block(body, new HashSet<>(), true);
    Set<Variable> used = Stmts.read(result);
    used.addAll(Stmts.written(result));
    return Stmts.rewrite(
        result,
        stmt ->
            stmt instanceof Declare declare
                    && tracked.contains(declare.variable())
                    && !used.contains(declare.variable())
                ? List.of()
                : List.of(stmt));
  }

  /**
   * Changes the live variables from those after a block to those before it.
   *
   * @param complete false while it only looks for what an iteration reads from the one before
   */
  private List<Stmt> block(List<Stmt> block, Set<Variable> live, boolean complete) {
    List<Stmt> kept = new ArrayList<>();
    for (Stmt stmt : block.reversed()) {
      if (stmt instanceof Assign assign
          && tracked.contains(assign.target().variable())
          && !live.remove(assign.target().variable())) {
        continue;
      }
      kept.add(statement(stmt, live, complete));
      addReads(stmt, live);
    }
    return kept.reversed();
  }

  private void addReads(Stmt stmt, Set<Variable> live) {
    Stmts.operands(stmt)
        .forEach(
            operand ->
                Exprs.loads(operand).stream()
                    .map(Load::variable)
                    .filter(tracked::contains)
                    .forEach(live::add));
  }

  private Stmt statement(Stmt stmt, Set<Variable> live, boolean complete) {
    switch (stmt) {
      case Declare declare -> live.remove(declare.variable());
      case Exit exit -> {
        live.clear();
        live.addAll(exits.get(exit.label()));
      }
      case Exitable block -> {
        exits.put(block.label(), Set.copyOf(live));
        return new Exitable(block.label(), block(block.body(), live, complete), stmt.span());
      }
      case If branch -> {
        Set<Variable> other = new HashSet<>(live);
        Stmt result =
            new If(
                branch.condition(),
                block(branch.whenTrue(), live, complete),
                block(branch.whenFalse(), other, complete),
                stmt.span());
        live.addAll(other);
        return result;
      }
      default -> {
        return Stmts.mapBlocks(stmt, body -> loop(stmt, body, live, complete));
      }
    }
    return stmt;
  }

  private List<Stmt> loop(Stmt loop, List<Stmt> body, Set<Variable> live, boolean complete) {
    addReads(loop, live);
    Set<Variable> carried = new HashSet<>(live);
    block(body, carried, false);
    live.addAll(carried);
    return complete ? block(body, new HashSet<>(live), true) : body;
  }
}
