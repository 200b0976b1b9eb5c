package org.polyad.core.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyad.core.verify.Nests.A;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.K;
import static org.polyad.core.verify.Nests.M;
import static org.polyad.core.verify.Nests.N;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.array;
import static org.polyad.core.verify.Nests.assertFault;
import static org.polyad.core.verify.Nests.assertRefused;
import static org.polyad.core.verify.Nests.assertRight;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.plus;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.threads;
import static org.polyad.core.verify.Nests.verifier;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.verify.Reordering;

/** With the condition of a pass for a grid broken, the verifier must reject what it makes. */
class BrokenDevicePassesTest {
  @Test
  void anInterchangeAcrossADiagonalDependence() {
    Function<Expr, Reordering> exchanged =
        column -> {
          For inner = threads(loop(J, set(at(A, I, J), at(A, plus(I, -1), column))));
          return Interchange.exchange(loop(I, inner), inner);
        };
    assertRight(exchanged.apply(J));
    assertFault("a[i - 1][j + 1] may overtake a[i][j]", exchanged.apply(plus(J, 1)));
  }

  @Test
  void aDistributionOfALoopThatIsNotParallel() {
    Variable cube = array("cube", Type.DOUBLE, N, N, N);
    Function<Expr, List<Stmt>> distributed =
        row ->
            new Distribution(verifier(), List.of())
                .apply(
                    List.of(
                        threads(
                            loop(
                                I,
                                threads(
                                    loop(
                                        J,
                                        threads(loop(K, set(at(cube, I, J, K), at(A, row, J)))))),
                                threads(loop(M, set(at(A, I, M), TOTAL)))))));
    assertEquals(2, distributed.apply(I).size());
    assertRefused("a[i - 1][j] may overtake a[i][m]", () -> distributed.apply(plus(I, -1)));
  }

  @Test
  void wavesWithTooLightAWeight() {
    For columns = loop(J, set(at(A, I, J), at(A, plus(I, -1), plus(J, 2))));
    For rows = loop(I, columns);
    Function<Long, Stmt> waves =
        weight -> new DiagonalWaves(List.of(rows, columns)).waves(new long[] {weight, 1});
    Function<Long, Reordering> skewed =
        weight -> new Reordering.NewLoops(List.of(), List.of(rows), List.of(waves.apply(weight)));
    assertRight(skewed.apply(3L));
    verifier().withoutRaces(List.of(waves.apply(3L)), (loop, finding) -> {});
    assertFault("may overtake", skewed.apply(1L));
    assertRefused(
        "one element of a",
        () -> verifier().withoutRaces(List.of(waves.apply(2L)), (loop, finding) -> {}));
  }
}
