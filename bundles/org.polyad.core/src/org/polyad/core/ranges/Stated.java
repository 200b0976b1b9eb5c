package org.polyad.core.ranges;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.polyad.core.Request;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.normalize.Flattening;

/** What users say of the size of a parameter. Whoever relies on it needs a {@link Confinement}. */
public final class Stated {
  private Stated() {}

  /** The number of elements by {@code --extent}, or else by a C declarator. */
  public static Optional<Expr> count(Variable array, Request request) {
    return given(array, request).or(() -> array.declared().flatMap(Stated::declaredCount));
  }

  /** The number of elements by {@code --extent}. */
  public static Optional<Expr> given(Variable array, Request request) {
    return Optional.ofNullable(request.extents().get(array.name()))
        .filter(count -> array.layout() != Variable.Layout.ROWS)
        .map(Sides::signed);
  }

  /** Nothing for {@code u[1]}, which is old C for an array of any length. */
  public static Optional<Expr> declaredCount(Variable declared) {
    return declared
        .extents()
        .getFirst()
        .filter(rows -> !(rows instanceof IntConst known && known.value() <= 1))
        .map(rows -> declared.rank() == 1 ? Sides.signed(rows) : Flattening.count(declared));
  }

  /** Enough rows of a contiguous array for a number of elements. */
  public static Expr rows(Variable array, Expr count) {
    return Sides.rowOf(array).stream()
        .reduce(
            count,
            (rest, extent) -> {
              Expr width = Integers.max(Sides.signed(extent), Exprs.integer(1));
              return Integers.apply(
                  BinaryOp.DIVIDE, Integers.plus(Integers.plus(rest, width), -1), width);
            });
  }

  /** Gives the count of {@code --extent} to each address that a call takes without one. */
  public static Procedure withCounts(Procedure procedure, Request request) {
    Set<Variable> parameters = procedure.inScope();
    UnaryOperator<Argument> counted =
        argument ->
            argument instanceof Argument.Address(Load start, Optional<Expr> count, Intent intent)
                    && count.isEmpty()
                    && start.variable().rank() > 0
                    && parameters.contains(start.variable())
                ? new Argument.Address(
                    start,
                    given(start.variable(), request)
                        .map(all -> Integers.minus(all, Flattening.offset(start))),
                    intent)
                : argument;
    return procedure.withBody(
        Stmts.rewrite(
            procedure.body(),
            stmt ->
                List.of(
                    stmt instanceof Invoke call
                        ? new Invoke(
                            call.callee(),
                            call.arguments().stream().map(counted).toList(),
                            call.result(),
                            call.span())
                        : stmt)));
  }
}
