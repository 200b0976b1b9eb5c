package org.polyad.core.calls;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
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
        // The sums within a sum start where it does.
        .collect(
            Collectors.toMap(
                group -> List.of(group.span().file(), group.span().offset()),
                group -> group,
                (first, later) -> first,
                LinkedHashMap::new))
        .values()
        .stream()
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
    for (int one = 0; one < all.size(); one++) {
      for (int other = 0; other < all.size(); other++) {
        BitSet contested = one == other ? new BitSet() : contested(all.get(one), all.get(other));
        contested.andNot(unobserved);
        // What an operand cannot reach on entry is a local or a new block of its callees.
        if (!contested.isEmpty()) {
          contested.and(summaries.reach(group.strands().get(one)));
          contested.and(summaries.reach(group.strands().get(other)));
        }
        if (!contested.isEmpty()) {

          return true;
        }
      }
    }
    return false;
  }

  private static BitSet contested(Effects one, Effects other) {
    BitSet changed = (BitSet) one.visible().clone();
    changed.or(one.counted());
    changed.and(other.exposed());
    BitSet counted = (BitSet) one.counted().clone();
    counted.and(other.visible());
    changed.or(counted);
    return changed;
  }
}
