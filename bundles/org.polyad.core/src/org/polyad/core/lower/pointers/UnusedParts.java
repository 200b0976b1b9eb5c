package org.polyad.core.lower.pointers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * Drops the selectors and coordinates that nothing needs any more, and the loops that only set
 * those.
 */
public final class UnusedParts {
  private UnusedParts() {}

  public static List<Stmt> remove(List<Stmt> body, PointerModel model) {
    Map<Variable, List<Variable>> needs = new HashMap<>();
    Deque<Variable> pending = new ArrayDeque<>();
    Stmts.walk(
        body,
        stmt -> {
          Collection<Variable> readers =
              pointerPart(stmt, model)
                  .<Collection<Variable>>map(
                      part -> needs.computeIfAbsent(part, key -> new ArrayList<>()))
                  .orElse(pending);
          Stmts.operands(stmt)
              .forEach(
                  operand -> Exprs.loads(operand).forEach(load -> readers.add(load.variable())));
        });
    Set<Variable> live = new HashSet<>();
    while (!pending.isEmpty()) {
      Variable variable = pending.pop();
      if (live.add(variable)) {
        pending.addAll(needs.getOrDefault(variable, List.of()));
      }
    }
    return Stmts.rewrite(
        body,
        stmt -> {
          boolean empty =
              (stmt instanceof For || stmt instanceof If)
                  && Stmts.blocks(stmt).stream().allMatch(List::isEmpty);
          return empty || pointerPart(stmt, model).filter(part -> !live.contains(part)).isPresent()
              ? List.of()
              : List.of(stmt);
        });
  }

  private static Optional<Variable> pointerPart(Stmt stmt, PointerModel model) {
    Optional<Variable> subject =
        stmt instanceof Declare declare
            ? Optional.of(declare.variable())
            : Stmts.targets(stmt).stream().map(Load::variable).findFirst();
    return subject.filter(variable -> model.isSelector(variable) || model.isCoordinate(variable));
  }
}
