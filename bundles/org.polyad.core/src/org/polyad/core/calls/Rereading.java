package org.polyad.core.calls;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.WholeProgram;

/**
 * Finds the calls that write text or bytes, and after which the program may still read a real from
 * such. Only through those could a derivative get lost.
 */
final class Rereading {
  private final Set<Callee> reading;

  /** The procedures after whose end that may happen. */
  private final Set<Callee> followed = new HashSet<>();

  private final Set<Call> writers = Collections.newSetFromMap(new IdentityHashMap<>());

  Rereading(WholeProgram program) {
    this.reading = new CallGraph(program).reaching(Rereading::readsReals);
    for (int known = reading.isEmpty() ? 0 : -1; known < followed.size(); ) {
      known = followed.size();
      program
          .subprograms()
          .forEach(subprogram -> walk(subprogram.body(), followed.contains(subprogram.callee())));
    }
  }

  boolean follows(Call writer) {
    return writers.contains(writer);
  }

  /** A constant string is no text of the program's. */
  static boolean readsReals(Stmt stmt) {
    return stmt instanceof Call call
        && call.nature() == Callee.Nature.READS_TEXT
        && !(call.arguments().getFirst() instanceof Address source
            && source.origin() instanceof Address.Text
            && !call.callee().orElseThrow().name().equals("scanf"))
        && (call.type().result().isReal()
            || IntStream.range(0, call.arguments().size())
                .filter(at -> Summaries.mayWrite(call, at))
                .anyMatch(
                    at ->
                        call.arguments().get(at) instanceof Address target
                            && target
                                .unconverted()
                                .type()
                                .reaches(
                                    leaf ->
                                        leaf.isReal()
                                            || leaf instanceof DataType.Nothing
                                            || at == 0 && leaf instanceof DataType.Scalar)));
  }

  private boolean mayRead(Stmt stmt) {
    return Stmts.all(List.of(stmt)).stream().anyMatch(Rereading::readsReals)
        || CallGraph.named(List.of(stmt)).stream().anyMatch(reading::contains);
  }

  private void walk(List<Stmt> block, boolean afterwards) {
    boolean later = afterwards;
    for (Stmt stmt : block.reversed()) {
      boolean reads = mayRead(stmt);
      if (stmt instanceof Call call && (later || reads && call.nature() != Callee.Nature.DEFINED)) {
        followed.addAll(CallGraph.named(List.of(call)));
        writers.add(call);
      }
      for (List<Stmt> inner : Stmts.blocks(stmt)) {
        walk(inner, later || reads && !(stmt instanceof Stmt.If));
      }
      later |= reads;
    }
  }
}
