package org.polyad.core.precision;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ranges.Measure;
import org.polyad.core.ranges.Visit;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.DeadCode;

/**
 * Finds the range of an array's subscripts in a loop by running only what they depend on. Unlike a
 * {@link Visit} it follows reals too, as in t[(int) (x[i] * n)].
 *
 * @param sides hold after the code
 */
record DryRun(List<Stmt> code, List<Interval> sides) {
  /** The root of a sum of such powers is less than twice the largest of a billion terms. */
  private static final int POWER = 32;

  /** In this unit the powers of all subscripts up to 2^46 are ordinary numbers. */
  private static final int UNIT = 1 << 16;

  /**
   * Nothing if that would change an array, use up a tape or repeat a call.
   *
   * @param bySums whether to bound the range by sums, which a GPU makes in parallel
   */
  static Optional<DryRun> of(Stmt loop, Coordinates coordinates, boolean bySums) {
    Variable array = coordinates.array();
    Measure measure = Measure.of(array, coordinates.shape().rank(), false);
    List<Variable> sums =
        measure
            .variables()
            .map(end -> Variable.scalar(end.name() + "_norm", Type.DOUBLE, Span.NONE))
            .toList();
    List<Variable> results = bySums ? sums : measure.variables().toList();
    List<Stmt> noted =
        Stmts.rewrite(
            List.of(loop),
            stmt -> {
              List<Stmt> code = new ArrayList<>();
              for (Load element : Stmts.targets(stmt)) {
                if (element.variable().equals(array)) {
                  code.addAll(
                      bySums
                          ? addPowers(sums, coordinates.at(element))
                          : include(measure, coordinates, element));
                }
              }
              code.add(stmt instanceof For counted ? counted.run(Execution.IN_ORDER) : stmt);
              return code;
            });
    List<Stmt> slice = DeadCode.remove(noted, results);
    Set<Variable> changed = new HashSet<>(Stmts.written(slice));
    changed.removeAll(Stmts.declared(slice));
    results.forEach(changed::remove);
    if (!changed.stream().allMatch(Variable::isScalar)
        || Stmts.all(slice).stream().anyMatch(Stmt.Invoke.class::isInstance)) {
      return Optional.empty();
    }
    List<Stmt> code = new ArrayList<>(measure.start());
    Map<Variable, Variable> copies = new HashMap<>();
    for (Variable scalar : Stmts.written(slice).stream().filter(changed::contains).toList()) {
      Variable copy = scalar.twin(scalar.name() + "_ahead");
      copies.put(scalar, copy);
      code.addAll(Stmts.define(copy, Exprs.load(scalar), Span.NONE));
    }
    sums.forEach(sum -> code.add(new Stmt.Declare(sum, Span.NONE)));
    code.addAll(Stmts.replace(slice, copies));
    code.addAll(bySums ? roots(sums, measure) : measure.finish());
    return Optional.of(new DryRun(code, measure.sides()));
  }

  /** Widens a measure to hold an element. */
  static List<Stmt> include(Measure measure, Coordinates coordinates, Load element) {
    return measure.include(
        new Visit(
            element.variable(),
            List.of(),
            coordinates.at(element).stream().map(at -> new Interval(at, at)).toList()));
  }

  /** Each subscript has one sum for its values below zero, and one for those above. */
  private static List<Stmt> addPowers(List<Variable> sums, List<Expr> element) {
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < sums.size(); at++) {
      Expr subscript = Exprs.cast(Type.LONG, element.get(at / 2));
      Expr part = Exprs.binary(at % 2 == 0 ? BinaryOp.MIN : BinaryOp.MAX, subscript, Integers.ZERO);
      Expr power = power(Reals.over(Exprs.cast(Type.DOUBLE, part), real(UNIT)), POWER);
      code.add(new Stmt.Increment(Exprs.load(sums.get(at)), power, Span.NONE));
    }
    return code;
  }

  private static List<Stmt> roots(List<Variable> sums, Measure measure) {
    List<Variable> ends = measure.variables().toList();
    List<Stmt> code = new ArrayList<>();
    for (int at = 0; at < sums.size(); at++) {
      Expr root = Reals.times(real(UNIT), power(Exprs.load(sums.get(at)), 1.0 / POWER));
      Expr size = Exprs.cast(Type.LONG, Reals.plus(root, real(0.5)));
      code.add(
          new Stmt.Assign(
              Exprs.load(ends.get(at)), Integers.times(size, at % 2 == 0 ? -1 : 1), Span.NONE));
    }
    return code;
  }

  private static Expr power(Expr base, double exponent) {
    return Exprs.call(MathFunction.POW, Type.DOUBLE, Stream.of(base, real(exponent)).toList());
  }

  private static Expr real(double value) {
    return Exprs.constant(value, Type.DOUBLE);
  }
}
