package org.polyad.core.lower.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Operands;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Rewriter;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Create;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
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

  private final Map<Place, Operand> pointers = new HashMap<>();
  private final Map<Place, Place> cells = new HashMap<>();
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

  /** False if a copy would have to rename the variables in its types. */
  public static boolean canCopy(Subprogram subprogram) {
    List<Expr> extents = new ArrayList<>();
    subprogram.parameters().forEach(parameter -> extents.addAll(parameter.type().extents()));
    Operands.walk(subprogram.body(), operand -> extents.addAll(operand.type().extents()));
    Stmts.walk(
        subprogram.body(),
        stmt -> extents.addAll(stmt instanceof Create ? Stmts.operands(stmt) : List.of()));
    return extents.stream().allMatch(IntConst.class::isInstance);
  }

  /**
   * The code for one call in a whole program.
   *
   * @param isStable whether an argument keeps its value, so that it can stand for a parameter that
   *     does
   */
  public static List<Stmt> inline(Subprogram callee, Stmt.Call call, Predicate<Operand> isStable) {
    Set<Place> assigned =
        Stmts.all(callee.body()).stream()
            .flatMap(stmt -> Flows.target(stmt).stream())
            .collect(Collectors.toSet());
    Inliner inliner = new Inliner(nodes -> {});
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < callee.parameters().size(); at++) {
      Place formal = callee.parameters().get(at);
      Operand argument = call.arguments().get(at);
      if (formal.isRegister() && !assigned.contains(formal) && isStable.test(argument)) {
        inliner.replace(formal, argument);
      } else {
        code.addAll(inliner.twin(formal).definition(argument, call.span()));
      }
    }
    Optional<Place> result = callee.result().map(inliner::twin);
    result.ifPresent(own -> code.add(own.declaration(call.span())));
    code.addAll(inliner.copy(callee.body()));
    call.result()
        .ifPresent(target -> code.add(target.set(result.orElseThrow().value(), call.span())));
    return code;
  }

  /** A new local that takes the place of one of the callee's. */
  private Place twin(Place own) {
    Place twin = Place.local(own.subject(), own.type(), !own.isRegister(), Span.NONE);
    if (own instanceof Place.Register(Variable formal)
        && twin instanceof Place.Register(Variable actual)) {
      rename(formal, actual);
    } else {
      cells.put(own, twin);
    }
    return twin;
  }

  private void replace(Place formal, Operand value) {
    if (formal instanceof Place.Register(Variable variable)) {
      replace(variable, value.number());
    } else {
      pointers.put(formal, value);
    }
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
            withOwnCells(body),
            stmt ->
                List.of(stmt instanceof Stmt.For loop ? loop.run(copy(loop.execution())) : stmt)),
        this::actual);
  }

  private List<Stmt> withOwnCells(List<Stmt> body) {
    Stmts.walk(
        body,
        stmt -> {
          if (stmt instanceof Stmt.Create create) {
            twin(create.cell().place());
          }
        });
    return Rewriter.substitute(
        cells.isEmpty()
            ? body
            : Rewriter.everywhere(body, place -> cells.getOrDefault(place, place)),
        pointers);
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
