package org.polyad.core.lower.pointers;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.polyad.core.algebra.Constants;
import org.polyad.core.algebra.Linear;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Cast;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.KnownIntegers;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Span;

/**
 * Replaces the variables that hold the offsets of pointers by their values, where those are known.
 */
public final class Offsets {
  private final AddressModel model;
  private final KnownIntegers facts;
  private final Set<Variable> moving = new HashSet<>();

  private Offsets(AddressModel model, KnownIntegers facts) {
    this.model = model;
    this.facts = facts;
  }

  public static List<Stmt> forward(List<Stmt> body, AddressModel model, KnownIntegers facts) {
    if (!model.hasCoordinates()) {
      return body;
    }
    Offsets offsets = new Offsets(model, facts);
    offsets.findMoving(body);
    return offsets.block(body, new HashMap<>());
  }

  /** Finds the coordinates that are not always zero. */
  private void findMoving(List<Stmt> body) {
    Map<Variable, List<Variable>> copies = new HashMap<>();
    Deque<Variable> pending = new ArrayDeque<>();
    Stmts.walk(
        body,
        stmt ->
            Stmts.targets(stmt).stream()
                .map(Load::variable)
                .filter(target -> model.isCoordinate(target) || model.reachesCoordinate(target))
                .forEach(
                    target -> {
                      if (stmt instanceof Assign assign) {
                        findSources(
                            assign.value(),
                            source ->
                                copies
                                    .computeIfAbsent(source, key -> new ArrayList<>())
                                    .add(target),
                            () -> pending.add(target));
                      } else {
                        pending.add(target);
                      }
                    }));
    // What is written through a pointer to a pointer may be read anywhere that such a pointer
    // reaches.
    List<Variable> reachable =
        Stream.concat(Stmts.declared(body).stream(), Stmts.read(body).stream())
            .filter(
                variable ->
                    model.reachesCoordinate(variable)
                        || model.isCoordinate(variable) && model.isExposed(variable))
            .toList();
    Stmts.read(body).stream().filter(model::reachesCoordinate).forEach(pending::add);
    boolean spread = false;
    Set<Variable> written = Stmts.written(body);
    while (!pending.isEmpty()) {
      Variable variable = pending.pop();
      if (moving.add(variable)) {
        pending.addAll(copies.getOrDefault(variable, List.of()));
        if (!spread && model.reachesCoordinate(variable) && written.contains(variable)) {
          spread = true;
          pending.addAll(reachable);
        }
      }
    }
  }

  private void findSources(Expr value, Consumer<Variable> source, Runnable other) {
    if (value instanceof Select select) {
      findSources(select.whenTrue(), source, other);
      findSources(select.whenFalse(), source, other);
    } else if (value instanceof Load load && model.isCoordinate(load.variable())) {
      source.accept(load.variable());
    } else if (!Constants.is(value, 0)) {
      other.run();
    }
  }

  /** Updates the known values, which are stable, to those after the block. */
  private List<Stmt> block(List<Stmt> block, Map<Variable, Expr> known) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt stmt : block) {
      Set<Variable> changed =
          known.isEmpty() || Stmts.blocks(stmt).isEmpty() ? Set.of() : Stmts.written(List.of(stmt));
      if (stmt instanceof For || stmt instanceof While) {
        changed.forEach(known::remove);
      }
      Stmt rewritten =
          Stmts.mapBlocks(
              Stmts.mapExprs(
                  stmt,
                  operand -> value(operand, known),
                  target ->
                      target.at(
                          target.subscripts().stream()
                              .map(subscript -> Sums.bare(value(subscript, known)))
                              .toList())),
              inner -> block(inner, new HashMap<>(known)));
      changed.forEach(known::remove);
      if (rewritten instanceof Assign assign && isFollowed(assign.target().variable())) {
        rewritten =
            new Assign(
                assign.target(), withNamedRows(assign.value(), assign, result), assign.span());
      }
      learn(rewritten, known);
      result.add(rewritten);
    }
    return result;
  }

  private boolean isFollowed(Variable variable) {
    return moving.contains(variable) && variable.isScalar() && !model.isExposed(variable);
  }

  /**
   * Gives a variable to each row number that may change, such as one read from an array. The offset
   * is then stable, and still shows that it is whole rows.
   */
  private Expr withNamedRows(Expr offset, Assign assign, List<Stmt> code) {
    if (facts.isStable(offset) || Exprs.reads(offset, model::isCoordinate)) {
      return offset;
    }
    return switch (offset) {
      case Cast cast when Linear.widens(cast) ->
          Exprs.cast(cast.type(), withNamedRows(cast.operand(), assign, code));
      case Binary product
          when product.op() == BinaryOp.MULTIPLY
              && product.type() == Type.LONG
              && facts.isStable(product.right()) -> {
        Expr number = Sums.bare(product.left());
        Variable row =
            Variable.scalar(
                assign.target().variable().name().replaceFirst("_at$", "") + "_row",
                number.type(),
                Span.NONE);
        code.addAll(Stmts.define(row, number, assign.span()));
        facts.define(row, number);
        yield Exprs.binary(BinaryOp.MULTIPLY, Exprs.load(row), product.right());
      }
      case Binary sum when sum.op() == BinaryOp.ADD ->
          Exprs.mapChildren(sum, term -> withNamedRows(term, assign, code));
      default -> offset;
    };
  }

  private void learn(Stmt stmt, Map<Variable, Expr> known) {
    for (Load target : Stmts.targets(stmt)) {
      Variable variable = target.variable();
      Optional<Expr> old = Optional.ofNullable(known.remove(variable));
      if (isFollowed(variable)) {
        Optional<Expr> value =
            stmt instanceof Assign assign
                ? Optional.of(assign.value())
                : stmt instanceof Increment step
                    ? old.filter(start -> Sums.terms(start).size() < Long.BYTES)
                        .map(start -> Sums.plus(start, step.value()))
                    : Optional.empty();
        value.filter(facts::isStable).ifPresent(stable -> known.put(variable, stable));
      }
    }
  }

  private Expr value(Expr expr, Map<Variable, Expr> known) {
    if (!Exprs.reads(expr, model::isCoordinate)) {
      return expr;
    }
    if (expr instanceof Load load && model.isCoordinate(load.variable())) {
      if (!moving.contains(load.variable())) {
        return Exprs.constant(0, Type.LONG);
      }
      if (known.containsKey(load.variable())) {
        return Exprs.cast(Type.LONG, known.get(load.variable()));
      }
    }
    Expr inner = Exprs.mapChildren(expr, child -> value(child, known));
    if (inner instanceof Load load) {
      return load.at(load.subscripts().stream().map(Sums::bare).toList());
    }
    if (inner instanceof Binary sum && sum.op() == BinaryOp.ADD && sum.type() == Type.LONG) {
      return Exprs.cast(Type.LONG, Sums.plus(sum.left(), sum.right()));
    }
    return inner instanceof Select select && select.whenTrue().equals(select.whenFalse())
        ? select.whenTrue()
        : inner;
  }
}
