package org.polyad.core.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.N;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.add;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.threads;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Exit;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.source.Span;

class IrCheckTest {
  private static List<String> faults(Stmt... block) {
    return IrCheck.faults(List.of(block), List.of(N.variable(), U), Set.of(IrCheck.Rule.values()));
  }

  private static Stmt declare() {
    return new Declare(TOTAL.variable(), Span.NONE);
  }

  @Test
  void aSoundBlockHasNoFault() {
    assertEquals(
        List.of(), faults(declare(), threads(loop(I, add(TOTAL, at(U, I))), TOTAL.variable())));
  }

  @Test
  void aLocalEndsWithItsBlock() {
    assertEquals(
        List.of("total is used outside its scope"),
        faults(loop(I, declare()), set(at(U, N), TOTAL)));
    assertEquals(List.of("i is used outside its scope"), faults(loop(I), set(at(U, I), at(U, N))));
  }

  @Test
  void aVariableIsDeclaredOnceAndAStatementStandsOnce() {
    assertEquals(List.of("i is declared twice"), faults(loop(I), loop(I)));
    Stmt twice = set(at(U, N), at(U, N));
    assertEquals(List.of("one statement object stands twice"), faults(twice, twice));
  }

  @Test
  void conversionsAreExplicit() {
    assertEquals(List.of("u is DOUBLE and is given INT"), faults(set(at(U, N), N)));
    assertEquals(List.of("a condition is INT"), faults(new If(N, List.of(), List.of(), Span.NONE)));
    assertEquals(1, faults(set(at(U, N), new Binary(BinaryOp.ADD, at(U, N), N))).size());
  }

  @Test
  void aLoopKeepsItsCounter() {
    assertEquals(List.of("the counter i is assigned"), faults(loop(I, set(I, N))));
  }

  @Test
  void anExitNeedsItsBlock() {
    assertEquals(
        List.of("an exit stands outside its block"),
        faults(new Exit(new Label("done"), Span.NONE)));
  }
}
