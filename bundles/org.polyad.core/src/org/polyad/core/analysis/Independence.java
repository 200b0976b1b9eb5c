package org.polyad.core.analysis;

import java.util.ArrayList;
import java.util.List;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Access;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.source.Diagnostic;

/** What follows from a user's word that the iterations of a loop are independent. */
public final class Independence {
  private Independence() {}

  static boolean isAsserted(Procedure procedure) {
    return Stmts.all(procedure.body()).stream()
        .anyMatch(
            stmt -> stmt instanceof For loop && loop.execution() instanceof Execution.Independent);
  }

  /**
   * An error with a witness for each loop of a normalised procedure where isl shows the word to be
   * false.
   */
  public static List<Diagnostic> disproofs(Procedure procedure, Solver solver) {
    Accesses accesses = new Accesses(procedure.body());
    List<Diagnostic> errors = new ArrayList<>();
    Stmts.walk(
        procedure.body(),
        stmt -> {
          if (stmt instanceof For loop
              && loop.execution() instanceof Execution.Independent(Vouched vouched)) {
            LoopModel model = new LoopModel(solver, accesses.site(loop).frames(), loop);
            model.conflicts().orElse(List.of()).stream()
                .filter(conflict -> covers(vouched, conflict) && disproves(conflict))
                .findFirst()
                .ifPresent(
                    conflict ->
                        errors.add(
                            Diagnostic.error(
                                    loop.span(),
                                    "this loop is declared parallel, but "
                                        + conflict.describe()
                                        + model.witness(conflict).map(" when "::concat).orElse(""))
                                .withRemedy(
                                    "remove the declaration, and Polyad keeps the order of the iterations")));
          }
        });
    return errors;
  }

  /**
   * A collision that only some values of a parameter bring about disproves nothing: the user may
   * know those values.
   */
  private static boolean disproves(Conflict conflict) {
    boolean sum = conflict.kind() == Conflict.Kind.REDUCTION && conflict.variable().isScalar();
    boolean sameElement = conflict.source().load().equals(conflict.sink().load());
    return conflict.certain()
        && !sum
        && (conflict.distance().isPresent()
            || sameElement
            || readsOnlyCounters(conflict.source()) && readsOnlyCounters(conflict.sink()));
  }

  private static boolean readsOnlyCounters(Access access) {
    List<Variable> counters =
        Frame.countedLoops(access.site().frames()).stream().map(For::counter).toList();
    return access.load().subscripts().stream()
        .noneMatch(subscript -> Exprs.reads(subscript, variable -> !counters.contains(variable)));
  }

  /** Whether the user's word rules out a conflict that isl could not. */
  public static boolean rulesOut(For loop, Conflict conflict) {
    return !conflict.certain()
        && conflict.variable().rank() > 0
        && covers(loop.execution().vouched(), conflict);
  }

  private static boolean covers(Vouched vouched, Conflict conflict) {
    return conflict.kind() == Conflict.Kind.REDUCTION
        ? vouched.owned().contains(conflict.variable())
        : vouched.lists(conflict.variable());
  }
}
