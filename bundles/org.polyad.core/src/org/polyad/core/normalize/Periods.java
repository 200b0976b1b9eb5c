package org.polyad.core.normalize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.usage.Lifetimes;
import org.polyad.core.usage.Usage;

/**
 * Writes out a whole cycle of a loop that swaps or rotates its buffers. Each step then names its
 * arrays, so it is affine, and an adjoint stores each buffer once in a cycle.
 *
 * <pre>
 * now = 0;                                       for (t = 0; t &lt; n; t += 2) {
 * for (t = 0; t &lt; n; t++) {           becomes      u[1] = f(u[0]); now = 1;
 *   u[1 - now] = f(u[now]); now = 1 - now;         if (t + 1 &lt; n) { u[0] = f(u[1]); now = 0; }
 * }                                              }
 * </pre>
 */
final class Periods {
  private static final int LONGEST = 4;

  /** How many statements a cycle may have beyond those of the step. */
  private static final int MOST_GROWTH = 200;

  private Periods() {}

  /** Some integers that have their values again after some steps. */
  private record Cycle(int steps, Set<Variable> integers) {}

  static List<Stmt> unroll(List<Stmt> block) {
    return unroll(block, new HashMap<>());
  }

  private static List<Stmt> unroll(List<Stmt> block, Map<Variable, Long> known) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      Map<Variable, Long> inside =
          stmt instanceof If ? known : without(known, Stmts.changing(List.of(stmt)));
      Optional<Stmt> cycle = stmt instanceof For loop ? inCycles(loop, known) : Optional.empty();
      code.add(Stmts.mapBlocks(cycle.orElse(stmt), inner -> unroll(inner, new HashMap<>(inside))));
      fold(List.of(stmt), known);
    }
    return code;
  }

  private static Map<Variable, Long> without(Map<Variable, Long> known, Set<Variable> lost) {
    Map<Variable, Long> rest = new HashMap<>(known);
    rest.keySet().removeAll(lost);
    return rest;
  }

  private static Optional<Stmt> inCycles(For loop, Map<Variable, Long> known) {
    Set<Variable> carried = Stmts.written(loop.body());
    carried.retainAll(known.keySet());
    carried.retainAll(steering(loop.body()));
    carried.removeAll(Stmts.declared(loop.body()));
    if (carried.isEmpty()
        || loop.step() != 1
        || loop.execution() instanceof Execution.Independent
        || loop.execution() instanceof Execution.FixedPoint
        || Stmts.all(loop.body()).stream().noneMatch(For.class::isInstance)) {
      return Optional.empty();
    }
    return IntStream.rangeClosed(1, LONGEST)
        .mapToObj(steps -> cycle(loop, steps, known))
        .filter(cycle -> cycle.integers().containsAll(carried))
        .findFirst()
        .map(cycle -> written(loop, cycle, known))
        .filter(
            cycle ->
                Stmts.all(List.of(cycle)).size() <= Stmts.all(List.of(loop)).size() + MOST_GROWTH);
  }

  /** The variables in subscripts and in the tests of branches. */
  private static Set<Variable> steering(List<Stmt> block) {
    return Stmts.all(block).stream()
        .flatMap(
            stmt ->
                stmt instanceof If branch
                    ? Stream.of(branch.condition())
                    : Usage.accesses(List.of(stmt)).stream()
                        .flatMap(load -> load.subscripts().stream()))
        .flatMap(expr -> Exprs.loads(expr).stream())
        .map(Load::variable)
        .collect(Collectors.toSet());
  }

  /** The most integers whose values alone bring each other back. */
  private static Cycle cycle(For loop, int steps, Map<Variable, Long> known) {
    Set<Variable> integers = Stmts.written(loop.body());
    integers.retainAll(known.keySet());
    boolean shrank = true;
    while (shrank) {
      Map<Variable, Long> values = atStart(loop, integers, known);
      for (int step = 0; step < steps; step++) {
        fold(loop.body(), values);
      }
      shrank = integers.removeIf(one -> !Objects.equals(values.get(one), known.get(one)));
    }
    return new Cycle(steps, integers);
  }

  private static Map<Variable, Long> atStart(
      For loop, Set<Variable> integers, Map<Variable, Long> known) {
    Set<Variable> lost = Stmts.changing(List.of(loop));
    lost.removeAll(integers);
    return without(known, lost);
  }

  private static Stmt written(For loop, Cycle cycle, Map<Variable, Long> known) {
    Map<Variable, Long> values = atStart(loop, cycle.integers(), known);
    Set<Variable> changing = Stmts.changing(List.of(loop));
    List<Stmt> body = new ArrayList<>(fold(loop.body(), values));
    for (int step = 1; step < cycle.steps(); step++) {
      Expr counter = Integers.plus(Exprs.load(loop.counter()), step);
      List<Stmt> guarded = new ArrayList<>();
      for (Stmt stmt :
          Freshen.copy(
              fold(loop.body(), values),
              load -> load.variable().equals(loop.counter()) ? counter : load)) {
        // An array of a branch would be out of the reverse sweep's reach.
        boolean lifted =
            stmt instanceof Declare declare
                && Lifetimes.isSizedWithout(declare.variable(), changing)
                && Stmts.readBy(stmt).stream()
                    .noneMatch(Stmts.declared(Stmts.concat(body, guarded))::contains);
        (lifted ? body : guarded).add(stmt);
      }
      body.add(
          new If(
              Integers.apply(BinaryOp.LESS_EQUAL, counter, loop.last()),
              guarded,
              List.of(),
              loop.span()));
    }
    return new For(
        loop.counter(),
        loop.first(),
        loop.last(),
        cycle.steps(),
        Simplifier.simplify(body),
        loop.execution(),
        loop.span());
  }

  /** Puts the known integers into a block, and brings them up to its end. */
  private static List<Stmt> fold(List<Stmt> block, Map<Variable, Long> known) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      if (stmt instanceof If branch) {
        code.addAll(branch(branch, known));
      } else if (Stmts.blocks(stmt).isEmpty()) {
        code.add(stmt instanceof Invoke ? stmt : withValues(stmt, known));
        update(stmt, known);
      } else {
        known.keySet().removeAll(Stmts.changing(List.of(stmt)));
        code.add(
            Stmts.mapBlocks(withValues(stmt, known), inner -> fold(inner, new HashMap<>(known))));
      }
    }
    return code;
  }

  private static List<Stmt> branch(If branch, Map<Variable, Long> known) {
    OptionalLong outcome = Constants.value(branch.condition(), known);
    if (outcome.isPresent()) {
      return fold(outcome.getAsLong() == 0 ? branch.whenFalse() : branch.whenTrue(), known);
    }
    Expr condition = ((If) withValues(branch, known)).condition();
    Map<Variable, Long> otherwise = new HashMap<>(known);
    If folded =
        new If(
            condition,
            fold(branch.whenTrue(), known),
            fold(branch.whenFalse(), otherwise),
            branch.span());
    known.entrySet().retainAll(otherwise.entrySet());
    return List.of(folded);
  }

  private static Stmt withValues(Stmt stmt, Map<Variable, Long> known) {
    return Stmts.mapOperands(
        stmt,
        operand ->
            Exprs.mapLoads(
                operand,
                load -> {
                  Long value = known.get(load.variable());
                  return value == null ? load : new IntConst(value, load.type());
                }));
  }

  private static void update(Stmt stmt, Map<Variable, Long> known) {
    OptionalLong value =
        stmt instanceof Assign assign
                && assign.target().variable().isScalar()
                && assign.target().type().isExactInteger()
            ? Constants.value(assign.value(), known)
            : OptionalLong.empty();
    known.keySet().removeAll(Stmts.changing(List.of(stmt)));
    value.ifPresent(found -> known.put(Stmts.targets(stmt).getFirst().variable(), found));
  }
}
