package org.polyad.core.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.polyad.core.verify.Nests.A;
import static org.polyad.core.verify.Nests.B;
import static org.polyad.core.verify.Nests.C;
import static org.polyad.core.verify.Nests.CREDULOUS;
import static org.polyad.core.verify.Nests.HONEST;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.K;
import static org.polyad.core.verify.Nests.M;
import static org.polyad.core.verify.Nests.N;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.V;
import static org.polyad.core.verify.Nests.W;
import static org.polyad.core.verify.Nests.add;
import static org.polyad.core.verify.Nests.assertFault;
import static org.polyad.core.verify.Nests.assertRefused;
import static org.polyad.core.verify.Nests.assertRight;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.model;
import static org.polyad.core.verify.Nests.number;
import static org.polyad.core.verify.Nests.plus;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.threads;
import static org.polyad.core.verify.Nests.times;
import static org.polyad.core.verify.Nests.verifier;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Overlaps;
import org.polyad.core.model.Solver;
import org.polyad.core.schedule.cleanup.Invariants;
import org.polyad.core.schedule.common.Rewrite;
import org.polyad.core.schedule.locality.Bands;
import org.polyad.core.schedule.locality.NestFission;
import org.polyad.core.schedule.locality.Panels;
import org.polyad.core.schedule.locality.Peeling;
import org.polyad.core.schedule.locality.Products;
import org.polyad.core.schedule.parallel.Place;
import org.polyad.core.schedule.parallel.Remedies;
import org.polyad.core.schedule.parallel.Wavefront;
import org.polyad.core.source.Span;
import org.polyad.core.verify.Nests;
import org.polyad.core.verify.Reordering;

/**
 * Each pass that reorders is right where its condition holds. With that condition broken, the
 * verifier must reject what it makes.
 */
class BrokenPassesTest {
  private static final Request REQUEST =
      new Request(
          Request.Mode.PRIMAL,
          "f",
          Optional.empty(),
          Optional.empty(),
          false,
          true,
          OptionalInt.empty(),
          Map.of(),
          Request.DEFAULT_BUDGET);
  private static final Set<Variable> CALLERS = Set.of(A, B, C, U, V, W, N.variable());

  private static List<Stmt> scheduled(Solver solver, For loop) {
    return Scheduler.schedule(List.of(loop), CALLERS, REQUEST, solver).body();
  }

  /** The races are real, whoever is asked about the remedy. */
  private static List<Reordering> remedies(Solver solver, For loop) {
    List<Conflict> increments =
        model(HONEST, loop).conflicts().orElseThrow().stream()
            .filter(race -> race.kind() == Conflict.Kind.REDUCTION)
            .toList();
    Place place = new Place(List.of(), CALLERS, Optional.empty(), Remedies.Scope.ALL);
    return new Remedies(model(solver, loop), place, Remedies.Scope.ALL, REQUEST)
        .apply(increments)
        .orElseThrow()
        .steps();
  }

  private static List<Reordering> product(Solver solver, For loop) {
    return new Products(model(solver, loop), any -> true).extract().orElseThrow().rewrite().steps();
  }

  private static void assertAllRight(List<Reordering> steps) {
    assertFalse(steps.isEmpty());
    steps.forEach(Nests::assertRight);
  }

  @Test
  void threadsOnARecurrence() {
    For recurrence = loop(I, set(at(U, I), at(U, plus(I, -1))));
    verifier().withoutRaces(scheduled(HONEST, recurrence), (loop, finding) -> {});
    assertRefused(
        "one element of u",
        () -> verifier().withoutRaces(scheduled(CREDULOUS, recurrence), (loop, finding) -> {}));
  }

  @Test
  void aGatherPastAWriteOfWhatItReads() {
    Function<Variable, For> scatter =
        written ->
            loop(
                I,
                add(at(U, plus(I, -1)), at(V, I)),
                add(at(U, plus(I, 1)), at(V, I)),
                set(at(written, plus(I, 1)), TOTAL));
    assertAllRight(remedies(HONEST, scatter.apply(W)));
    assertFault("v[i] may overtake v[i + 1]", remedies(CREDULOUS, scatter.apply(V)));
  }

  @Test
  void aSumDelayedPastAReadOfIt() {
    Function<Variable, For> sum =
        read -> loop(I, add(at(U, number(0)), at(V, I)), set(at(W, I), at(read, number(0))));
    assertAllRight(remedies(HONEST, sum.apply(V)));
    assertFault("u[0] may overtake u[0]", remedies(CREDULOUS, sum.apply(U)));
  }

  @Test
  void aProductThatReadsItsOwnResult() {
    Function<Variable, For> product =
        factor -> loop(I, loop(J, loop(K, add(at(C, I, J), times(at(A, I, K), at(factor, K, J))))));
    assertAllRight(product(HONEST, product.apply(B)));
    assertFault("may overtake", product(CREDULOUS, product.apply(C)));
  }

  @Test
  void aProductIntoAScalarWhoseFactorTheNestWrites() {
    Function<Variable, For> product =
        target ->
            loop(
                I,
                loop(
                    J,
                    new Declare(TOTAL.variable(), Span.NONE),
                    loop(K, add(TOTAL, times(at(A, I, K), at(B, K, J)))),
                    set(at(target, I, J), TOTAL)));
    assertAllRight(product(HONEST, product.apply(C)));
    assertFault("may overtake", product(CREDULOUS, product.apply(B)));
  }

