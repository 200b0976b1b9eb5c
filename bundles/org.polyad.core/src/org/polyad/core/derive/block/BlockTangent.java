package org.polyad.core.derive.block;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.block.Linearization.Fraction;
import org.polyad.core.derive.block.Linearization.Output;
import org.polyad.core.derive.block.Linearization.Slope;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.eliminate.Graph;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/** A block with the slopes of each statement, and then its Jacobian times the inputs' tangents. */
public final class BlockTangent {
  private final Linearization block;
  private final Derivatives derivatives;
  private final Map<Slope, Fraction> slopes = new IdentityHashMap<>();
  private final List<Stmt> code = new ArrayList<>();

  private BlockTangent(Linearization block, Derivatives derivatives) {
    this.block = block;
    this.derivatives = derivatives;
  }

  /** The function translates the statements that pass no derivative on. */
  public static List<Stmt> of(
      LocalJacobian jacobian, Derivatives derivatives, Function<Stmt, List<Stmt>> passive) {
    BlockTangent tangent = new BlockTangent(jacobian.block(), derivatives);
    List<Stmt> statements = jacobian.block().statements();
    for (int at = 0; at < statements.size(); at++) {
      Stmt stmt = statements.get(at);
      if (jacobian.block().edgesOf(stmt).isPresent()) {
        tangent.withSlopes(stmt, Stmts.written(statements.subList(at, statements.size())));
      } else {
        tangent.code.addAll(passive.apply(stmt));
      }
    }
    Accumulator accumulator =
        new Accumulator(jacobian, true, slope -> Objects.requireNonNull(tangent.slopes.get(slope)));
    tangent.code.addAll(accumulator.code());
    tangent.apply(accumulator.entries());
    return tangent.code;
  }

  /** A slope needs no name if it is a value that is still there at the end of the block. */
  private void withSlopes(Stmt stmt, Set<Variable> overwritten) {
    List<Stmt> group = new ArrayList<>();
    Map<Variable, Expr> names = new HashMap<>();
    BiFunction<Variable, Expr, Expr> define =
        (name, value) -> {
          group.addAll(Stmts.define(name, value, stmt.span()));
          names.put(name, Exprs.load(name));
          return Exprs.load(name);
        };
    Map<Slope, Fraction> named = new IdentityHashMap<>();
    for (Graph.Edge<Slope> edge : block.edgesOf(stmt).orElseThrow()) {
      if (edge.label() instanceof Slope.Partial partial) {
        Fraction slope = partial.fraction(value -> value);
        named.put(
            partial,
            new Fraction(
                define.apply(Accumulator.scalarFor(block, edge), slope.numerator()),
                slope.divisor().map(by -> define.apply(Accumulator.divisorFor(block), by))));
      }
    }
    group.add(stmt);
    for (Stmt shared : Subexpressions.share(group)) {
      code.add(shared);
      if (shared instanceof Assign(Load name, Expr value, Span span)
          && Reals.cost(value) == 0
          && !Exprs.reads(value, overwritten::contains)) {
        names.replace(name.variable(), value);
      }
    }
    named.forEach(
        (partial, slope) ->
            slopes.put(
                partial,
                new Fraction(
                    Exprs.substitute(slope.numerator(), names),
                    slope.divisor().map(divisor -> Exprs.substitute(divisor, names)))));
  }

  private void apply(Graph<Accumulator.Term> entries) {
    List<Stmt> updates = new ArrayList<>();
    for (Output output : block.outputs()) {
      Span span = block.vertices().get(output.vertex()).stmt().span();
      Expr sum =
          entries.into(output.vertex()).stream()
              .map(entry -> entry.label().timesTangent(derivatives.of(block.place(entry.from()))))
              .reduce(Reals.zero(block.type()), Reals::plus);
      Load target = derivatives.of(output.target());
      if (block.outputs().size() > 1 && block.worksInPlace()) {
        Variable next = Variable.scalar("next_" + target.variable().name(), sum.type(), Span.NONE);
        code.addAll(Stmts.define(next, sum, span));
        sum = Exprs.load(next);
      }
      updates.add(output.adds() ? new Increment(target, sum, span) : new Assign(target, sum, span));
    }
    code.addAll(updates);
  }
}
