package org.polyad.core.derive.rules;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.analysis.Activity;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Variable;

/** The variable that holds the derivative of each variable that has one. */
public final class Derivatives {
  private final Map<Variable, Variable> chosen;
  private final Set<Variable> holders;
  private final Activity activity;
  private final String suffix;

  /** Some are given; any other active variable gets a twin. */
  public Derivatives(Map<Variable, Variable> given, Activity activity, String suffix) {
    this.chosen = new HashMap<>(given);
    this.holders = new HashSet<>(given.values());
    this.activity = activity;
    this.suffix = suffix;
  }

  public boolean has(Variable variable) {
    return chosen.containsKey(variable) || activity.isActive(variable);
  }

  public Variable of(Variable variable) {
    Variable holder =
        chosen.computeIfAbsent(variable, key -> variable.twin(variable.name() + suffix));
    holders.add(holder);
    return holder;
  }

  public Load of(Load load) {
    return load.in(of(load.variable()));
  }

  public Stream<Variable> ifAny(Variable variable) {
    return Stream.of(variable).filter(this::has).map(this::of);
  }

  /** Whether a variable is one of the derivatives. */
  public boolean holds(Variable variable) {
    return holders.contains(variable);
  }
}
