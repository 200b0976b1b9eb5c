package org.polyad.run;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.analysis.Selection;
import org.polyad.core.ir.Global;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Picks the globals that a trial treats like parameters: it fills them before each call, and
 * compares them afterwards. The others keep the values that the program gives them.
 */
final class TestedGlobals {
  private TestedGlobals() {}

  /**
   * Those that are chosen, written, named in an option, or defined without a value.
   *
   * @throws RunFailure if a chosen one is constant
   */
  static Predicate<Global.Extern> of(Routine routine, Settings settings) {
    List<String> named =
        Stream.of(settings.sizes().keySet(), settings.fills().keySet(), settings.data().keySet())
            .flatMap(Set::stream)
            .map(Parameter.Member::dotted)
            .toList();
    // What only functions without a body may write is theirs to manage.
    Set<Variable> written = Stmts.writtenInSight(routine.original().body());
    Set<Variable> tested = new HashSet<>();
    Set<String> redirected = new HashSet<>();
    for (Global.Extern global : routine.original().externs()) {
      String name = global.variable().name();
      boolean chosen = Selection.of(routine).includes(global.part());
      if (isConstant(global)) {
        if (chosen) {
          throw new RunFailure(
              "the global "
                  + name
                  + " is const, so a trial cannot vary it; remove const, or leave it out");
        }
      } else if (chosen
          || written.contains(global.variable())
          || global.symbol().blank()
          || named.stream().anyMatch(word -> ("." + name).endsWith("." + word))) {
        tested.add(global.variable());
        if (isBehindPointer(global)) {
          redirected.add(global.root());
        }
      }
    }
    return global ->
        tested.contains(global.variable())
            || redirected.contains(global.root()) && isBehindPointer(global);
  }

  /** Whether the symbol itself is read-only. */
  private static boolean isConstant(Global.Extern global) {
    return !global.symbol().pointer()
        && global.member().map(member -> member.owner().readOnly()).orElse(global.constant());
  }

  /** A trial replaces a struct that is behind a pointer, and so must fill all of it. */
  private static boolean isBehindPointer(Global.Extern global) {
    return global
        .member()
        .filter(member -> global.symbol().pointer() || member.path().contains("->"))
        .isPresent();
  }
}
