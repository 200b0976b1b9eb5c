package org.polyad.core.calls;

import java.util.BitSet;
import java.util.List;
import org.polyad.core.ir.WholeProgram;
import org.polyad.core.source.Diagnostic;

/**
 * Finds the operands whose order changes the result. A language such as C leaves that to the
 * compiler.
 */
public final class Ordering {
  private Ordering() {}

  public static List<Diagnostic> obstacles(
      WholeProgram program, Summaries summaries, HiddenState hidden) {
    BitSet unobserved = hidden.unobserved();
    return program.unordered().stream()
        .filter(group -> conflict(group, summaries, unobserved))
        .map(
            group ->
                Diagnostic.error(
                        group.span(),
                        "one of these operands changes what another uses, and C leaves their order to the compiler")
                    .withRemedy("give each call a statement of its own"))
        .toList();
  }

  private static boolean conflict(
      WholeProgram.Unordered group, Summaries summaries, BitSet unobserved) {
    List<Effects> all =
        group.strands().stream()
            .map(strand -> summaries.ofOperand(strand.statements(), strand.values()))
            .toList();
    for (Effects effects : all) {
      effects.visible().andNot(unobserved);
      effects.counted().andNot(unobserved);
    }
    for (Effects one : all) {
      for (Effects other : all) {
        if (one != other
            && (one.visible().intersects(other.exposed())
                || one.counted().intersects(other.exposed())
                || one.counted().intersects(other.visible()))) {
          return true;
        }
      }
    }
    return false;
  }
}
