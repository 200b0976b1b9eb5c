package org.polyad.core.verify;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyad.core.verify.Nests.A;
import static org.polyad.core.verify.Nests.B;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.INDEX;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.K;
import static org.polyad.core.verify.Nests.M;
import static org.polyad.core.verify.Nests.N;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.V;
import static org.polyad.core.verify.Nests.add;
import static org.polyad.core.verify.Nests.assertRefused;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.lanes;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.number;
import static org.polyad.core.verify.Nests.plus;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.threads;
import static org.polyad.core.verify.Nests.times;
import static org.polyad.core.verify.Nests.verifier;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.common.Tunables;
import org.polyad.core.source.Span;

/** Loops on threads or in lanes, as passes after the scheduler make them. */
class RacesInFinishedCodeTest {
  private static final Load SIZE = Exprs.load(Tunables.STRIP.variable());

  private static void assertKept(Stmt... code) {
    assertEquals(List.of(code), verifier().withoutRaces(List.of(code), (loop, finding) -> {}));
  }

  private static void assertRace(String words, Stmt... code) {
    assertRefused(words, () -> verifier().withoutRaces(List.of(code), (loop, finding) -> {}));
  }

  @Test
  void aGatherStaysAndAScatterDoesNot() {
    assertKept(
        threads(loop(I, add(at(U, I), at(V, plus(I, 1))), add(at(U, I), at(V, plus(I, -1))))));
    assertRace(
        "one element of u",
        threads(loop(I, add(at(U, plus(I, 1)), at(V, I)), add(at(U, I), at(V, I)))));
  }

  @Test
  void anInnerLoopIsCheckedToo() {
    assertKept(threads(loop(I, lanes(loop(J, set(at(A, I, J), at(B, I, plus(J, -1))))))));
    assertRace(
        "one element of a",
        threads(loop(I, lanes(loop(J, set(at(A, I, J), at(A, I, plus(J, -1))))))));
  }

  @Test
  void aSumMustBeListedAndOnlyAddedTo() {
    For sum = loop(I, add(TOTAL, at(U, I)));
    assertKept(threads(sum, TOTAL.variable()));
    assertRace("one element of total", threads(sum));
    assertRace(
        "does more to the sum",
        threads(loop(I, add(TOTAL, at(U, I)), set(at(V, I), TOTAL)), TOTAL.variable()));
  }

  @Test
  void aSumThatIsNotZeroHasHadATerm() {
    Stmt merge =
        new If(Exprs.cast(Type.BOOL, TOTAL), List.of(add(at(U, K), TOTAL)), List.of(), Span.NONE);
    Function<Stmt, For> gather =
        term ->
            threads(
                loop(I, loop(K, new Declare(TOTAL.variable(), Span.NONE), loop(J, term), merge)));
    Function<Stmt, Stmt> own =
        term -> new If(Exprs.binary(BinaryOp.EQUAL, K, I), List.of(term), List.of(), Span.NONE);
    assertKept(gather.apply(own.apply(add(TOTAL, at(V, J)))));
    assertRace("one element of u", gather.apply(add(TOTAL, at(V, J))));
    assertRace("one element of u", gather.apply(set(TOTAL, at(V, J))));
  }

  @Test
  void anExtremumIsAReductionOnlyUnderOneOperation() {
    Stmt least = set(K, Exprs.binary(BinaryOp.MIN, K, at(INDEX, I)));
    assertKept(threads(loop(I, least), K.variable()));
    assertRace("does more to the sum", threads(loop(I, least, add(K, I)), K.variable()));
    assertRace("does more to the sum", threads(loop(I, least, set(at(INDEX, I), K)), K.variable()));
  }

  @Test
  void anAtomicUpdateServesThreadsButNotLanes() {
    For scatter = loop(I, new Increment(at(U, at(INDEX, I)), at(V, I), true, Span.NONE));
    assertKept(threads(scatter));
    assertRace("one element of u", lanes(scatter));
  }

