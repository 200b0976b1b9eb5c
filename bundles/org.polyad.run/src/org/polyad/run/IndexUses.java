package org.polyad.run;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/**
 * What a function does with the elements of its integer arrays, from which valid data for them
 * follows.
 */
final class IndexUses {
  /** Flows through loops and temporaries are short, so a fixed number of passes finds them. */
  private static final int PASSES = 3;

  private final Map<Variable, Set<Variable>> sources = new HashMap<>();
  private final Map<Variable, Set<Expr>> extents = new HashMap<>();
  private final Set<Variable> bounds = new HashSet<>();
  private boolean asserted;

  IndexUses(Procedure procedure) {
    for (int pass = 0; pass < PASSES; pass++) {
      Stmts.walk(procedure.body(), this::visit);
    }
  }

  /** The smallest known extent that values from an array are subscripts of. */
  Optional<Long> limit(Variable array, Map<Variable, Long> sizes) {
    return extents.getOrDefault(array, Set.of()).stream()
        .flatMap(extent -> Constants.evaluate(extent, sizes).stream())
        .min(Long::compare);
  }

  /** Whether its values bound a loop, as the row starts of a sparse matrix do. */
  boolean holdsBounds(Variable array) {
    return bounds.contains(array);
  }

  /**
   * Whether the user asserts that some loop is parallel, which repeated indices could make false.
   */
  boolean hasAssertedLoop() {
    return asserted;
  }

  private void visit(Stmt stmt) {
    if (stmt instanceof Stmt.Assign assign
        && assign.target().variable().isScalar()
        && !assign.target().type().isReal()) {
      flow(assign.value(), assign.target().variable());
    } else if (stmt instanceof Stmt.For loop) {
      asserted |= loop.execution() instanceof Execution.Independent;
      bounds.addAll(flow(loop.first(), loop.counter()));
      bounds.addAll(flow(loop.last(), loop.counter()));
    }
    Stream.concat(
            Stmts.targets(stmt).stream(),
            Stmts.operands(stmt).stream().flatMap(operand -> Exprs.loads(operand).stream()))
        .forEach(this::visit);
  }

  private void visit(Expr.Load load) {
    for (int dimension = 0; dimension < load.subscripts().size(); dimension++) {
      Optional<Expr> extent = load.variable().extents().get(dimension);
      for (Variable array : sourcesOf(load.subscripts().get(dimension))) {
        extent.ifPresent(extents.computeIfAbsent(array, key -> new HashSet<>())::add);
      }
    }
  }

  private Set<Variable> flow(Expr from, Variable to) {
    Set<Variable> found = sourcesOf(from);
    sources.computeIfAbsent(to, key -> new HashSet<>()).addAll(found);
    return found;
  }

  /** The integer arrays whose elements are terms of a value. */
  private Set<Variable> sourcesOf(Expr expr) {
    if (expr.type().isReal()) {
      return Set.of();
    }
    if (expr instanceof Expr.Load load) {
      return load.variable().isScalar()
          ? Set.copyOf(sources.getOrDefault(load.variable(), Set.of()))
          : Set.of(load.variable());
    }
    return Exprs.children(expr).stream()
        .flatMap(child -> sourcesOf(child).stream())
        .collect(Collectors.toSet());
  }
}
