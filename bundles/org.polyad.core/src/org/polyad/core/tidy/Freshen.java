package org.polyad.core.tidy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Gives each declaration a variable of its own, and each statement an object of its own. So a pass
 * may copy code, or declare a variable again in an inner block, and leave the scoping to this one.
 */
public final class Freshen {
  private final Set<Variable> seen;
  private final Map<Variable, Variable> current = new HashMap<>();

  private final Map<Label, Label> labels = new HashMap<>();
  private final Function<Load, Expr> free;

  private Freshen(Collection<Variable> outer, Function<Load, Expr> free) {
    this.seen = new HashSet<>(outer);
    this.free = free;
  }

  /**
   * The first declaration of a variable keeps it, unless it is one of those that are in scope from
   * the start.
   */
  public static List<Stmt> apply(List<Stmt> block, Collection<Variable> outer) {
    return new Freshen(outer, load -> load).block(block);
  }

  /**
   * A copy that shares no local with the block.
   *
   * @param free replaces the loads of the variables that the block does not declare
   */
  public static List<Stmt> copy(List<Stmt> block, Function<Load, Expr> free) {
    return new Freshen(Stmts.declared(block), free).block(block);
  }

  private List<Stmt> block(List<Stmt> block) {
    Map<Variable, Variable> hidden = new HashMap<>();
    List<Stmt> fresh = new ArrayList<>();
    for (Stmt stmt : block) {
      fresh.add(
          switch (stmt) {
            case Declare declare -> {
              hidden.putIfAbsent(declare.variable(), rename(declare.variable()));
              yield new Declare(declare(declare.variable()), declare.span());
            }
            case For loop -> loop(loop);
            case Stmt.Exitable exitable -> {
              Label label = new Label(exitable.label().name());
              labels.put(exitable.label(), label);
              yield new Stmt.Exitable(label, block(exitable.body()), stmt.span());
            }
            case Stmt.Exit exit ->
                new Stmt.Exit(labels.getOrDefault(exit.label(), exit.label()), stmt.span());
            default ->
                Stmts.mapBlocks(
                    Stmts.mapExprs(stmt, this::rename, target -> (Load) rename(target)),
                    this::block);
          });
      if (fresh.getLast() instanceof Push push) {
        fresh.set(fresh.size() - 1, new Push(rename(push.tape()), push.value(), push.span()));
      } else if (fresh.getLast() instanceof Pop pop) {
        fresh.set(fresh.size() - 1, new Pop(rename(pop.tape()), pop.target(), pop.span()));
      }
    }
    current.putAll(hidden);
    return fresh;
  }

  private For loop(For loop) {
    Expr first = rename(loop.first());
    Expr last = rename(loop.last());
    Execution execution = loop.execution().with(this::rename);
    Variable hidden = rename(loop.counter());
    Variable counter = declare(loop.counter());
    List<Stmt> body = block(loop.body());
    current.put(loop.counter(), hidden);
    return new For(counter, first, last, loop.step(), body, execution, loop.span());
  }

  private Variable declare(Variable variable) {
    boolean keeps =
        seen.add(variable)
            && variable.knownExtents().stream().allMatch(extent -> rename(extent).equals(extent));
    Variable fresh = keeps ? variable : variable.reshaped(this::rename);
    current.put(variable, fresh);
    return fresh;
  }

  private Variable rename(Variable variable) {
    return current.getOrDefault(variable, variable);
  }

  private Expr rename(Expr expr) {
    return Exprs.mapLoads(
        expr,
        load ->
            current.containsKey(load.variable())
                ? load.in(rename(load.variable()))
                : free.apply(load));
  }
}
