package org.polyad.core.tidy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmt.Pop;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Removes what affects no output, no check and no call but a library's. A tape has one pop in the
 * text, and goes with it.
 */
public final class DeadCode {
  private final Set<Stmt> needed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Variable> mentioned = new HashSet<>();

  private DeadCode() {}

  /** Each variable must be declared once. */
  public static List<Stmt> remove(List<Stmt> block, Collection<Variable> outputs) {
    DeadCode pass = new DeadCode();
    Flow.backward(block, new Variables(outputs), pass::step);
    return pass.keep(block);
  }

  private void step(Stmt stmt, Variables live) {
    boolean matters =
        switch (stmt) {
          case Declare declare -> mentioned.contains(declare.variable());
          case Assign assign ->
              live.contains(assign.target().variable()) && !assign.target().equals(assign.value());
          case Pop pop -> live.contains(pop.target().variable());
          case Require require -> true;
          case Invoke invoke when !invoke.callee().hasRule() -> true;
          default ->
              Stmts.targets(stmt).stream().anyMatch(target -> live.contains(target.variable()))
                  || Stmts.blocks(stmt).stream().flatMap(List::stream).anyMatch(needed::contains);
        };
    if (matters || stmt instanceof Declare) {
      live.removeReplacedBy(stmt);
    }
    if (matters) {
      needed.add(stmt);
      Stmts.targets(stmt).forEach(target -> mentioned.add(target.variable()));
      for (Variable read : reads(stmt)) {
        live.add(read);
        mentioned.add(read);
      }
    }
  }

  private static List<Variable> reads(Stmt stmt) {
    Stream<Variable> estimate =
        stmt instanceof For loop && loop.execution() instanceof Execution.Threads threads
            ? Exprs.loads(threads.work()).stream().map(Load::variable)
            : Stream.empty();
    return Stream.concat(Stmts.readBy(stmt).stream(), estimate).toList();
  }

  /** A loop's list of sums must not name a variable that has gone. */
  private Stmt withLiveSums(Stmt stmt) {
    UnaryOperator<List<Variable>> left = sums -> sums.stream().filter(mentioned::contains).toList();
    return stmt instanceof For loop ? loop.run(loop.execution().withSums(left)) : stmt;
  }

  private List<Stmt> keep(List<Stmt> block) {
    List<Stmt> kept = new ArrayList<>();
    for (Stmt stmt : block) {
      if (needed.contains(stmt) || stmt instanceof Note) {
        if (stmt instanceof Note note) {
          dropLastNotes(kept, note.starts().isPresent());
        }
        kept.add(withLiveSums(Stmts.mapBlocks(stmt, this::keep)));
      }
    }
    dropLastNotes(kept, true);
    return kept;
  }

  /** A note goes with the code that it is about, which for the start of a sweep is all of that. */
  private static void dropLastNotes(List<Stmt> kept, boolean atEndOfSweep) {
    while (!kept.isEmpty()
        && kept.getLast() instanceof Note last
        && (atEndOfSweep || last.starts().isEmpty())) {
      kept.removeLast();
    }
  }
}
