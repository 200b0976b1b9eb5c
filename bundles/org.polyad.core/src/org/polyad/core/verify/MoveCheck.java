package org.polyad.core.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Frame;

/** What must not happen if some accesses leave their code. */
final class MoveCheck {
  private MoveCheck() {}

  static List<Suspicion> of(Reordering.Move move, Situation start) {
    Accesses accesses = new Accesses(move.before());
    Map<Stmt, Situation> situations = new IdentityHashMap<>();
    start.of(move.before(), any -> true).forEach(found -> situations.put(found.stmt(), found));
    Function<Access, Touch> touch =
        access -> new Touch(access, Objects.requireNonNull(situations.get(access.site().stmt())));
    boolean early = move.when() == Reordering.When.FIRST;
    if (early && situations.keySet().stream().anyMatch(Require.class::isInstance)) {
      return List.of(Suspicion.certain("work would run before a check that guards it"));
    }
    Pairs pairs = Pairs.in(move.before());
    List<Suspicion> suspicions = new ArrayList<>();
    for (Access moved :
        move.moved().stream().sorted(Comparator.comparingInt(Access::number)).toList()) {
      Variable variable = moved.variable();
      if (accesses
          .declaration(variable)
          .filter(site -> site.stmt() instanceof Declare)
          .isPresent()) {
        return List.of(Suspicion.certain(variable.name() + " would be used outside its scope"));
      }
      for (Access other : accesses.to(variable)) {
        if (Pairs.areOrdered(moved, other)) {
          // Among the moved accesses themselves, no order is kept.
          boolean otherFirst = early && !move.moved().contains(other);
          Access first = otherFirst ? other : moved;
          Access second = otherFirst ? moved : other;
          suspicions.add(dependence(pairs, touch.apply(first), touch.apply(second)));
        }
      }
    }
    return suspicions;
  }

  private static Suspicion dependence(Pairs pairs, Touch first, Touch second) {
    List<Frame> loops = Pairs.sharedLoops(first.access().site(), second.access().site());
    List<List<Expr>> ways = new ArrayList<>(pairs.earlier(loops));
    if (first.access().precedes(second.access())) {
      ways.add(pairs.together(loops));
    }
    return new Suspicion(
        pairs.meet(first, second, List.of()), ways, OrderCheck.complaint(first, second));
  }
}
