package org.polyad.core.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.common.Races;
import org.polyad.core.source.Span;

class RacesTest {
  private final Variable n = Variable.scalar("n", Type.INT, Span.NONE);
  private final Variable i = Variable.scalar("i", Type.INT, Span.NONE);
  private final Variable u = array("u", Type.DOUBLE);
  private final Variable r = array("r", Type.DOUBLE);
  private final Variable index = array("index", Type.INT);
  private final Variable total = Variable.scalar("total", Type.DOUBLE, Span.NONE);

  private Variable array(String name, Type type) {
    return Variable.array(name, type, List.of(Exprs.load(n)), Span.NONE);
  }

  private Load at(Variable array, int offset) {
    return Exprs.load(array, Integers.plus(Exprs.load(i), offset));
  }

  private LoopModel loop(long budget, Stmt... body) {
    return new LoopModel(
        new Solver(budget),
        List.of(),
        Integers.loop(i, Exprs.integer(1), Exprs.load(n), List.of(body), Span.NONE));
  }

  private List<String> races(List<Variable> sums, List<Variable> atomics, Stmt... body) {
    return Races.in(loop(Request.DEFAULT_BUDGET, body), sums, atomics).orElseThrow().stream()
        .map(Conflict::describe)
        .toList();
  }

  private static Stmt add(Load target, Expr value) {
    return new Increment(target, value, Span.NONE);
  }

  @Test
  void rejectsAParallelScatter() {
    assertEquals(
        List.of("u[i - 1] carries colliding increments of distance 2"),
        races(List.of(), List.of(), add(at(u, -1), at(r, 0)), add(at(u, 1), at(r, 0))));
  }

  @Test
  void acceptsTheGatherOfThatScatter() {
    assertEquals(
        List.of(), races(List.of(), List.of(), add(at(u, 0), at(r, 1)), add(at(u, 0), at(r, -1))));
  }

  @Test
  void namesARecurrence() {
    assertEquals(
        List.of("u[i - 10] carries a true dependence of distance 10"),
        races(List.of(), List.of(), new Assign(at(u, 0), at(u, -10), Span.NONE)));
  }

  @Test
  void acceptsASumOnlyAsAReduction() {
    assertFalse(races(List.of(), List.of(), add(Exprs.load(total), at(r, 0))).isEmpty());
    assertEquals(List.of(), races(List.of(total), List.of(), add(Exprs.load(total), at(r, 0))));
  }

  @Test
  void rejectsAReductionThatTheLoopReads() {
    assertFalse(
        races(
                List.of(total),
                List.of(),
                add(Exprs.load(total), at(r, 0)),
                new Assign(at(u, 0), Exprs.load(total), Span.NONE))
            .isEmpty());
  }

  @Test
  void acceptsAnIndirectScatterOnlyIfItIsAtomic() {
    Load target = Exprs.load(u, at(index, 0));
    assertEquals(
        List.of("u[index[i]] may carry colliding increments"),
        races(List.of(), List.of(u), add(target, at(r, 0))));
    assertEquals(
        List.of(), races(List.of(), List.of(u), new Increment(target, at(r, 0), true, Span.NONE)));
  }

  @Test
  void givesNoVerdictWithoutABudget() {
    assertEquals(
        Optional.empty(), Races.in(loop(0, add(at(u, 0), at(r, 0))), List.of(), List.of()));
  }
}
