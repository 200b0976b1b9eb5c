package org.polyad.core.derive.reverse;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * What a statement does to the variables around it, each taken as a whole.
 *
 * @param changed assigned or declared
 * @param acts whether it holds a call or a check
 * @param mayTrap whether it must not run ahead of a check
 */
record Touched(
    Set<Variable> read,
    Set<Variable> changed,
    Set<Variable> incremented,
    boolean acts,
    boolean mayTrap) {
  static Touched by(Stmt stmt) {
    Set<Variable> read = new HashSet<>();
    Set<Variable> changed = new HashSet<>();
    Set<Variable> incremented = new HashSet<>();
    walk(
        stmt,
        Set.of(),
        (part, inner) -> {
          Stmts.readBy(part).stream()
              .filter(variable -> !inner.contains(variable))
              .forEach(read::add);
          Stmts.targets(part).stream()
              .map(Load::variable)
              .filter(variable -> !inner.contains(variable))
              .forEach((part instanceof Increment ? incremented : changed)::add);
        });
    if (stmt instanceof Declare declare) {
      changed.add(declare.variable());
    }
    boolean plain =
        stmt instanceof Declare declare && declare.variable().isScalar()
            || (stmt instanceof Assign || stmt instanceof Increment)
                && Stream.of(read, changed, incremented)
                    .flatMap(Set::stream)
                    .allMatch(variable -> variable.isScalar() && variable.type().isReal());
    return new Touched(
        read,
        changed,
        incremented,
        Stmts.all(List.of(stmt)).stream()
            .anyMatch(part -> part instanceof Invoke || part instanceof Require),
        !plain);
  }

  /** Visits each statement with the variables that are declared around it, within the first. */
  private static void walk(
      Stmt stmt, Set<Variable> inner, BiConsumer<Stmt, Set<Variable>> visitor) {
    visitor.accept(stmt, inner);
    for (List<Stmt> block : Stmts.blocks(stmt)) {
      Set<Variable> scope = new HashSet<>(inner);
      if (stmt instanceof For loop) {
        scope.add(loop.counter());
      }
      for (Stmt part : block) {
        walk(part, scope, visitor);
        if (part instanceof Declare declare) {
          scope.add(declare.variable());
        }
      }
    }
  }

  /** As far as it concerns some variables. */
  Touched among(Predicate<Variable> wanted) {
    UnaryOperator<Set<Variable>> some =
        all -> all.stream().filter(wanted).collect(Collectors.toSet());
    return new Touched(
        some.apply(read), some.apply(changed), some.apply(incremented), false, false);
  }

  /** Whether the two may run in either order. */
  boolean commutesWith(Touched other) {
    return spares(other) && other.spares(this);
  }

  private boolean spares(Touched other) {
    return !(acts && other.mayTrap)
        && Stream.of(other.read, other.changed, other.incremented)
            .allMatch(used -> Collections.disjoint(changed, used))
        && Collections.disjoint(incremented, other.read);
  }
}
