package org.polyad.core.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Span;

/** Builds small nests, and holds the verifier's word on them against what a test expects. */
public final class Nests {
  public static final Load N = integer("n");
  public static final Load M = integer("m");
  public static final Load I = integer("i");
  public static final Load J = integer("j");
  public static final Load K = integer("k");
  public static final Load TOTAL = Exprs.load(Variable.scalar("total", Type.DOUBLE, Span.NONE));
  public static final Variable A = array("a", Type.DOUBLE, N, N);
  public static final Variable B = array("b", Type.DOUBLE, N, N);
  public static final Variable C = array("c", Type.DOUBLE, N, N);
  public static final Variable U = array("u", Type.DOUBLE, N);
  public static final Variable V = array("v", Type.DOUBLE, N);
  public static final Variable W = array("w", Type.DOUBLE, N);
  public static final Variable INDEX = array("index", Type.INT, N);

  public static final Solver HONEST = new Solver(Request.DEFAULT_BUDGET);

  /** From a false premise it proves every claim, which breaks each legality test that asks it. */
  public static final Solver CREDULOUS = HONEST.assuming(List.of(Exprs.FALSE));

  private Nests() {}

  private static Load integer(String name) {
    return Exprs.load(Variable.scalar(name, Type.INT, Span.NONE));
  }

  public static Variable array(String name, Type type, Expr... extents) {
    return Variable.array(name, type, List.of(extents), Span.NONE);
  }

  public static Expr number(long value) {
    return Exprs.integer(value);
  }

  public static Load at(Variable array, Expr... subscripts) {
    return Exprs.load(array, subscripts);
  }

  public static Expr plus(Expr left, long right) {
    return Integers.plus(left, right);
  }

  public static Expr plus(Expr left, Expr right) {
    return Exprs.binary(BinaryOp.ADD, left, right);
  }

  public static Expr times(Expr left, Expr right) {
    return Exprs.binary(BinaryOp.MULTIPLY, left, right);
  }

  public static Stmt set(Load target, Expr value) {
    return new Assign(target, value, Span.NONE);
  }

  public static Stmt add(Load target, Expr value) {
    return new Increment(target, value, Span.NONE);
  }

  /** From 1 to n. */
  public static For loop(Load counter, Stmt... body) {
    return loop(counter, number(1), N, body);
  }

  public static For loop(Load counter, Expr first, Expr last, Stmt... body) {
    return Integers.loop(counter.variable(), first, last, List.of(body), Span.NONE);
  }

  public static For threads(For loop, Variable... sums) {
    return loop.run(new Execution.Threads(List.of(sums), Exprs.constant(1, Type.DOUBLE), false));
  }

  public static For lanes(For loop) {
    return loop.run(new Execution.Lanes(List.of()));
  }

  public static LoopModel model(Solver solver, For loop) {
    return new LoopModel(solver, List.of(), loop);
  }

  public static Verifier verifier() {
    return new Verifier(HONEST, Tunables::has, remark -> {});
  }

  public static void assertRight(Reordering reordering) {
    assertEquals(Optional.empty(), verifier().check(reordering));
  }

  /** Some step must have a fault whose text holds the words. */
  public static void assertFault(String words, List<? extends Reordering> steps) {
    List<Finding> findings =
        steps.stream().flatMap(step -> verifier().check(step).stream()).toList();
    assertTrue(
        findings.stream()
            .anyMatch(found -> found instanceof Finding.Fault && found.text().contains(words)),
        findings::toString);
  }

  public static void assertFault(String words, Reordering step) {
    assertFault(words, List.of(step));
  }

  /** For code that asks the verifier itself, whose refusal is an error in tests. */
  public static void assertRefused(String words, Runnable pass) {
    String remark = assertThrows(AssertionError.class, pass::run).getMessage();
    assertTrue(remark.contains(words), remark);
  }
}
