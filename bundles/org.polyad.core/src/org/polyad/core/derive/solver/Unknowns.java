package org.polyad.core.derive.solver;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;

/** The parts that the variables of a solver's state play, which say how each is to be judged. */
final class Unknowns {
  private final List<Stmt> body;
  private final StepTests tests;
  private final Set<Variable> iterated;
  private final Set<Variable> results;
  private final Set<Variable> written;
  private final List<Variable> tested;

  /** For those that are computed from their own old values, all that a step computes them from. */
  private final Map<Variable, Set<Variable>> updates = new HashMap<>();

  private final Set<Variable> gains = new HashSet<>();

  /**
   * @param body of an iteration that takes no exit and skips no update
   * @param iterated the state
   * @param results those of it that may be used after the loop
   */
  Unknowns(List<Stmt> body, StepTests tests, Set<Variable> iterated, Set<Variable> results) {
    this.body = body;
    this.tests = tests;
    this.iterated = iterated;
    this.results = results.isEmpty() ? iterated : results;
    this.written = Stmts.written(body);
    this.tested =
        tests.convergence().stream()
            .flatMap(clause -> Exprs.loads(clause.test()).stream())
            .map(Load::variable)
            .toList();
    for (Variable unknown : iterated) {
      if (inputs(unknown).contains(unknown) && tests.recurs(unknown)) {
        updates.put(unknown, inputs(unknown));
      }
    }
    if (!this.results.containsAll(iterated)) {
      written.stream().filter(one -> one.type().isReal()).forEach(this::noteGains);
    }
  }

  private Set<Variable> inputs(Variable variable) {
    return tests.influence().upTo(tests.influence().nearest(variable), iterated::contains);
  }

  /** If all results rest when a variable is zero, then that is their equation's residual. */
  private void noteGains(Variable residual) {
    Set<Variable> resting =
        Stillness.restingAtZero(residual, body, tests).stream()
            .map(Load::variable)
            .collect(Collectors.toSet());
    Set<Variable> equation = inputs(residual);
    if (resting.containsAll(results) && !Collections.disjoint(equation, results)) {
      for (Variable other : iterated) {
        if (!other.equals(residual)
            && !results.contains(other)
            && !equation.contains(other)
            && results.stream().anyMatch(result -> inputs(result).contains(other))) {
          gains.add(other);
        }
      }
    }
  }

  /**
   * Whether a variable only scales the residual, like a step's length or a secant's other point. It
   * need not settle, since the solution does not depend on it.
   */
  boolean isGain(Variable variable) {
    return gains.contains(variable);
  }

  boolean isResult(Variable variable) {
    return results.contains(variable);
  }

  /** Whether the test for convergence depends on a variable at all. */
  boolean isWatched(Variable variable) {
    return tests.influence().upTo(tested, any -> false).contains(variable);
  }

  /**
   * Whether that test measures how a variable moves, and so sets the scale on which it has
   * converged. That the variable feeds a measured one is not enough.
   */
  boolean isMeasured(Variable variable) {
    Set<Variable> own = updates.get(variable);
    if (own == null || updates.size() == 1) {
      return isWatched(variable);
    }
    Predicate<Variable> updating =
        value ->
            written.contains(value)
                && value.type().isReal()
                && updates.values().stream().anyMatch(inputs -> inputs.contains(value));
    for (Variable seen : tests.influence().upTo(tested, updating)) {
      boolean mayMove =
          updating.test(seen)
              && own.contains(seen)
              && updates.keySet().stream().noneMatch(one -> one.equals(seen) || takes(one, seen));
      if (seen.equals(variable) || takes(variable, seen) || mayMove) {
        return true;
      }
    }
    return false;
  }

  /** Whether a step copies a value to a variable, or adds a multiple of it. */
  private boolean takes(Variable variable, Variable value) {
    return corrects(value, variable)
        || tests.writesTo(variable).stream()
            .anyMatch(
                write ->
                    write instanceof Assign copy
                        && copy.value() instanceof Load source
                        && source.variable().equals(value));
  }

  /**
   * Whether a step only adds a multiple of one variable to another, as with a velocity or a
   * residual. The first is then zero at the solution, and has no scale but that of the second.
   */
  boolean corrects(Variable correction, Variable variable) {
    List<Stmt> writes = tests.writesTo(variable);
    return !correction.equals(variable)
        && writes.size() == 1
        && writes.getFirst() instanceof Increment add
        && isMultiple(add.value(), correction);
  }

  private static boolean isMultiple(Expr value, Variable factor) {
    return switch (value) {
      case Load load -> load.variable().equals(factor);
      case Expr.Cast cast -> isMultiple(cast.operand(), factor);
      case Expr.Unary negation -> isMultiple(negation.operand(), factor);
      case Expr.Binary product when product.op() == BinaryOp.MULTIPLY ->
          isMultiple(product.left(), factor) || isMultiple(product.right(), factor);
      case Expr.Binary quotient when quotient.op() == BinaryOp.DIVIDE ->
          isMultiple(quotient.left(), factor);
      default -> false;
    };
  }
}
