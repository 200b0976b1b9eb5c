package org.polyad.core.analysis;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.flow.Flow;
import org.polyad.core.flow.Variables;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.report.VariableFacts;

/**
 * Which values are varied (they depend on an independent) and which are useful (a dependent depends
 * on them), at each statement of a normalised procedure. An array counts as one value, which no
 * write replaces.
 */
public final class Activity {
  private final Map<Stmt, Set<Variable>> variedInputs = new IdentityHashMap<>();
  private final Set<Stmt> usefulStatements = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Variable> varied;
  private final Set<Variable> useful;
  private final Set<Variable> active = new HashSet<>();
  private final Set<Variable> dependents;
  private final Variables variedAtEnd;
  private final Variables usefulAtStart;

  public Activity(List<Stmt> body, Set<Variable> independents, Set<Variable> dependents) {
    this.dependents = dependents;
    varied = new HashSet<>(independents);
    useful = new HashSet<>(dependents);
    variedAtEnd = new Variables(independents);
    usefulAtStart = new Variables(dependents);
    Flow.forward(body, variedAtEnd, this::vary);
    Flow.backward(body, usefulAtStart, this::use);
    dependents.stream().filter(variedAtEnd::contains).forEach(active::add);
    for (Stmt stmt : usefulStatements) {
      if (isActive(stmt)) {
        active.addAll(variedIn(stmt));
        realTargets(stmt).forEach(active::add);
      }
    }
  }

  private static Stream<Variable> realTargets(Stmt stmt) {
    return Stmts.targets(stmt).stream()
        .map(Load::variable)
        .filter(variable -> variable.type().isReal() && variable.use() != Variable.Use.FROZEN);
  }

  private void vary(Stmt stmt, Variables facts) {
    Set<Variable> inputs =
        Carriers.inputs(stmt).stream()
            .map(Load::variable)
            .filter(facts::contains)
            .collect(Collectors.toSet());
    facts.removeReplacedBy(stmt);
    if (!inputs.isEmpty()) {
      variedInputs.put(stmt, inputs);
      realTargets(stmt)
          .forEach(
              target -> {
                facts.add(target);
                varied.add(target);
              });
    }
  }

  private void use(Stmt stmt, Variables facts) {
    boolean matters =
        realTargets(stmt)
            .anyMatch(target -> facts.contains(target) || target.use() == Variable.Use.GAUGE);
    facts.removeReplacedBy(stmt);
    if (matters) {
      usefulStatements.add(stmt);
      for (Load input : Carriers.inputs(stmt)) {
        facts.add(input.variable());
        useful.add(input.variable());
      }
    }
  }

  /** Those variables through which a derivative enters a statement that are varied there. */
  public Set<Variable> variedIn(Stmt stmt) {
    return variedInputs.getOrDefault(stmt, Set.of());
  }

  /** Whether what a statement writes is useful. */
  public boolean isUseful(Stmt stmt) {
    return usefulStatements.contains(stmt);
  }

  /** Whether a statement passes a derivative on. */
  public boolean isActive(Stmt stmt) {
    return isUseful(stmt) && variedInputs.containsKey(stmt);
  }

  /** Whether a variable is varied and useful at once, somewhere. */
  public boolean isActive(Variable variable) {
    return active.contains(variable);
  }

  public boolean isDependent(Variable variable) {
    return dependents.contains(variable);
  }

  /** Whether the final value of a variable depends on an independent. */
  public boolean endsVaried(Variable variable) {
    return variedAtEnd.contains(variable);
  }

  public VariableFacts.Status status(Variable variable) {
    if (isActive(variable)) {
      return VariableFacts.Status.ACTIVE;
    }
    if (varied.contains(variable)) {
      return VariableFacts.Status.VARIED;
    }
    return useful.contains(variable) ? VariableFacts.Status.USEFUL : VariableFacts.Status.PASSIVE;
  }
}
