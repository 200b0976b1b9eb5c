package org.polyad.core.derive.reverse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.polyad.core.algebra.Reals;
import org.polyad.core.derive.block.Accumulator;
import org.polyad.core.derive.block.Linearization;
import org.polyad.core.derive.block.Linearization.Output;
import org.polyad.core.derive.block.LocalJacobian;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.model.Accesses;
import org.polyad.core.model.Site;
import org.polyad.core.source.Span;
import org.polyad.core.tidy.Subexpressions;

/**
 * The adjoint of a block: the outputs' seeds times its Jacobian. That is accumulated in the reverse
 * sweep, from the values that the statements' own adjoints would need.
 */
record BlockAdjoint(Context context, ValueRecovery values, Accesses accesses, Ownership ownership) {
  List<Stmt> of(LocalJacobian jacobian) {
    Linearization block = jacobian.block();
    Accumulator accumulator =
        new Accumulator(
            jacobian, false, slope -> slope.fraction(part -> values.of(site(slope.stmt()), part)));
    boolean mayBeDiscarded =
        !block.statements().stream().filter(context.activity()::isActive).allMatch(context.kept());
    List<Stmt> code = new ArrayList<>(Subexpressions.shareAndInvert(accumulator.code()));
    List<Stmt> zeroing = new ArrayList<>();
    Map<Integer, Expr> terms = new TreeMap<>();
    for (Output output : block.outputs()) {
      Span span = block.vertices().get(output.vertex()).stmt().span();
      Load adjoint = adjointOf(block, output.vertex());
      Load seed =
          block.worksInPlace()
              ? Exprs.load(Variable.scalar("seed", block.type(), Span.NONE))
              : adjoint;
      if (block.worksInPlace()) {
        code.addAll(Stmts.define(seed.variable(), adjoint, span));
      }
      if (!output.adds()) {
        zeroing.add(new Assign(adjoint, Reals.zero(block.type()), span));
      }
      accumulator
          .entries()
          .into(output.vertex())
          .forEach(
              entry ->
                  terms.merge(
                      entry.from(), entry.label().timesSeed(seed, mayBeDiscarded), Reals::plus));
    }
    List<Stmt> increments =
        terms.entrySet().stream()
            .filter(term -> !Exprs.is(term.getValue(), 0))
            .map(term -> increment(block, term.getKey(), term.getValue()))
            .toList();
    code.addAll(
        block.worksInPlace()
            ? Stmts.concat(zeroing, increments)
            : Stmts.concat(increments, zeroing));
    return code;
  }

  private Stmt increment(Linearization block, int input, Expr value) {
    Stmt reader = block.vertices().get(input).stmt();
    return new Increment(
        adjointOf(block, input),
        value,
        ownership.mayCollide(reader, block.place(input)),
        reader.span());
  }

  private Load adjointOf(Linearization block, int vertex) {
    Site site = site(block.vertices().get(vertex).stmt());
    return context.derivatives().of(values.place(site, block.place(vertex), ValueRecovery.REVERSE));
  }

  private Site site(Stmt stmt) {
    return accesses.site(stmt);
  }
}
