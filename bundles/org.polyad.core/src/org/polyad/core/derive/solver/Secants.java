package org.polyad.core.derive.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.While;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.source.Span;

/**
 * Makes out the equation of a solver in one unknown that divides by a difference from its last
 * iteration. At the solution that step is zero over zero, so the loop is taken for a {@link
 * Bracket} without ends.
 */
final class Secants {
  private final SolverStep step;
  private final StepTests tests;
  private final Set<Variable> results;

  /** The differences by which the step divides, of two values that follow the state. */
  private final List<Binary> divisors = new ArrayList<>();

  private Secants(While loop, Set<Variable> results) {
    this.step = SolverStep.of(loop);
    this.tests = new StepTests(step);
    this.results = results;
    for (Stmt stmt : Stmts.all(step.body())) {
      Stmts.operands(stmt).forEach(operand -> Exprs.walk(operand, this::noteDivisor));
    }
  }

  /**
   * @param results what the loop writes, and whose derivatives are used after it
   */
  static Optional<Bracket> in(While loop, Set<Variable> results) {
    Secants secants = new Secants(loop, results);
    return secants.step.written().stream()
        .filter(unknown -> !secants.divisors.isEmpty() && unknown.isScalar())
        .filter(secants.tests::recurs)
        .flatMap(secants::equations)
        .findFirst();
  }

  private void noteDivisor(Expr part) {
    if (part instanceof Binary quotient && quotient.op() == BinaryOp.DIVIDE) {
      Expr divisor =
          quotient.right() instanceof Load name
              ? tests.definition(name).orElse(name)
              : quotient.right();
      if (divisor instanceof Binary gap
          && gap.op() == BinaryOp.SUBTRACT
          && Exprs.children(gap).stream().allMatch(tests::moves)) {
        divisors.add(gap);
      }
    }
  }

  /** Whether a variable hands a copy on to the next iteration, which reads it first. */
  private boolean lags(Variable variable) {
    return tests.state().contains(variable)
        && copied(variable).isPresent()
        && new Accesses(step.body()).to(variable).getFirst().reads();
  }

  /** The scalar that is copied to another, if nothing else is. */
  private Optional<Variable> copied(Variable scalar) {
    List<Stmt> writes = tests.writesTo(scalar);
    return writes.size() == 1
            && writes.getFirst() instanceof Assign(Load target, Load source, Span span)
            && scalar.isScalar()
            && source.variable().isScalar()
        ? Optional.of(source.variable())
        : Optional.empty();
  }

  private Stream<Bracket> equations(Variable unknown) {
    List<Variable> points = Stream.concat(Stream.of(unknown), copied(unknown).stream()).toList();
    List<Expr> sides =
        divisors.stream()
            .filter(
                gap ->
                    tests.influence().sources(gap).stream()
                        .anyMatch(one -> !points.contains(one) && lags(one)))
            .flatMap(gap -> Exprs.children(gap).stream())
            .toList();
    if (sides.isEmpty()
        || !points.containsAll(results)
        || !points.stream().allMatch(this::isUnbounded)) {
      return Stream.empty();
    }
    return candidates(sides)
        .filter(residual -> !(residual instanceof Load load && points.contains(load.variable())))
        .filter(residual -> restsAtZero(unknown, residual))
        .map(residual -> new Bracket(step, unknown, List.of(), residual, atPoint(points)))
        .filter(Bracket::isEquation);
  }

  /** The likeliest first: a side of a divisor, a distance from a target, and any scalar. */
  private Stream<Expr> candidates(List<Expr> sides) {
    List<Expr> found = new ArrayList<>(sides);
    for (Stmt stmt : step.body()) {
      for (Expr operand : Stmts.operands(stmt)) {
        Exprs.walk(
            operand,
            part -> {
              if (part instanceof Binary gap
                  && gap.op() == BinaryOp.SUBTRACT
                  && Exprs.children(gap).stream().filter(tests::moves).count() == 1) {
                found.add(gap);
              }
            });
      }
    }
    Set<Variable> scalars = step.written();
    step.body().stream()
        .filter(Declare.class::isInstance)
        .forEach(stmt -> scalars.add(((Declare) stmt).variable()));
    scalars.removeIf(one -> !one.isScalar() || !one.type().isReal());
    Set<Variable> inner = Stmts.declared(step.body());
    inner.removeAll(scalars);
    return Stream.concat(found.stream(), scalars.stream().map(Exprs::load))
        .filter(value -> !Exprs.reads(value, inner::contains))
        .distinct();
  }

  /** A point that a bound may hold need not be a root. */
  private boolean isUnbounded(Variable point) {
    return tests.writesTo(point).stream()
        .allMatch(
            write ->
                step.body().contains(write)
                    && !(write instanceof Stmt.Invoke)
                    && Carriers.asChoice(Stmts.operands(write).getFirst()).isEmpty());
  }

  private boolean restsAtZero(Variable unknown, Expr residual) {
    Load name =
        residual instanceof Load own
            ? own
            : Exprs.load(Variable.scalar("residual", residual.type(), Span.NONE));
    List<Stmt> body =
        Stmts.rewrite(
            step.body(),
            stmt -> List.of(Stmts.mapOperands(stmt, value -> named(value, residual, name))));
    return Stillness.restingAtZero(name.variable(), body, tests).contains(Exprs.load(unknown));
  }

  private static Expr named(Expr value, Expr part, Load name) {
    return value.equals(part)
        ? name
        : interpolated(value, part)
            .map(point -> Terms.sum(point, name))
            .orElseGet(() -> Exprs.mapChildren(value, child -> named(child, part, name)));
  }

  /** The b to which (a * fb - b * fa) / (fb - fa) comes where fb is zero. */
  private static Optional<Expr> interpolated(Expr value, Expr zero) {
    if (!(value instanceof Binary quotient
        && quotient.op() == BinaryOp.DIVIDE
        && quotient.left() instanceof Binary top
        && quotient.right() instanceof Binary bottom
        && top.op() == BinaryOp.SUBTRACT
        && bottom.op() == BinaryOp.SUBTRACT
        && Exprs.children(bottom).contains(zero))) {
      return Optional.empty();
    }
    int at = Exprs.children(bottom).indexOf(zero);
    return cofactor(Exprs.children(top).get(at), zero)
        .flatMap(
            any -> cofactor(Exprs.children(top).get(1 - at), Exprs.children(bottom).get(1 - at)));
  }

  private static Optional<Expr> cofactor(Expr product, Expr factor) {
    List<Expr> factors = new ArrayList<>(Integers.operands(product, BinaryOp.MULTIPLY));
    return factors.size() == 2 && factors.remove(factor)
        ? Optional.of(factors.getFirst())
        : Optional.empty();
  }

  /** An iteration in which the unknown stays, and its next value is the same. */
  private List<Stmt> atPoint(List<Variable> points) {
    Load unknown = Exprs.load(points.getFirst());
    return Stmts.rewrite(
        step.body(),
        stmt ->
            Bracket.isLeftOut(stmt, unknown.variable())
                ? List.of()
                : Stmts.targets(stmt).contains(Exprs.load(points.getLast()))
                    ? List.of(new Assign(Exprs.load(points.getLast()), unknown, stmt.span()))
                    : List.of(stmt));
  }
}