  @Test
  void aFissionOfATailThatLaterSumsRead() {
    Function<Variable, For> nest =
        scaled ->
            loop(
                I,
                loop(
                    J,
                    loop(K, add(at(C, I, J), times(at(A, I, K), at(B, K, J)))),
                    set(at(scaled, I, J), TOTAL)));
    assertRight(NestFission.of(model(HONEST, nest.apply(C))).orElseThrow().reordering());
    assertEquals(Optional.empty(), NestFission.of(model(HONEST, nest.apply(B))));
    assertFault(
        "b[k][j] may overtake b[i][j]",
        NestFission.of(model(CREDULOUS, nest.apply(B))).orElseThrow().reordering());
  }

  @Test
  void panelsWhoseWholeUpdateIsTakenForAProduct() {
    For lu =
        loop(
            K,
            loop(
                I,
                plus(K, 1),
                N,
                loop(J, plus(K, 1), N, add(at(A, I, J), times(at(A, I, K), at(A, K, J))))));
    Panels panels = Panels.of(model(HONEST, lu)).orElseThrow();
    assertRight(panels.reordering());
    Reordering.NewLoops cut = (Reordering.NewLoops) panels.reordering();
    assertFault(
        "may overtake",
        new Reordering.NewLoops(
            List.of(), cut.before(), List.of(Integers.reversed((For) cut.after().getFirst()))));
    LoopModel steps = model(HONEST, panels.onePanel());
    Access near = steps.accesses().writesTo(A).getFirst();
    assertFalse(panels.isBeyond(near));
    assertFault(
        "may overtake",
        Rewrite.move(
            steps,
            List.of(near),
            Set.copyOf(steps.accesses().of(near.site().stmt())),
            Reordering.When.LAST));
  }

  @Test
  void peeledEndsOutOfTurn() {
    Expr left = Integers.max(plus(I, -1), number(1));
    Reordering.NewLoops peeled =
        (Reordering.NewLoops)
            Peeling.of(model(HONEST, loop(I, set(at(U, I), at(U, left)))))
                .orElseThrow()
                .reordering();
    assertRight(peeled);
    assertFault(
        "may overtake",
        new Reordering.NewLoops(List.of(), peeled.before(), peeled.after().reversed()));
  }

  @Test
  void aWavefrontWithTooLittleSkew() {
    For columns =
        loop(J, set(at(A, I, J), plus(at(A, plus(I, -1), plus(J, 1)), at(A, I, plus(J, -1)))));
    For rows = loop(I, columns);
    Wavefront found =
        Wavefront.of(
                model(HONEST, rows),
                new Place(List.of(), Set.of(), Optional.empty(), Remedies.Scope.ALL))
            .orElseThrow();
    assertEquals(1, found.skew());
    assertRight(found.reordering(List.of()));
    verifier().withoutRaces(List.of(found.code()), (loop, finding) -> {});
    Wavefront straight = new Wavefront(rows, columns, 0, List.of());
    assertRefused(
        "one element of a",
        () -> verifier().withoutRaces(List.of(straight.code()), (loop, finding) -> {}));
    assertFault("may overtake", straight.reordering(List.of()));
  }

  @Test
  void bandsWithoutTheLagThatAStencilNeeds() {
    List<Stmt> step =
        List.of(
            threads(loop(I, set(at(V, I), at(U, I)))),
            threads(loop(J, set(at(W, J), at(V, plus(J, 1))))));
    Function<Solver, List<Stmt>> banded =
        solver -> new Bands(new Overlaps(solver, List.of()), verifier(), tiling -> {}).block(step);
    assertNotEquals(step, verifier().withoutRaces(banded.apply(HONEST), (loop, finding) -> {}));
    assertRefused(
        "The pass bands leaves the code as it was, since v[j + 1] may overtake v[i]",
        () -> banded.apply(CREDULOUS));
  }

  @Test
  void aBandGivesNoLanesToAtomicUpdates() {
    Stmt scatter = new Stmt.Increment(at(W, at(Nests.INDEX, J)), at(V, J), true, Span.NONE);
    List<Stmt> step = List.of(threads(loop(I, set(at(V, I), at(U, I)))), threads(loop(J, scatter)));
    List<Stmt> banded =
        new Bands(new Overlaps(HONEST, List.of()), verifier(), tiling -> {}).block(step);
    assertNotEquals(step, banded);
    assertEquals(banded, verifier().withoutRaces(banded, (loop, finding) -> {}));
  }

  @Test
  void anElementReadOnceThatTheLoopWrites() {
    Function<Variable, For> scale = array -> loop(I, set(at(U, I), times(at(V, I), at(array, M))));
    assertNotEquals(
        List.of(scale.apply(W)), Invariants.hoist(model(HONEST, scale.apply(W)), verifier()));
    assertRefused(
        "u[m] may overtake u[i]",
        () -> Invariants.hoist(model(CREDULOUS, scale.apply(U)), verifier()));
  }

  @Test
  void noReadIsTakenAheadOfACheck() {
    For checked =
        loop(
            I,
            new Require(Exprs.binary(BinaryOp.LESS, M, N), "m is too large", Span.NONE),
            set(at(U, I), at(W, M)));
    LoopModel model = model(HONEST, checked);
    assertEquals(List.of(checked), Invariants.hoist(model, verifier()));
    assertFault(
        "before a check",
        new Reordering.Move(model, model.accesses().to(W), Reordering.When.FIRST));
  }
}
