package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * The adjoint's test that a loop has come near its solution. An element misses if one more step
 * shows it to be far from there, on its own scale. Each miss is weighed by the element's adjoint,
 * which makes misses of different units comparable, and drops those that no output sees.
 */
public final class WeightedMiss {
  /** A miss within so many roundings of the values that it comes from is only noise. */
  private static final double NOISE = 1000;

  /** For one variable, the weighted sums of its misses and of its sizes. */
  private record Sums(Load miss, Load size) {}

  private final MarkedLoop marked;
  private final Span span;
  private final Load slowness = Terms.frozen("slowness", Type.DOUBLE);
  private final Map<Variable, Sums> sums = new LinkedHashMap<>();

  public WeightedMiss(MarkedLoop marked) {
    this.marked = marked;
    this.span = marked.loop().span();
  }

  /**
   * @param stepped an element after one more step
   * @param weight a gauge
   */
  public List<Stmt> add(Load stepped, Load solved, Load guess, Load weight) {
    Type type = Exprs.common(stepped.type(), Type.DOUBLE);
    String name = stepped.variable().name();
    Sums own =
        sums.computeIfAbsent(
            stepped.variable(),
            key -> new Sums(Terms.gauge(name + "_miss", type), Terms.gauge(name + "_size", type)));
    Load miss = Terms.frozen("miss", type);
    Load size = Terms.frozen("size", type);
    // The miss of a watched variable counts only if the loop's own test has not accepted it.
    Expr allowed =
        marked.isWatched(stepped.variable())
            ? Terms.strictMiss(solved, guess)
            : Terms.allowedMiss(solved, guess);
    Expr counted = Exprs.select(Terms.exceeds(miss, allowed), miss, Reals.zero(type));
    return Stream.of(
            Stmts.define(
                miss.variable(),
                Terms.product(slowness, Terms.abs(Terms.minus(stepped, solved))),
                span),
            Stmts.define(size.variable(), Terms.abs(solved), span),
            List.<Stmt>of(
                new Assign(miss, counted, span),
                new Increment(own.miss(), Terms.product(weight, miss), span),
                new Increment(own.size(), Terms.product(weight, size), span)))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * @param adding loops that run what {@link #add} gave
   * @param converged see {@link MarkedLoop#converged}
   */
  public List<Stmt> code(List<Stmt> adding, Rounds rounds, Expr converged) {
    Load missed = Terms.gauge("missed", Type.LONG);
    List<Stmt> code = new ArrayList<>(Stmts.define(slowness.variable(), rounds.slowness(), span));
    for (Sums own : sums.values()) {
      code.add(new Declare(own.miss().variable(), span));
      code.add(new Declare(own.size().variable(), span));
    }
    code.addAll(adding);
    code.add(new Declare(missed.variable(), span));
    sums.forEach(
        (variable, own) -> {
          Expr vouched = marked.isWatched(variable) ? converged : Exprs.FALSE;
          Expr misses =
              Integers.all(
                  List.of(Integers.not(vouched), Terms.exceeds(own.miss(), harmless(variable))));
          code.add(new Increment(missed, Exprs.cast(Type.LONG, misses), span));
        });
    code.add(
        new Require(
            Exprs.binary(BinaryOp.EQUAL, missed, Integers.ZERO), Terms.unconverged(span), span));
    boolean allWatched = sums.keySet().stream().allMatch(marked::isWatched);
    Expr needed = allWatched ? Integers.not(converged) : Exprs.TRUE;
    return sums.isEmpty() ? List.of() : List.of(new If(needed, code, List.of(), span));
  }

  /**
   * The far edge of a field may lag by a small share of the whole, as the front of a wave does. A
   * correction may miss by that share of what it corrects.
   */
  private Expr harmless(Variable variable) {
    Expr bound = Reals.zero(Type.DOUBLE);
    Set<Variable> sources = marked.sources(variable);
    for (Map.Entry<Variable, Sums> other : sums.entrySet()) {
      Expr size = other.getValue().size();
      boolean itself = other.getKey().equals(variable);
      if (itself ? marked.isField(variable) : marked.corrects(variable, other.getKey())) {
        bound = Reals.plus(bound, Terms.times(Terms.MISS, size));
      } else if (sources.contains(other.getKey())
          && !(itself && (variable.isScalar() || marked.isElementwise()))) {
        bound =
            Reals.plus(
                bound,
                Terms.times(
                    NOISE * Terms.epsilon(other.getKey().type()), Terms.product(slowness, size)));
      }
    }
    return bound;
  }
}
