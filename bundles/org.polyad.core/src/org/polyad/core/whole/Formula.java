package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.polyad.core.analysis.Activity;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.calls.Flows;
import org.polyad.core.derive.forward.Tangent;
import org.polyad.core.derive.rules.Derivatives;
import org.polyad.core.derive.rules.Transposition;
import org.polyad.core.derive.rules.Varied;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/**
 * One assignment of a real, over scalars that stand for its operands, so that the rules for kernels
 * apply to it.
 */
final class Formula implements Transposition.Setting {
  private final Predicate<Place> hasDerivative;
  private final Span span;
  private final Map<Expr, Variable> scalars = new LinkedHashMap<>();

  /** Those scalars that stand for a place with a derivative. */
  private final Map<Variable, Place> active = new LinkedHashMap<>();

  private final Map<Variable, Variable> adjoints = new LinkedHashMap<>();
  private final Expr value;

  Formula(Expr source, Predicate<Place> hasDerivative, Span span) {
    this.hasDerivative = hasDerivative;
    this.span = span;
    this.value = abstracted(source);
  }

  private boolean isVaried(Expr expr) {
    return Flows.carriers(expr).stream().anyMatch(hasDerivative);
  }

  /** A part without a derivative is one scalar, however large. */
  private Expr abstracted(Expr expr) {
    Optional<Place> place = Flows.placeOf(expr);
    if (place.isEmpty() && isVaried(expr)) {
      List<Expr> carriers = Carriers.operands(expr);
      return Exprs.mapChildren(
          expr, child -> carriers.contains(child) ? abstracted(child) : opaque(child));
    }
    if (!isVaried(expr)) {
      return opaque(expr);
    }
    Load scalar = (Load) opaque(expr);
    active.put(scalar.variable(), place.orElseThrow());
    return scalar;
  }

  private Expr opaque(Expr expr) {
    return Exprs.contains(expr, part -> part instanceof Load || part instanceof Expr.OfMemory)
        ? Exprs.load(
            scalars.computeIfAbsent(
                expr,
                key ->
                    Variable.scalar(
                        Flows.placeOf(expr)
                            .map(Place::subject)
                            .orElse(expr.type() == Type.BOOL ? "taken" : "value"),
                        expr.type(),
                        Span.NONE)))
        : expr;
  }

  /** The statements that set the tangent of a place, and then the place. */
  List<Stmt> tangent(Place target, Place derivative, Function<Place, Place> derivatives) {
    Load result = Exprs.load(Variable.scalar("result", value.type(), Span.NONE));
    List<Stmt> block = List.of(new Assign(result, value, span));
    Activity activity = new Activity(block, active.keySet(), Set.of(result.variable()));
    Derivatives twins =
        new Derivatives(
            Map.of(result.variable(), result.variable().twin("resultd")), activity, "d");
    Map<Variable, Expr> meanings = meanings();
    active.forEach(
        (scalar, place) ->
            meanings.put(twins.of(scalar), derivatives.apply(place).value().number()));
    Map<Variable, Place> targets =
        Map.of(result.variable(), target, twins.of(result.variable()), derivative);
    return Tangent.following(block, activity, twins, active.keySet()).stream()
        .map(stmt -> Stmts.mapOperands(stmt, operand -> Exprs.substitute(operand, meanings)))
        .map(
            stmt ->
                stmt instanceof Assign assign
                        && targets.get(assign.target().variable()) instanceof Place place
                    ? place.set(Operand.of(assign.value()), span)
                    : stmt)
        .toList();
  }

  /**
   * What the forward half keeps in front of the statement, and how the reverse half then spreads a
   * seed.
   *
   * @param registers gives the adjoint of a register
   */
  Sweeps adjoint(Expr seed, Roots roots, UnaryOperator<Variable> registers) {
    active.forEach(
        (scalar, place) ->
            adjoints.put(
                scalar,
                place instanceof Place.Register(Variable variable)
                    ? registers.apply(variable)
                    : scalar.twin(scalar.name() + "b")));
    List<Stmt> increments = increments(seed);
    Set<Variable> read = Stmts.read(increments);
    Set<Variable> written = Stmts.written(increments);
    List<Stmt> forward = new ArrayList<>();
    List<Stmt> reverse = new ArrayList<>();
    Map<Variable, Place> pointees = new HashMap<>();
    active.forEach(
        (scalar, place) -> {
          if (!place.isRegister() && written.contains(adjoints.get(scalar))) {
            Place pointer =
                Place.local(scalar.name() + "b", place.type().pointer(), false, Span.NONE);
            pointees.put(adjoints.get(scalar), ((Address) pointer.value()).pointee());
            forward.add(Support.call("reads", span, roots.of(place), place.address()));
            reverse.addAll(
                0, pointer.definition(Support.address("place").as(place.type().pointer()), span));
          }
        });
    scalars.forEach(
        (expr, scalar) -> {
          if (read.contains(scalar)) {
            forward.add(Support.save(expr, span));
            reverse.addAll(0, Stmts.define(scalar, Support.restore(scalar.type()), span));
          }
        });
    reverse.addAll(
        Stmts.rewrite(
            increments,
            stmt ->
                List.of(
                    stmt instanceof Increment add
                            && pointees.get(add.target().variable()) instanceof Place place
                        ? place.set(
                            Operand.of(new Binary(BinaryOp.ADD, new Fetch(place), add.value())),
                            span)
                        : stmt)));
    return new Sweeps(forward, reverse);
  }

  /**
   * Statements that find the slope of the value in each operand.
   *
   * @param use gives the statement that takes an operand and one term of its slope
   */
  List<Stmt> slopes(BiFunction<Place, Expr, Stmt> use) {
    Map<Variable, Place> operands = new HashMap<>();
    active.forEach(
        (scalar, place) -> {
          adjoints.put(scalar, scalar.twin(scalar.name() + "b"));
          operands.put(adjoints.get(scalar), place);
        });
    Map<Variable, Expr> meanings = meanings();
    return Stmts.rewrite(
        increments(Exprs.constant(1, value.type())),
        own -> {
          Stmt stmt = Stmts.mapOperands(own, operand -> Exprs.substitute(operand, meanings));
          return List.of(
              stmt instanceof Increment add
                      && operands.get(add.target().variable()) instanceof Place place
                  ? use.apply(place, add.value())
                  : stmt);
        });
  }

  /** What each scalar stands for. */
  private Map<Variable, Expr> meanings() {
    Map<Variable, Expr> meanings = new HashMap<>();
    scalars.forEach((expr, scalar) -> meanings.put(scalar, expr));
    return meanings;
  }

  private List<Stmt> increments(Expr seed) {
    return Subexpressions.shareAndInvert(
        new Transposition(this, new Varied(active.keySet()), span).spread(value, seed));
  }

  @Override
  public Expr value(Expr part) {
    return part;
  }

  @Override
  public Expr outcome(List<Expr> guards, Expr test) {
    return test;
  }

  @Override
  public Load adjointOf(Load load) {
    return load.in(adjoints.get(load.variable()));
  }

  @Override
  public boolean isKept() {
    return false;
  }

  @Override
  public boolean collides(Load read) {
    return false;
  }
}
