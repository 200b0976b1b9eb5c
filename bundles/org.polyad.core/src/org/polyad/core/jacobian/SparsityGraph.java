package org.polyad.core.jacobian;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Push;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Records what depends on what. Node 0 depends on nothing, the next ones are the columns, and each
 * later one joins some others. A join puts its parents on a tape and then their count, and its
 * number is the columns plus the length of the tape.
 */
final class SparsityGraph implements SparsityTrace.Nodes {
  private final Pattern pattern;
  private final Variable roots;
  private final Variable joins = tape("graph");
  private final Load last = Steps.scalar("last_node", Type.LONG);

  /** Pairs of a node and a parent that came after it. */
  private final Variable lateParents = tape("late_parents");

  private final Load lateCount = Steps.scalar("late_count", Type.LONG);
  private final Set<Variable> filled = new HashSet<>();

  SparsityGraph(Pattern pattern) {
    this.pattern = pattern;
    this.roots = Steps.array("root", Type.LONG, pattern.rows());
  }

  private static Variable tape(String name) {
    return new Variable(name, Type.LONG, List.of(), Variable.Layout.TAPE, Span.NONE);
  }

  /** What the code of a trace fills. */
  List<Stmt> declare(List<Stmt> trace) {
    filled.addAll(Stmts.written(trace));
    return Steps.joined(
        List.of(Steps.declare(roots)),
        Stream.of(joins, lateParents, lateCount.variable())
            .filter(filled::contains)
            .map(Steps::declare)
            .toList(),
        Steps.define(last, pattern.columns()));
  }

  Load last() {
    return last;
  }

  Load root(Expr row) {
    return Exprs.load(roots, row);
  }

  @Override
  public Expr of(Expr column) {
    return Integers.plus(column, 1);
  }

  @Override
  public List<Stmt> join(Load target, List<Expr> parents, Span span) {
    if (parents.size() < 2) {
      return List.of(
          new Assign(
              target, parents.isEmpty() ? Exprs.constant(0, Type.LONG) : parents.getFirst(), span));
    }
    return Stmts.concat(record(parents, span), List.of(new Assign(target, last, span)));
  }

  private List<Stmt> record(List<Expr> parents, Span span) {
    List<Stmt> code = new ArrayList<>();
    parents.forEach(parent -> code.add(new Push(joins, parent, span)));
    code.add(new Push(joins, Exprs.constant(parents.size(), Type.LONG), span));
    code.add(new Increment(last, Exprs.constant(parents.size() + 1, Type.LONG), span));
    return code;
  }

  /**
   * For code that stands for any number of rounds. Its first pass gives the target a node with a
   * vacant last parent. Its second, which reads those nodes, hangs its own in there; so the graph
   * has a cycle in the place of the rounds.
   */
  List<Stmt> joinInCycle(Load target, List<Expr> parents, Expr again, Span span) {
    List<Expr> all = new ArrayList<>(parents);
    all.addAll(List.of(target, Exprs.constant(0, Type.LONG)));
    List<Stmt> late =
        List.of(
            new Push(lateParents, target, span),
            new Push(lateParents, last, span),
            Steps.add(lateCount, Steps.ONE));
    return Stmts.concat(
        record(all, span),
        List.of(new If(again, late, List.of(new Assign(target, last, span)), span)));
  }

  @Override
  public List<Stmt> finish(Expr row, Load node) {
    return List.of(Steps.set(root(row), node));
  }

  @Override
  public List<Variable> outputs() {
    return List.of(roots, joins, last.variable(), lateParents, lateCount.variable());
  }

  /** Moves the tape of joins into an array of its length. */
  List<Stmt> unload(Variable links, Expr length) {
    List<Stmt> code = new ArrayList<>();
    if (filled.contains(joins)) {
      code.add(
          Integers.reversed(
              Steps.count(
                  "k",
                  Integers.ZERO,
                  length,
                  at -> List.of(new Pop(joins, Exprs.load(links, at), Span.NONE)))));
    }
    if (filled.contains(lateParents)) {
      code.add(Steps.count("k", Integers.ZERO, lateCount, any -> hangIn(links)));
    }
    return code;
  }

  private List<Stmt> hangIn(Variable links) {
    Load parent = Steps.scalar("parent", Type.LONG);
    Load child = Steps.scalar("child", Type.LONG);
    Function<Load, Load> vacancy =
        node -> Exprs.load(links, Integers.plus(Integers.minus(node, pattern.columns()), -2));
    return List.of(
        Steps.declare(parent.variable()),
        Steps.declare(child.variable()),
        new Pop(lateParents, parent, Span.NONE),
        new Pop(lateParents, child, Span.NONE),
        Steps.set(vacancy.apply(parent), vacancy.apply(child)),
        Steps.set(vacancy.apply(child), parent));
  }
}
