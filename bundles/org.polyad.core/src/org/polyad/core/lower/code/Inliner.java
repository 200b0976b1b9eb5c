package org.polyad.core.lower.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Copies a callee's body into its caller, with arguments for parameters, and fresh locals and
 * labels.
 */
public final class Inliner {
  private final Map<Variable, Expr> values = new HashMap<>();
  private final Map<Variable, Row> rows = new HashMap<>();

  private final IntConsumer charge;

  /**
   * A variable, or the row or element of it that leading subscripts pick.
   *
   * @param element for an element, where the caller names it
   */
  public record Row(Variable variable, List<Expr> leading, Optional<Span> element) {
    public Row(Variable whole) {
      this(whole, List.of(), Optional.empty());
    }
  }

  /** Tells {@code charge} how many nodes it writes, so that a front end can stop in time. */
  public Inliner(IntConsumer charge) {
    this.charge = charge;
  }

  /** For a scalar that the callee never writes. */
  public void replace(Variable formal, Expr value) {
    values.put(formal, value);
  }

  public void redirect(Variable formal, Row row) {
    rows.put(formal, row);
  }

  public void rename(Variable formal, Variable actual) {
    redirect(formal, new Row(actual));
  }

  /** What an expression of the callee's parameters is to the caller. */
  public Expr copy(Expr expr) {
    return Exprs.mapLoads(expr, this::actual);
  }

  public List<Stmt> copy(List<Stmt> body) {
    Stmts.walk(
        body, stmt -> charge.accept(1 + Stmts.operands(stmt).stream().mapToInt(Exprs::size).sum()));
    return Freshen.copy(
        Stmts.rewrite(
            body,
            stmt ->
                List.of(stmt instanceof Stmt.For loop ? loop.run(copy(loop.execution())) : stmt)),
        this::actual);
  }

  private Expr actual(Expr.Load load) {
    Row row = rows.get(load.variable());
    Expr actual =
        row == null
            ? values.getOrDefault(load.variable(), load)
            : new Expr.Load(
                row.variable(),
                Stream.concat(row.leading().stream(), load.subscripts().stream()).toList(),
                row.element().orElse(load.span()));
    charge.accept(Exprs.size(actual) - Exprs.size(load));
    return actual;
  }

  /** The callee's word on an array does not reach what another of its names does there. */
  private Execution copy(Execution execution) {
    if (!(execution instanceof Execution.Independent(Vouched vouched))) {
      return execution;
    }
    UnaryOperator<Variable> actual =
        formal -> rows.getOrDefault(formal, new Row(formal)).variable();
    return new Execution.Independent(
            vouched.without(
                formal ->
                    rows.keySet().stream()
                        .anyMatch(
                            other ->
                                !other.equals(formal)
                                    && actual.apply(other).equals(actual.apply(formal)))))
        .with(actual);
  }
}
