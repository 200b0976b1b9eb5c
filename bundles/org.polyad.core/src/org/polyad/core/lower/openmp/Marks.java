package org.polyad.core.lower.openmp;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Exitable;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.pointers.AddressModel;
import org.polyad.core.source.Span;

/**
 * Keeps the blocks of constructs apart until pointers are resolved, since only then is it known
 * which variables they touch. Each is a block that nothing exits.
 */
public final class Marks {
  private final Map<Label, Mark> marks = new HashMap<>();
  private final Set<Variable> unset = new HashSet<>();
  private final Set<String> unseen = new HashSet<>();
  private final AddressModel memory;
  private boolean trusted = true;

  public Marks(AddressModel memory) {
    this.memory = memory;
  }

  public Stmt around(Label label, Mark mark, List<Stmt> block, Span span) {
    marks.put(label, mark);
    return new Exitable(label, block, span);
  }

  public Stmt around(Mark mark, List<Stmt> block, Span span) {
    return around(new Label("construct"), mark, block, span);
  }

  /** Notes locals that start without a value in C, although the IR fills them with zeros. */
  public void noteUnset(Collection<Variable> locals) {
    unset.addAll(locals);
  }

  boolean isUnset(Variable local) {
    return unset.contains(local);
  }

  /** Notes a function of the user's that has neither a body nor derivatives. */
  public void noteUnseen(String function) {
    unseen.add(function);
  }

  /** Whether it may take a lock, or wait for another thread, out of sight. */
  boolean maySynchronise(Stmt stmt) {
    return stmt instanceof Stmt.Invoke call && unseen.contains(call.callee().name());
  }

  /** Notes that the function may itself have chosen to run on one thread. */
  public void distrust() {
    trusted = false;
  }

  boolean isTrusted() {
    return trusted;
  }

  public boolean isProbe(Stmt stmt) {
    return of(stmt, Mark.Reduced.class).isPresent();
  }

  /** The mark of a statement, if it has one of this kind. */
  <T extends Mark> Optional<T> of(Stmt stmt, Class<T> kind) {
    return stmt instanceof Exitable block && kind.isInstance(marks.get(block.label()))
        ? Optional.of(kind.cast(marks.get(block.label())))
        : Optional.empty();
  }

  /** The arrays that a scope reduces in place. */
  Map<Variable, Share> reduced(Exitable scope) {
    Map<Variable, Share> found = new HashMap<>();
    for (Stmt stmt : scope.body()) {
      of(stmt, Mark.Reduced.class)
          .ifPresent(
              mark ->
                  Stmts.walk(
                      List.of(stmt),
                      read -> {
                        if (read instanceof Assign probe) {
                          choices(probe.value()).forEach(array -> found.put(array, mark.kind()));
                        }
                      }));
    }
    return found;
  }

  private static Stream<Variable> choices(Expr element) {
    return switch (element) {
      case Load load -> Stream.of(load.variable());
      case Select choice -> Stream.concat(choices(choice.whenTrue()), choices(choice.whenFalse()));
      default -> Stream.empty();
    };
  }

  /** Judges the private copies of pointers and scalars, in a body that no pass has changed. */
  public List<Stmt> checkCopies(List<Stmt> body) {
    if (!marks.isEmpty()) {
      SerialMeaning.check(this, memory, body, true);
    }
    return body;
  }

  /**
   * Refuses what depends on the threads, gives loops their authors' word, and removes the marks.
   * The result may declare a variable twice.
   */
  public List<Stmt> apply(List<Stmt> body) {
    if (marks.isEmpty()) {
      return body;
    }
    Stmts.walk(
        body,
        stmt ->
            of(stmt, Mark.Scope.class)
                .ifPresent(scope -> ThreadDependence.check(this, (Exitable) stmt, scope)));
    SerialMeaning.check(this, memory, body, false);
    return Stmts.rewrite(
        new Promises(this).block(body),
        stmt ->
            of(stmt, Mark.class)
                .map(
                    mark ->
                        mark instanceof Mark.Reduced ? List.<Stmt>of() : ((Exitable) stmt).body())
                .orElse(List.of(stmt)));
  }
}
