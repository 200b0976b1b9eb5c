package org.polyad.core.schedule.cleanup;

import static org.polyad.core.verify.Nests.I;
import static org.polyad.core.verify.Nests.J;
import static org.polyad.core.verify.Nests.K;
import static org.polyad.core.verify.Nests.TOTAL;
import static org.polyad.core.verify.Nests.U;
import static org.polyad.core.verify.Nests.V;
import static org.polyad.core.verify.Nests.W;
import static org.polyad.core.verify.Nests.add;
import static org.polyad.core.verify.Nests.assertFault;
import static org.polyad.core.verify.Nests.assertRight;
import static org.polyad.core.verify.Nests.at;
import static org.polyad.core.verify.Nests.loop;
import static org.polyad.core.verify.Nests.set;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyad.core.ir.Variable;
import org.polyad.core.verify.Reordering;

class BrokenSpareCopiesTest {
  private static Reordering withoutCopy(Variable overwritten) {
    return SpareCopies.reordering(
        List.of(),
        List.of(
            loop(I, set(at(V, I), at(U, I))),
            loop(J, set(at(overwritten, J), TOTAL)),
            loop(K, add(TOTAL, at(V, K)))),
        U);
  }

  @Test
  void theVerifierRejectsReadingAnArrayThatHasChanged() {
    assertRight(withoutCopy(W));
    assertFault("u[j] may overtake u[i]", withoutCopy(U));
  }
}
