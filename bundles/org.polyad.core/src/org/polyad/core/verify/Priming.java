package org.polyad.core.verify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Variable;

/**
 * Gives some variables other names, so that nothing ties their values to those of the originals.
 */
final class Priming {
  private static final String PRIME = "'";

  private final Predicate<Variable> renamed;
  private final Map<Variable, Variable> twins = new HashMap<>();

  Priming(Predicate<Variable> renamed) {
    this.renamed = renamed;
  }

  /** Whether a variable is one of those names, such as stands for a value that is gone. */
  static boolean made(Variable variable) {
    return variable.name().endsWith(PRIME);
  }

  Expr in(Expr expr) {
    return Exprs.mapLoads(
        expr, load -> renamed.test(load.variable()) ? load.in(twin(load.variable())) : load);
  }

  List<Expr> in(List<Expr> exprs) {
    return exprs.stream().map(this::in).toList();
  }

  private Variable twin(Variable variable) {
    return twins.computeIfAbsent(variable, key -> key.twin(key.name() + PRIME));
  }
}
