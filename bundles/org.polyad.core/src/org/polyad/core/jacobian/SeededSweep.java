package org.polyad.core.jacobian;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Routine;
import org.polyad.core.Routine.Role;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Note;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Freshen;
import org.polyad.core.vector.Derived;
import org.polyad.core.vector.Widening;

/** A tangent or an adjoint in some directions, whose derivatives are locals of its caller. */
final class SeededSweep {
  private final Compilation compilation;
  private final Routine routine;
  private final Expr count;
  private final Map<Variable, Variable> localOfSource = new LinkedHashMap<>();
  private final Map<Variable, Variable> localOfDerivative = new HashMap<>();

  /** The count is an INT that keeps its value. */
  SeededSweep(Compilation compilation, Matrix matrix, Expr count) {
    this.compilation = compilation;
    this.routine = compilation.routine();
    this.count = count;
    Derived.in(routine)
        .forEach(
            (source, derivative) -> {
              List<Expr> extents = Objects.requireNonNull(matrix.shapes().get(source)).extents();
              Variable local =
                  isSingle()
                      ? Variable.array(derivative.name(), derivative.type(), extents, Span.NONE)
                      : Widening.local(derivative, extents, count);
              localOfSource.put(source, local);
              localOfDerivative.put(derivative, local);
            });
  }

  private boolean isSingle() {
    return Exprs.is(count, 1);
  }

  /** Where the derivative of an element is, in one direction. */
  Load at(Side.Element element, Expr direction) {
    return Exprs.load(
        Objects.requireNonNull(localOfSource.get(element.variable())),
        isSingle()
            ? element.subscripts()
            : Stream.concat(element.subscripts().stream(), Stream.of(direction)).toList());
  }

  List<Stmt> eachDirection(Function<Expr, Stmt> code) {
    return List.of(
        isSingle()
            ? code.apply(Integers.ZERO)
            : Widening.loop(count, direction -> List.of(code.apply(direction)), Span.NONE));
  }

  /** Gives each element of a side a seed of 1 in one direction, and runs the derivative. */
  List<Stmt> run(Side seeded, UnaryOperator<Expr> directionOfNumber) {
    List<Stmt> body = body();
    return Steps.joined(
        List.of(Steps.note("Seeds")),
        localOfSource.values().stream().map(Steps::declare).toList(),
        seeded.visit(
            routine.request().parallel(),
            element ->
                List.of(
                    Steps.set(at(element, directionOfNumber.apply(element.number())), Steps.ONE))),
        body.isEmpty() || body.getFirst() instanceof Note
            ? List.of()
            : List.of(Steps.note("Sweep")),
        body);
  }

  /** A tangent has a local for the original's result, which its caller returns. */
  private List<Stmt> body() {
    List<Stmt> body =
        Freshen.apply(
            isSingle()
                ? Stmts.replace(routine.procedure().body(), localOfDerivative)
                : Widening.apply(routine, compilation.report(), localOfDerivative, count),
            routine.original().inScope());
    int place = routine.roles().indexOf(new Role.Result());
    return place < 0
        ? body
        : Stmts.replace(
            body,
            Map.of(
                routine.procedure().parameters().get(place).parts().getFirst().variable(),
                routine.original().result().orElseThrow()));
  }
}
