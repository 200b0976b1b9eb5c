package org.polyad.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyad.tests.rig.Callers;
import org.polyad.tests.rig.Places;

/** The options --wrt and --of take members of structs. The cases are in state/. */
class MembersTest {
  private static final String CHOICES = "simulate --wrt m->params --of m.error";

  @TempDir Path folder;

  private Callers callers() {
    return new Callers(Places.TESTS.resolve("state"), folder);
  }

  @Test
  void everyModeTouchesOnlyTheChosenMembers() {
    for (String mode :
        List.of(
            "adjoint",
            "adjoint --vector",
            "tangent",
            "tangent --vector",
            "hessian",
            "jacobian",
            "jacobian --sparse")) {
      callers().derive("members.c", CHOICES + " --mode " + mode);
    }
    callers().run("members", "gcc", "-fsanitize=address");
  }

  @Test
  void theGuideSpeaksOfEachMember() {
    callers().derive("members.c", CHOICES);
    String header = Places.read(folder.resolve("simulate_b.h"));
    assertTrue(header.contains("mb.error, with the adjoint of the final m.error"), header);
    assertTrue(header.contains("mb.params.decay, increased by the gradient"), header);
    assertFalse(header.contains("mb.work"), header);
  }

  @Test
  void aWrongMemberIsExplained() {
    Map.of(
            "m.param", "no member of m that simulate uses",
            "m.n", "which is not real",
            "m.rate", "m.params, m.params.")
        .forEach(
            (name, words) -> {
              String error = callers().diff("members.c", "simulate --wrt " + name).exits(1).err();
              assertTrue(error.contains(words), error);
            });
  }
}
