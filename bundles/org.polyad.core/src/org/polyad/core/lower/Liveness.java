package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/** Which variables a procedure may still read after each of its loops. */
public final class Liveness {
  private final Map<Stmt, Set<Variable>> after = new IdentityHashMap<>();

  /** The procedure must hold no exit. */
  public Liveness(Subprogram subprogram) {
    this(
        subprogram.body(),
        subprogram.result().stream()
            .flatMap(result -> Stmts.readBy(new Store(result, result.value(), Span.NONE)).stream())
            .toList());
  }

  private Liveness(List<Stmt> body, List<Variable> results) {
    Map<Stmt, Stmt> loopOfMark = new IdentityHashMap<>();
    Map<Stmt, Set<Variable>> written = new IdentityHashMap<>();
    Flow.backward(
        marked(body, loopOfMark),
        new Variables(results),
        (stmt, live) -> {
          if (loopOfMark.get(stmt) instanceof Stmt loop) {
            written.computeIfAbsent(loop, key -> Stmts.written(List.of(loop))).stream()
                .filter(live::contains)
                .forEach(after.computeIfAbsent(loop, key -> new HashSet<>())::add);
          }
          live.removeReplacedBy(stmt);
          Stmts.readBy(stmt).forEach(live::add);
        });
  }

  /** With a statement of its own for each that stands, and a mark behind each loop. */
  private static List<Stmt> marked(List<Stmt> block, Map<Stmt, Stmt> loopOfMark) {
    List<Stmt> code = new ArrayList<>();
    for (Stmt stmt : block) {
      code.add(Stmts.mapBlocks(stmt, inner -> marked(inner, loopOfMark)));
      if (stmt instanceof While || stmt instanceof For) {
        code.add(new Note("", stmt.span()));
        loopOfMark.put(code.getLast(), stmt);
      }
    }
    return code;
  }

  /** Of a variable that the loop writes. */
  public boolean isLiveAfter(Stmt loop, Variable variable) {
    return after.getOrDefault(loop, Set.of()).contains(variable);
  }

  /** For another form of one of its loops. */
  Liveness of(Stmt loop, Stmt other) {
    return new Liveness(List.of(other), List.copyOf(after.getOrDefault(loop, Set.of())));
  }
}
