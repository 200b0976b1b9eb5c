package org.polyad.core.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.polyad.core.verify.Nests.A;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.INDEX;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.K;
import static org.polyad.core.verify.Nests.N;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.V;
import static org.polyad.core.verify.Nests.add;
import static org.polyad.core.verify.Nests.assertFault;
import static org.polyad.core.verify.Nests.assertRight;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.number;
import static org.polyad.core.verify.Nests.plus;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.times;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Span;

/**
 * The loops that a pass writes must run each old instance once, in an order that keeps the
 * dependences.
 */
class NewLoopsTest {
  private static final Load SIZE = Exprs.load(Tunables.ROWS.variable());
  private final Stmt step = set(at(U, I), at(U, plus(I, -1)));

  private static Reordering change(Stmt before, Stmt... after) {
    return new Reordering.NewLoops(List.of(), List.of(before), List.of(after));
  }

  private Reordering tiles(Expr lastTile, long lastOffset) {
    Expr start = plus(times(K, SIZE), 1);
    Expr end = Integers.min(N, plus(plus(start, SIZE), number(lastOffset)));
    return change(loop(I, step), loop(K, number(0), lastTile, loop(I, start, end, step)));
  }

  @Test
  void tilesMustCoverTheLoopOnce() {
    Expr all = Exprs.binary(BinaryOp.DIVIDE, N, SIZE);
    assertRight(tiles(all, -1));
    assertFault("may run twice", tiles(all, 0));
    assertFault("may not run", tiles(all, -2));
    assertFault("may not run", tiles(plus(all, -1), -1));
  }

  @Test
  void noInstanceMayBeAdded() {
    assertFault("may run where it did not", change(loop(I, step), loop(I, number(0), N, step)));
  }

  @Test
  void aReversalKeepsOnlyIndependentIterationsAndIncrements() {
    For sum = loop(I, add(TOTAL, at(U, I)));
    assertRight(change(sum, Integers.reversed(sum)));
    assertFault(
        "u[i - 1] may overtake u[i]", change(loop(I, step), Integers.reversed(loop(I, step))));
  }

  @Test
  void aLocalThatALoopAssignsDiffersBetweenItsIterations() {
    Stmt declare = new Declare(K.variable(), Span.NONE);
    For forwards = loop(J, set(K, J), loop(I, K, K, step));
    assertRight(change(loop(I, step), declare, forwards));
    assertFault("may overtake", change(loop(I, step), declare, Integers.reversed(forwards)));
  }

  @Test
  void noStatementMayBeLostOrMadeUp() {
    Stmt other = set(at(V, I), TOTAL);
    assertFault("lost", change(loop(I, step, other), loop(I, step)));
    assertFault("new", change(loop(I, step), loop(I, step, other)));
  }

  @Test
  void aLocalMustStayWithItsUses() {
    Stmt declare = new Declare(TOTAL.variable(), Span.NONE);
    Stmt define = set(TOTAL, at(U, I));
    Stmt use = set(at(V, I), TOTAL);
    assertFault(
        "total is used outside its scope",
        change(loop(I, declare, define, use), loop(I, declare, define), loop(I, use)));
  }

  @Test
  void aBoundThatIsReadAgainMustNotHaveChanged() {
    Stmt shrink = set(at(INDEX, I), number(0));
    Stmt work = set(at(A, I, J), TOTAL);
    Function<Stmt, For> row = body -> loop(J, number(0), at(INDEX, I), body);
    assertFault(
        "reads index",
        change(loop(I, row.apply(work), shrink), loop(I, shrink), loop(I, row.apply(work))));
  }

  @Test
  void aPassThatCannotBeCheckedIsRefusedWithARemark() {
    List<String> remarks = new ArrayList<>();
    Verifier verifier = new Verifier(new Solver(0), Tunables::has, remarks::add);
    assertFalse(verifier.accepts("tiles", List.of(tiles(N, -1))));
    assertEquals(
        List.of("The pass tiles leaves the code as it was, since isl could not decide."), remarks);
  }
}
