package org.polyad.lang.loop.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Label;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.source.Span;

/**
 * Copies a callee's body into its caller, with arguments for parameters, and fresh locals and
 * labels.
 */
final class Inliner {
  private final Map<Variable, Expr> values = new HashMap<>();
  private final Map<Variable, Place> places = new HashMap<>();
  private final Map<Label, Label> labels = new HashMap<>();
  private final Runnable charge;

  /**
   * A variable, or the row or element of it that leading subscripts pick.
   *
   * @param element for an element, where the caller names it
   */
  record Place(Variable variable, List<Expr> leading, Optional<Span> element) {
    Place(Variable whole) {
      this(whole, List.of(), Optional.empty());
    }
  }

  /** Runs {@code charge} for each node that it writes. */
  Inliner(Runnable charge) {
    this.charge = charge;
  }

  /** For a scalar that the callee never writes. */
  void replace(Variable formal, Expr value) {
    values.put(formal, value);
  }

  void redirect(Variable formal, Place place) {
    places.put(formal, place);
  }

  void rename(Variable formal, Variable actual) {
    redirect(formal, new Place(actual));
  }

  Expr copy(Expr expr) {
    Expr copy =
        Exprs.mapLoads(
            expr,
            load -> {
              Place place = places.get(load.variable());
              return place == null
                  ? values.getOrDefault(load.variable(), load)
                  : new Expr.Load(
                      place.variable(),
                      Stream.concat(place.leading().stream(), load.subscripts().stream()).toList(),
                      place.element().orElse(load.span()));
            });
    Exprs.walk(copy, part -> charge.run());
    return copy;
  }

  List<Stmt> copy(List<Stmt> block) {
    List<Stmt> copies = new ArrayList<>();
    for (Stmt stmt : block) {
      charge.run();
      copies.add(copy(stmt));
    }
    return copies;
  }

  private Stmt copy(Stmt stmt) {
    return switch (stmt) {
      case Stmt.Declare declare -> new Stmt.Declare(fresh(declare.variable()), stmt.span());
      case Stmt.For loop ->
          new Stmt.For(
              fresh(loop.counter()),
              copy(loop.first()),
              copy(loop.last()),
              loop.step(),
              copy(loop.body()),
              copy(loop.execution()),
              stmt.span());
      case Stmt.Exitable block ->
          new Stmt.Exitable(fresh(block.label()), copy(block.body()), stmt.span());
      case Stmt.Exit exit -> new Stmt.Exit(fresh(exit.label()), stmt.span());
      default ->
          Stmts.mapBlocks(
              Stmts.mapExprs(stmt, this::copy, target -> (Expr.Load) copy(target)), this::copy);
    };
  }

  /** The callee's word on an array does not reach what another of its names does there. */
  private Execution copy(Execution execution) {
    if (!(execution instanceof Execution.Independent(Vouched vouched))) {
      return execution;
    }
    UnaryOperator<Variable> actual =
        formal -> places.getOrDefault(formal, new Place(formal)).variable();
    return new Execution.Independent(
            vouched.without(
                formal ->
                    places.keySet().stream()
                        .anyMatch(
                            other ->
                                !other.equals(formal)
                                    && actual.apply(other).equals(actual.apply(formal)))))
        .with(actual);
  }

  private Variable fresh(Variable local) {
    List<Optional<Expr>> extents =
        local.extents().stream().map(extent -> extent.map(this::copy)).toList();
    Variable fresh =
        new Variable(local.name(), local.type(), extents, local.layout(), local.span());
    rename(local, fresh);
    return fresh;
  }

  private Label fresh(Label label) {
    return labels.computeIfAbsent(label, old -> new Label(old.name()));
  }
}
