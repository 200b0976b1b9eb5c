package org.polyad.core.whole;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Binary;
import org.polyad.core.ir.Expr.Fetch;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmt.Store;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Has the run sum a reverse half's narrow adjoints in a wider type. A million terms in a float
 * would lose most of their digits.
 *
 * <pre>
 * *wb += x * sb;      polyad_sum_float(run, wb, x * sb);
 * </pre>
 */
final class ExactSums {
  private final Type wide;

  private ExactSums(Type wide) {
    this.wide = wide;
  }

  /** The type in which a program's slopes are summed. */
  static Type typeFor(Analysis known) {
    return known.program().subprograms().stream()
            .flatMap(subprogram -> Stmts.all(subprogram.body()).stream())
            .flatMap(stmt -> Flows.target(stmt).stream())
            .anyMatch(
                place ->
                    place.type().equals(DataType.of(Type.LONG_DOUBLE))
                        && known.flows().hasDerivative(place))
        ? Type.LONG_DOUBLE
        : Type.DOUBLE;
  }

  static Subprogram apply(Subprogram half, Type wide) {
    return half.withBody(new ExactSums(wide).block(half.body(), register -> false));
  }

  /** The test tells the registers whose sums outlast a round of the loop around. */
  private List<Stmt> block(List<Stmt> block, Predicate<Variable> outlasts) {
    return block.stream().map(stmt -> statement(stmt, outlasts)).toList();
  }

  private Stmt statement(Stmt stmt, Predicate<Variable> outlasts) {
    return switch (stmt) {
      case Increment add when isNarrow(add.value()) && outlasts.test(add.target().variable()) ->
          sum(new Place.Register(add.target().variable()), add.value(), stmt.span());
      case Store(Place target, Operand.Number(Binary sum), Span span)
          when isNarrow(sum) && sum.op() == BinaryOp.ADD && sum.left().equals(new Fetch(target)) ->
          sum(target, sum.right(), span);
      default ->
          Stmts.mapBlocks(
              stmt,
              inner ->
                  block(
                      inner,
                      stmt instanceof If ? outlasts : Predicate.not(restarted(inner)::contains)));
    };
  }

  private boolean isNarrow(Expr term) {
    return term.type().isReal() && term.type().bytes() < wide.bytes();
  }

  private static Set<Variable> restarted(List<Stmt> round) {
    Set<Variable> found = Stmts.declared(round);
    round.forEach(
        stmt -> {
          if (stmt instanceof Assign assign) {
            found.add(assign.target().variable());
          }
        });
    return found;
  }

  private static Stmt sum(Place adjoint, Expr term, Span span) {
    return Support.call(
        "sum_" + term.type().name().toLowerCase(Locale.ROOT),
        span,
        adjoint.address(),
        Operand.of(term));
  }
}
