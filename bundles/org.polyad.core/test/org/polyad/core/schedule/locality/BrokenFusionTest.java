package org.polyad.core.schedule.locality;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyad.core.verify.Nests.HONEST;
import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.V;
import static org.polyad.core.verify.Nests.W;
import static org.polyad.core.verify.Nests.assertRefused;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.plus;
import static org.polyad.core.verify.Nests.set;
import static org.polyad.core.verify.Nests.verifier;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.Stmt.For;

class BrokenFusionTest {
  private final Fusion fusion = new Fusion(HONEST, verifier(), List.of());
  private final For first = loop(I, set(at(V, I), at(U, I)));

  @Test
  void loopsThatCommuteAreJoined() {
    assertEquals(
        2,
        fusion.join(first, loop(J, set(at(W, J), at(U, plus(J, 1))))).orElseThrow().body().size());
  }

  @Test
  void theVerifierRejectsLoopsThatDoNot() {
    assertRefused(
        "v[i + 1] may overtake v[i]",
        () -> fusion.join(first, loop(J, set(at(W, J), at(V, plus(J, 1))))));
  }
}
