package org.polyad.core.schedule.common;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.tidy.DeadCode;
import org.polyad.core.tidy.Declarations;
import org.polyad.core.verify.Reordering;

/**
 * A loop from which some increments have been taken, with the code that now does their work.
 *
 * @param sums what the loop now increments in their place
 * @param steps what has changed its turn
 */
public record Rewrite(
    List<Stmt> before, For loop, List<Stmt> after, List<Variable> sums, List<Reordering> steps) {

  public Rewrite followedBy(List<Reordering> more) {
    return new Rewrite(
        before, loop, after, sums, Stream.concat(steps.stream(), more.stream()).toList());
  }

  /** The loop without what only the increments that have gone needed. */
  public For pruned() {
    Set<Variable> outputs = Stmts.written(List.of(loop));
    outputs.removeAll(Stmts.declared(List.of(loop)));
    List<Stmt> rest =
        DeadCode.remove(Declarations.tidy(DeadCode.remove(List.of(loop), outputs)), outputs);
    return rest.isEmpty() ? loop.withBody(rest) : (For) rest.getFirst();
  }

  /** Changes some statements of a loop, which are told by identity. */
  public static For edit(
      For loop, Map<Stmt, List<Stmt>> replacements, Map<Stmt, List<Stmt>> insertions) {
    return loop.withBody(edit(loop.body(), replacements, insertions));
  }

  private static List<Stmt> edit(
      List<Stmt> block, Map<Stmt, List<Stmt>> replacements, Map<Stmt, List<Stmt>> insertions) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      result.addAll(insertions.getOrDefault(stmt, List.of()));
      result.addAll(
          replacements.getOrDefault(
              stmt,
              List.of(Stmts.mapBlocks(stmt, inner -> edit(inner, replacements, insertions)))));
    }
    return result;
  }

  /**
   * The move of some increments out of a loop, with their subscripts and the bounds of their loops.
   *
   * @param reads what else goes with them
   */
  public static Reordering move(
      LoopModel model, List<Access> increments, Set<Access> reads, Reordering.When when) {
    Accesses accesses = model.accesses();
    Set<Access> moved = new HashSet<>(reads);
    for (Access increment : increments) {
      moved.add(increment);
      List<Load> indices = Exprs.loads(increment.load());
      accesses.of(increment.site().stmt()).stream()
          .filter(access -> indices.contains(access.load()))
          .forEach(moved::add);
      Frame.countedLoops(increment.site().frames())
          .forEach(loop -> moved.addAll(accesses.of(loop)));
    }
    return new Reordering.Move(model, moved, when);
  }

  /** The accesses to a variable with which an increment does not commute. */
  public static List<Access> rivals(LoopModel model, Variable variable) {
    return model.accesses().to(variable).stream()
        .filter(access -> access.kind() != Access.Kind.INCREMENT)
        .toList();
  }

  /** Whether some increments of one variable may wait until the loop has ended. */
  public static boolean mayDelay(LoopModel model, List<Access> increments) {
    List<Access> rivals = rivals(model, increments.getFirst().variable());
    return increments.stream()
        .allMatch(increment -> model.lifetimes().hasNoLater(increment, rivals));
  }
}
