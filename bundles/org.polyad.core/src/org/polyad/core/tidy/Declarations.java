package org.polyad.core.tidy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Moves each scalar's declaration down to its first use, and turns an increment of a known zero
 * into an assignment.
 */
public final class Declarations {
  /** How far an assignment of zero looks for the increment that follows it. */
  private static final int REACH = 16;

  private Declarations() {}

  /** Each variable must be declared once. */
  public static List<Stmt> tidy(List<Stmt> block) {
    return inlineSingleUses(mergeZeros(sink(block))).stream()
        .map(stmt -> Stmts.mapBlocks(stmt, Declarations::tidy))
        .toList();
  }

  private static Set<Variable> mentioned(List<Stmt> block) {
    Set<Variable> found = Stmts.read(block);
    found.addAll(Stmts.written(block));
    return found;
  }

  private static List<Stmt> sink(List<Stmt> block) {
    List<Set<Variable>> mentions = block.stream().map(stmt -> mentioned(List.of(stmt))).toList();
    Map<Variable, Integer> lastUse = new HashMap<>();
    for (int at = 0; at < block.size(); at++) {
      for (Variable variable : mentions.get(at)) {
        lastUse.put(variable, at);
      }
    }
    Set<Variable> waiting = new HashSet<>();
    List<Stmt> result = new ArrayList<>();
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      if (stmt instanceof Declare declare && declare.variable().isScalar()) {
        waiting.add(declare.variable());
        continue;
      }
      for (Variable variable : mentions.get(at)) {
        if (waiting.remove(variable)) {
          Declare declare = new Declare(variable, stmt.span());
          if (stmt instanceof If branch
              && lastUse.getOrDefault(variable, at) == at
              && isInOneBlock(variable, branch)) {
            stmt = Stmts.mapBlocks(branch, inner -> Stmts.concat(List.of(declare), inner));
          } else {
            result.add(declare);
          }
        }
      }
      result.add(stmt);
    }
    return result;
  }

  private static boolean isInOneBlock(Variable variable, If branch) {
    return !Exprs.reads(branch.condition(), variable::equals)
        && Stmts.blocks(branch).stream()
                .filter(inner -> mentioned(inner).contains(variable))
                .count()
            == 1;
  }

  /**
   * A scalar of Polyad's own that only the next statement reads, once, is not worth its name; nor
   * is any that is only copied back.
   */
  private static List<Stmt> inlineSingleUses(List<Stmt> block) {
    Map<Variable, Integer> uses = new HashMap<>();
    Stmts.walk(
        block,
        stmt ->
            Stream.concat(
                    Stmts.readBy(stmt).stream(), Stmts.targets(stmt).stream().map(Load::variable))
                .forEach(variable -> uses.merge(variable, 1, Integer::sum)));
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      int size = result.size();
      if (size >= 2
          && result.get(size - 2) instanceof Declare declare
          && result.getLast() instanceof Assign definition
          && definition.target().variable().equals(declare.variable())
          && declare.variable().isScalar()
          && declare.variable().use() == Variable.Use.VALUE
          && Stmts.written(List.of(stmt)).stream().noneMatch(one -> one.use() == Variable.Use.GAUGE)
          && uses.getOrDefault(declare.variable(), 0) == 2
          && (stmt instanceof Assign || stmt instanceof Increment add && !add.atomic())
          && Stmts.readBy(stmt).contains(declare.variable())
          && (!declare.variable().span().isKnown()
              || Stmts.targets(stmt).contains(definition.value()))) {
        result.subList(size - 2, size).clear();
        result.add(
            Stmts.mapOperands(
                stmt,
                operand ->
                    Exprs.substitute(operand, Map.of(declare.variable(), definition.value()))));
      } else {
        result.add(stmt);
      }
    }
    return result;
  }

  private static List<Stmt> mergeZeros(List<Stmt> block) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      result.add(
          stmt instanceof Increment increment && !increment.atomic()
              ? afterZero(increment, result)
              : stmt);
    }
    return result;
  }

  /** Takes the assignment of zero out of the earlier statements, if there is one. */
  private static Stmt afterZero(Increment increment, List<Stmt> earlier) {
    Load target = increment.target();
    Variable variable = target.variable();
    // All directions add to one count.
    if (Stmts.readBy(increment).contains(variable) || variable.isCount()) {
      return increment;
    }
    for (int at = earlier.size() - 1; at >= Math.max(0, earlier.size() - REACH); at--) {
      Stmt stmt = earlier.get(at);
      boolean zeroes =
          stmt instanceof Assign assign
              && assign.target().equals(target)
              && Exprs.is(assign.value(), 0);
      if (zeroes) {
        earlier.remove(at);
      }
      if (zeroes
          || stmt instanceof Declare declare
              && declare.variable().equals(variable)
              && variable.isScalar()) {
        return new Assign(target, increment.value(), increment.span());
      }
      if (!Stmts.blocks(stmt).isEmpty()
          || mentioned(List.of(stmt)).contains(variable)
          || Exprs.reads(target, Stmts.written(List.of(stmt))::contains)) {
        break;
      }
    }
    return increment;
  }
}
