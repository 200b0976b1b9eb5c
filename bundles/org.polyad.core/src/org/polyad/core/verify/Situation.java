package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Frame;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;

/**
 * A statement in its place, with what holds whenever it runs. All is said of the values that the
 * variables have just then.
 *
 * @param facts from the loops, branches and checks around it
 * @param definitions the integer scalars that still have the value of an expression
 */
record Situation(Site site, List<Expr> facts, Map<Variable, Expr> definitions) {
  Stmt stmt() {
    return site.stmt();
  }

  /** The same place, with another statement in it. */
  Situation with(Stmt other) {
    return new Situation(new Site(other, site.frames(), site.order()), facts, definitions);
  }

  /** What holds within some frames, at a statement that stands for the code there. */
  static Situation within(List<Frame> frames) {
    List<Expr> facts = new ArrayList<>();
    frames.forEach(frame -> facts.addAll(factsIn(frame.owner(), frame.taken())));
    return new Situation(new Site(new Note("", Span.NONE), List.of(), -1), facts, Map.of());
  }

  /**
   * The statements of a block that stands here, in source order and with sites of their own. One
   * object may stand in several places.
   *
   * @param entered the loops and branches whose statements are wanted too
   */
  List<Situation> of(List<Stmt> block, Predicate<Stmt> entered) {
    List<Situation> found = new ArrayList<>();
    new Situation(new Site(stmt(), List.of(), -1), facts, definitions).walk(block, entered, found);
    return found;
  }

  /** The statement itself and all that it holds, by their objects. */
  Map<Stmt, Situation> inside() {
    Map<Stmt, Situation> found = new IdentityHashMap<>();
    of(List.of(stmt()), any -> true).forEach(inner -> found.put(inner.stmt(), inner));
    return found;
  }

  private void walk(List<Stmt> block, Predicate<Stmt> entered, List<Situation> found) {
    Map<Variable, Integer> lastWrites = new HashMap<>();
    IntStream.range(0, block.size())
        .forEach(
            at ->
                Stmts.written(block.subList(at, at + 1))
                    .forEach(variable -> lastWrites.put(variable, at)));
    List<Expr> known = facts;
    Map<Variable, Expr> defined = definitions;
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      int place = at;
      Predicate<Variable> changesLater = variable -> lastWrites.getOrDefault(variable, -1) > place;
      Situation here = new Situation(new Site(stmt, site.frames(), found.size()), known, defined);
      found.add(here);
      if (entered.test(stmt)) {
        here.enter(entered, found);
      }
      if (stmt instanceof Require require) {
        known = joined(known, lasting(require.condition(), changesLater));
      } else if (stmt instanceof Assign(Load target, Expr value, Span span)
          && target.variable().isScalar()
          && target.type().isExactInteger()
          && !changesLater.test(target.variable())
          && !Exprs.reads(value, changesLater.or(target.variable()::equals))) {
        defined = new HashMap<>(defined);
        defined.put(target.variable(), value);
      }
    }
  }

  private void enter(Predicate<Stmt> entered, List<Situation> found) {
    boolean taken = true;
    for (List<Stmt> block : Stmts.blocks(stmt())) {
      Site inner = new Site(stmt(), Frame.enter(site.frames(), stmt(), taken, site.order()), -1);
      new Situation(inner, joined(facts, factsIn(stmt(), taken)), definitions)
          .walk(block, entered, found);
      taken = false;
    }
  }

  private static List<Expr> factsIn(Stmt owner, boolean taken) {
    return switch (owner) {
      case For loop -> Integers.range(loop);
      case If branch ->
          lasting(
              taken ? branch.condition() : Integers.not(branch.condition()),
              Stmts.written(taken ? branch.whenTrue() : branch.whenFalse())::contains);
      default -> List.of();
    };
  }

  /** The parts of a condition that has held, with unknowns for what may have changed since. */
  private static List<Expr> lasting(Expr condition, Predicate<Variable> changed) {
    return Integers.operands(new Priming(changed).in(condition), BinaryOp.AND);
  }

  static List<Expr> joined(List<Expr> first, List<Expr> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** The facts, and the definitions on which they or some other expressions rest. */
  List<Expr> factsAbout(List<Expr> others) {
    List<Expr> all = new ArrayList<>(facts);
    List<Expr> open = new ArrayList<>(joined(facts, others));
    Set<Variable> seen = new HashSet<>();
    while (!open.isEmpty()) {
      for (Load load : Exprs.loads(open.removeLast())) {
        Expr value = definitions.get(load.variable());
        if (value != null && seen.add(load.variable())) {
          all.add(Exprs.binary(BinaryOp.EQUAL, load, value));
          open.add(value);
        }
      }
    }
    return all;
  }
}
