package org.polyad.core.schedule.common;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.model.Solver;
import org.polyad.core.normalize.LongRows;
import org.polyad.core.report.LoopVerdict;

/** Says in words whether loops are parallel. */
public final class Verdicts {
  /** A verdict that is not yet tied to a place. */
  public record Verdict(LoopVerdict.Kind kind, String text) {
    public LoopVerdict on(Stmt loop, String part, List<Frame> around) {
      return new LoopVerdict(
          loop.span(),
          part,
          loop instanceof For counted ? counted.counter().name() : "while",
          (int) around.stream().filter(Frame::isLoop).count(),
          kind,
          text);
    }
  }

  public static final Verdict UNCOUNTED =
      sequential("the number of iterations is not known when the loop starts");

  private Verdicts() {}

  /** For each loop of a normalised procedure, as it stands. */
  public static List<LoopVerdict> of(Procedure procedure, Solver solver) {
    Accesses accesses = new Accesses(procedure.body());
    List<LoopVerdict> verdicts = new ArrayList<>();
    Stmts.walk(
        procedure.body(),
        stmt -> {
          List<Frame> around = accesses.site(stmt).frames();
          if (stmt instanceof For loop) {
            verdicts.add(
                of(
                        loop,
                        Races.in(
                            new LoopModel(solver, around, LongRows.of(loop).loop()),
                            List.of(),
                            List.of()))
                    .on(loop, "", around));
          } else if (stmt instanceof While) {
            verdicts.add(UNCOUNTED.on(stmt, "", around));
          }
        });
    return verdicts;
  }

  public static Verdict of(For loop, Optional<List<Conflict>> races) {
    if (races.isEmpty()) {
      return sequential(
          Races.call(loop)
              .map(call -> "it calls " + call.callee().name())
              .orElse("isl could not decide"));
    }
    List<Conflict> conflicts = races.get();
    if (conflicts.isEmpty()) {
      return new Verdict(LoopVerdict.Kind.PARALLEL, "parallel");
    }
    return conflicts.getFirst().kind() == Conflict.Kind.REDUCTION
        ? new Verdict(
            LoopVerdict.Kind.REDUCTION,
            "reduction on " + names(conflicts.stream().map(Conflict::variable).toList()))
        : sequential(conflicts.getFirst().describe());
  }

  public static Verdict sequential(String reason) {
    return new Verdict(LoopVerdict.Kind.SEQUENTIAL, "sequential: " + reason);
  }

  public static String names(Collection<Variable> variables) {
    return variables.stream().map(Variable::name).distinct().collect(Collectors.joining(", "));
  }
}