  @Test
  void anAuthorsWordCoversOnlyListedVariablesAndHiddenSubscripts() {
    Function<Vouched, Execution> lanes = vouched -> new Execution.Lanes(List.of(), vouched);
    For hidden = loop(I, set(at(U, at(INDEX, I)), at(V, I)));
    assertKept(hidden.run(lanes.apply(Vouched.owning(Set.of(U)))));
    assertRace("one element of u", hidden.run(lanes.apply(Vouched.owning(Set.of(V)))));
    assertRace(
        "one element of u",
        loop(I, set(at(U, I), at(U, plus(I, 1)))).run(lanes.apply(Vouched.owning(Set.of(U)))));
  }

  @Test
  void rowsOfAFlatArrayAreApartOnlyIfTheColumnsFit() {
    Function<Expr, For> rows =
        last ->
            threads(loop(I, loop(J, number(0), last, set(at(U, plus(times(I, M), J)), at(V, J)))));
    assertKept(rows.apply(plus(M, -1)));
    assertRace("one element of u", rows.apply(M));
    Expr fits = Exprs.binary(BinaryOp.LESS, K, M);
    assertKept(new If(fits, List.of(rows.apply(K)), List.of(), Span.NONE));
    assertRace("one element of u", new If(fits, List.of(), List.of(rows.apply(K)), Span.NONE));
  }

  @Test
  void aTestCountsOnlyWhileItsOperandsKeepTheirValues() {
    For rows = threads(loop(I, loop(J, number(0), K, set(at(U, plus(times(I, M), J)), at(V, J)))));
    assertRace(
        "one element of u",
        new If(Exprs.binary(BinaryOp.LESS, K, M), List.of(set(K, M), rows), List.of(), Span.NONE));
  }

  @Test
  void stripsOfAnySizeMustNotOverlap() {
    Function<Expr, For> strips =
        last ->
            threads(
                loop(
                    I,
                    new Declare(K.variable(), Span.NONE),
                    set(K, times(I, SIZE)),
                    lanes(loop(J, number(0), last, add(at(U, plus(K, J)), TOTAL)))));
    assertKept(strips.apply(plus(SIZE, -1)));
    assertRace("one element of u", strips.apply(SIZE));
  }

  @Test
  void aLocalThatIsAssignedAgainIsNotTakenForItsFirstValue() {
    assertRace(
        "one element of u",
        threads(
            loop(
                I,
                new Declare(K.variable(), Span.NONE),
                set(K, I),
                set(K, at(INDEX, I)),
                set(at(U, K), TOTAL))));
  }

  @Test
  void aTestOfALocalThatChangesLaterTiesNoTwoIterationsTogether() {
    assertRace(
        "one element of u",
        threads(
            loop(
                I,
                new Declare(K.variable(), Span.NONE),
                set(K, at(INDEX, I)),
                new If(
                    Exprs.binary(BinaryOp.EQUAL, K, I),
                    List.of(set(K, number(0)), set(at(U, number(0)), at(V, I))),
                    List.of(),
                    Span.NONE))));
  }

  @Test
  void aWidenedLoopMustGiveEachDirectionItsOwnElement() {
    assertKept(lanes(loop(J, add(at(A, I, J), at(B, K, J)))));
    assertRace("one element of u", lanes(loop(J, add(at(U, I), at(B, K, J)))));
  }

  @Test
  void aLoopThatCannotBeCheckedRunsInOrderWithARemark() {
    For loop = loop(I, set(at(U, I), at(U, plus(I, N))));
    List<String> remarks = new ArrayList<>();
    List<For> demoted = new ArrayList<>();
    List<Stmt> code =
        new Verifier(new Solver(0), Tunables::has, remarks::add)
            .withoutRaces(List.of(threads(loop)), (racing, finding) -> demoted.add(racing));
    assertEquals(List.of(loop), code);
    assertEquals(List.of(threads(loop)), demoted);
    assertEquals(List.of("The loop runs in order, since isl could not decide."), remarks);
  }
}
