package org.polyad.core.derive.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.polyad.core.algebra.Magnitudes;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.block.Linearization.Fraction;
import org.polyad.core.derive.block.Linearization.Slope;
import org.polyad.core.derive.rules.Overflows;
import org.polyad.core.derive.rules.Partials;
import org.polyad.core.eliminate.Graph;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Call;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Writes down the elimination of a block. A zero that would win over an infinite slope statement by
 * statement wins in any order, since a product with a steep factor is itself steep.
 */
public final class Accumulator implements Graph.Arithmetic<Accumulator.Term> {
  /**
   * A slope, or a sum of products of slopes.
   *
   * @param divisor by which the value is still to be divided, as in a {@link Fraction}
   * @param steep see {@link Partials#isSteep}
   * @param saturates see {@link Overflows#dividesByCall}
   * @param given whether it is an edge of the block's own graph
   */
  public record Term(
      Expr value, Optional<Expr> divisor, boolean steep, boolean saturates, boolean given) {
    /** Its product with a seed, whose zero wins where it may not be finite. */
    public Expr timesSeed(Expr seed, boolean mayBeDiscarded) {
      boolean guarded = steep || mayBeDiscarded;
      return times(divided(seed, guarded), guarded);
    }

    /** Likewise with a tangent. Each takes the order that it would statement by statement. */
    Expr timesTangent(Expr tangent) {
      return divided(times(tangent, steep), steep);
    }

    private Expr times(Expr derivative, boolean guarded) {
      return Exprs.is(value, 0) || !guarded
          ? product(value, derivative)
          : Reals.scale(derivative, value);
    }

    private Expr divided(Expr dividend, boolean guarded) {
      return divisor
          .filter(any -> !Exprs.is(dividend, 0))
          .map(by -> guarded ? Reals.scale(dividend, Reals.inverse(by)) : Reals.over(dividend, by))
          .orElse(dividend);
    }

    private Term with(Expr other) {
      return new Term(other, Optional.empty(), steep, saturates, given);
    }

    private boolean isModestConstant() {
      return divisor.isEmpty()
          && value instanceof RealConst real
          && Magnitudes.isModest(real.value());
    }

    private Term whole() {
      return with(divided(value, false));
    }
  }

  private final Linearization block;
  private final boolean tangent;
  private final List<Stmt> code = new ArrayList<>();
  private Graph<Term> graph;

  /** The function gives the value of a slope. */
  public Accumulator(
      LocalJacobian jacobian, boolean tangent, Function<Slope.Partial, Fraction> slopes) {
    this.block = jacobian.block();
    this.tangent = tangent;
    this.graph = block.graph().map(slope -> term(slope, slopes));
    for (int vertex : jacobian.chosen().order()) {
      graph = graph.without(vertex, this);
    }
    graph =
        new Graph<>(
            graph.edges().stream()
                .map(edge -> new Graph.Edge<>(edge.from(), edge.to(), named(edge)))
                .toList());
  }

  /** Defines what the entries read. */
  public List<Stmt> code() {
    return code;
  }

  /** From the inputs to the outputs. */
  public Graph<Term> entries() {
    return graph;
  }

  /** Such as dc_da. */
  static Variable scalarFor(Linearization block, Graph.Edge<?> edge) {
    return Variable.scalar(
        "d" + block.identifier(edge.to()) + "_d" + block.identifier(edge.from()),
        block.type(),
        Span.NONE);
  }

  static Variable divisorFor(Linearization block) {
    return Variable.scalar("divisor", block.type(), Span.NONE);
  }

  private Term term(Slope slope, Function<Slope.Partial, Fraction> slopes) {
    return switch (slope) {
      case Slope.Constant(double value) ->
          new Term(Exprs.constant(value, block.type()), Optional.empty(), false, false, true);
      case Slope.Partial partial -> {
        Fraction fraction = slopes.apply(partial);
        yield new Term(
            fraction.numerator(),
            fraction.divisor(),
            Partials.isSteep(partial.node()),
            partial.operands().stream().anyMatch(at -> Overflows.dividesByCall(partial.node(), at)),
            true);
      }
    };
  }

  @Override
  public Term factor(Graph.Edge<Term> edge, int products) {
    return products > 1 || !edge.label().given() ? named(edge) : edge.label();
  }

  private Term named(Graph.Edge<Term> edge) {
    Term term = edge.label();
    Span span = block.vertices().get(edge.to()).stmt().span();
    return new Term(
        named(term.value(), scalarFor(block, edge), span),
        term.divisor().map(divisor -> named(divisor, divisorFor(block), span)),
        term.steep(),
        term.saturates(),
        term.given());
  }

  private Expr named(Expr value, Variable name, Span span) {
    if (Reals.cost(value) == 0) {
      return value;
    }
    code.addAll(Stmts.define(name, value, span));
    return Exprs.load(name);
  }

  @Override
  public Term times(Term outer, Term inner) {
    boolean waits = outer.isModestConstant() || inner.isModestConstant();
    return new Term(
        waits ? product(outer.value(), inner.value()) : ofFractions(outer, inner),
        waits ? outer.divisor().or(inner::divisor) : Optional.empty(),
        outer.steep() || inner.steep(),
        outer.saturates() || inner.saturates(),
        false);
  }

  /** An outer slope meets a divisor as a seed would, and an inner one as a tangent would. */
  private Expr ofFractions(Term outer, Term inner) {
    if (inner.divisor().isPresent() && !(tangent && outer.divisor().isPresent())) {
      Expr part = inner.divided(outer.whole().value(), !tangent && inner.steep());
      return guarded(outer.with(part), inner);
    }
    return outer.divided(guarded(outer, inner.whole()), tangent && outer.steep());
  }

  private Expr guarded(Term outer, Term inner) {
    Expr left = outer.value();
    Expr right = inner.value();
    if (left instanceof RealConst || right instanceof RealConst) {
      return product(left, right);
    }
    boolean outerWins = inner.steep() && (!tangent || outer.saturates());
    if (!(tangent && outer.steep())) {
      return outerWins ? Reals.scale(left, right) : product(left, right);
    }
    return outerWins
        ? new Select(
            new Call(MathFunction.ISFINITE, List.of(right)),
            Reals.scale(right, left),
            Reals.scale(left, right))
        : Reals.scale(right, left);
  }

  private static Expr product(Expr left, Expr right) {
    return Exprs.is(left, 0) || Exprs.is(right, 0)
        ? Reals.zero(left.type())
        : Reals.times(left, right);
  }

  @Override
  public Term plus(Term left, Term right) {
    if (!left.divisor().equals(right.divisor())) {
      return plus(left.whole(), right.whole());
    }
    return new Term(
        Reals.plus(left.value(), right.value()),
        left.divisor(),
        left.steep() || right.steep(),
        left.saturates() || right.saturates(),
        false);
  }
}
