package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The adjoint's test that the solution does not depend on the first guess. The adjoint of an
 * element that the loop has changed must die away. If it only becomes steady, it must be negligible
 * beside those of the variables that the element feeds. That holds for an estimate of a slope,
 * which is only ever multiplied by the residual.
 */
final class Leftover {
  private static final double NEGLIGIBLE = 1e-10;

  /** An adjoint that a round changes by no more roundings than this is steady. */
  private static final double ROUNDINGS = 64;

  /** For one variable, the sums of its values, weighted by their last and largest adjoints. */
  private record Sums(Load left, Load whole) {}

  private final MarkedLoop marked;
  private final Rounds rounds;
  private final Span span;
  private final Map<Variable, Sums> sums = new LinkedHashMap<>();

  Leftover(MarkedLoop marked, Rounds rounds) {
    this.rounds = rounds;
    this.marked = marked;
    this.span = marked.loop().span();
  }

  /** What of an adjoint is still to die away: nothing, if it is steady. */
  static Expr dying(Load adjoint, Load before) {
    Expr rounding = Terms.times(ROUNDINGS * Terms.epsilon(adjoint.type()), Terms.abs(before));
    return Exprs.select(
        Terms.isWithin(Terms.abs(Terms.minus(adjoint, before)), rounding),
        Reals.zero(adjoint.type()),
        adjoint);
  }

  /**
   * For an element that the loop has changed.
   *
   * @param peak a gauge
   */
  List<Stmt> add(Variable variable, Load solved, Load guess, Load adjoint, Load peak) {
    Type type = Exprs.common(variable.type(), Type.DOUBLE);
    Sums own =
        sums.computeIfAbsent(
            variable,
            key ->
                new Sums(
                    Terms.gauge(key.name() + "_left", type),
                    Terms.gauge(key.name() + "_whole", type)));
    Load size = Terms.frozen("size", type);
    Expr left = Terms.abs(adjoint);
    Expr floor =
        Terms.sum(
            Terms.product(Exprs.cast(peak.type(), rounds.tolerance()), Terms.times(2, peak)),
            Terms.times(2, Terms.leastNormal(peak.type())));
    Expr alive = Exprs.select(Terms.exceeds(left, floor), left, Reals.zero(left.type()));
    return Stmts.concat(
        Stmts.define(size.variable(), Terms.sum(Terms.abs(solved), Terms.abs(guess)), span),
        List.of(
            new Increment(own.left(), Terms.product(alive, size), span),
            new Increment(own.whole(), Terms.product(peak, size), span)));
  }

  /**
   * Unsettles the rounds if too much is left.
   *
   * @param adding loops that run what {@link #add} gave
   */
  List<Stmt> code(List<Stmt> adding) {
    List<Stmt> code = new ArrayList<>();
    for (Sums own : sums.values()) {
      code.add(new Declare(own.left().variable(), span));
      code.add(new Declare(own.whole().variable(), span));
    }
    code.addAll(adding);
    sums.forEach(
        (variable, own) -> {
          Expr fed =
              sums.entrySet().stream()
                  .filter(
                      other ->
                          !other.getKey().equals(variable)
                              && marked.sources(other.getKey()).contains(variable))
                  .map(
                      other ->
                          Terms.times(
                              Math.max(NEGLIGIBLE, Terms.epsilon(variable.type())),
                              other.getValue().whole()))
                  .reduce(Reals.zero(Type.DOUBLE), Reals::plus);
          code.add(rounds.unsettledIf(Terms.exceeds(own.left(), fed)));
        });
    return code;
  }
}
