package org.polyad.core.schedule.parallel;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.Select;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.ir.Vouched;
import org.polyad.core.model.Access;
import org.polyad.core.model.Conflict;
import org.polyad.core.model.Frame;
import org.polyad.core.model.LoopModel;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;

/**
 * Finds loops over the rows of a compressed matrix, whose inner loops run from {@code start[i]} to
 * just before {@code start[i + 1]}. If those starts never fall, which is tested at run time, no two
 * rows share a position.
 */
public final class Segments {
  private Segments() {}

  /** The test, and two versions of the loop, if that rids the first of some of its races. */
  public static Optional<List<Stmt>> versions(
      LoopModel model, List<Conflict> races, UnaryOperator<List<Stmt>> schedule) {
    For rows = model.loop();
    Optional<For> row =
        rows.body().stream()
            .flatMap(Segments::unguarded)
            .filter(For.class::isInstance)
            .map(For.class::cast)
            .filter(inner -> isRow(inner, model))
            .findFirst();
    if (!(rows.execution() instanceof Execution.InOrder)
        || Math.abs(rows.step()) != 1
        || row.isEmpty()) {
      return Optional.empty();
    }
    Set<Variable> apart = Stmts.written(rows.body());
    apart.removeIf(
        array ->
            array.rank() == 0
                || !model.accesses().to(array).stream()
                    .allMatch(access -> staysIn(row.get(), access)));
    if (races.stream().noneMatch(race -> apart.contains(race.variable()))
        || races.stream()
            .anyMatch(
                race ->
                    !apart.contains(race.variable()) && race.kind() != Conflict.Kind.REDUCTION)) {
      return Optional.empty();
    }
    Span span = rows.span();
    Load falls = Exprs.load(Variable.scalar("overlapping_rows", Type.LONG, Span.NONE));
    Expr falling =
        Integers.apply(BinaryOp.GREATER, row.get().low(), Integers.plus(row.get().high(), 1));
    Set<Variable> taken = Stmts.declared(List.of(rows));
    List<Stmt> test =
        Freshen.apply(
            List.of(
                new Declare(falls.variable(), span),
                rows.withBody(List.of(new Increment(falls, Exprs.cast(Type.LONG, falling), span)))),
            taken);
    return Optional.of(
        Stmts.concat(
            schedule.apply(test),
            List.of(
                new If(
                    Integers.apply(BinaryOp.EQUAL, falls, Integers.ZERO),
                    schedule.apply(
                        List.of(rows.run(new Execution.Independent(Vouched.owning(apart))))),
                    Freshen.apply(List.of(rows), taken),
                    span))));
  }

  /** The loops under a comparison that reads all that their bounds read; or else the statement. */
  private static Stream<Stmt> unguarded(Stmt stmt) {
    if (stmt instanceof If guard
        && guard.condition() instanceof Binary test
        && test.op().isComparison()
        && !Exprs.contains(test, Select.class::isInstance)) {
      return guard.whenTrue().stream()
          .filter(
              inner ->
                  Stmts.operands(inner).stream()
                      .allMatch(bound -> Exprs.loads(test).containsAll(Exprs.loads(bound))));
    }
    return Stream.of(stmt);
  }

  /** Whether a loop ends just before the next iteration's would start. */
  private static boolean isRow(For inner, LoopModel model) {
    Variable counter = model.loop().counter();
    Expr next =
        Simplifier.simplify(
            Exprs.substitute(inner.low(), Map.of(counter, Integers.plus(Exprs.load(counter), 1))));
    return !Integers.isHarmless(inner.low())
        && Exprs.is(Integers.minus(next, inner.high()), 1)
        && !Exprs.reads(
            inner.low(),
            variable -> !variable.equals(counter) && !model.accesses().leavesAlone(variable));
  }

  private static boolean staysIn(For row, Access access) {
    return Frame.countedLoops(access.site().frames()).stream()
        .skip(1)
        .anyMatch(
            inner ->
                inner.low().equals(row.low())
                    && inner.high().equals(row.high())
                    && !access.anywhere()
                    && access.load().subscripts().getFirst().equals(Exprs.load(inner.counter())));
  }
}
