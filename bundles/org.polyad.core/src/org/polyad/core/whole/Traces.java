package org.polyad.core.whole;

import java.util.List;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.source.Span;

/**
 * Records the graph from which a sparse Jacobian is read. In the place of its tangent, each real
 * has the number of the node that computed it.
 *
 * <pre>
 * y = sin(x) * z;      edge(&amp;xd, cos(x) * z); edge(&amp;zd, sin(x)); node(&amp;yd); y = sin(x) * z;
 * </pre>
 */
final class Traces extends Tangents {
  Traces(Analysis known, Derived derived, Kernels kernels, Subprogram subprogram) {
    super(known, derived, kernels, subprogram, new Roots(known));
  }

  @Override
  Sweeps assignment(Place target, Expr value, Span span) {
    return Sweeps.forward(
        Stmts.concat(
            node(tangent(target, "out"), value, span),
            List.of(target.set(Operand.of(value), span))));
  }

  @Override
  Operand tangentOf(Expr value, List<Stmt> code, Span span) {
    Place number = Place.local("argument", DataType.of(value.type()), false, Span.NONE);
    code.add(number.declaration(span));
    code.addAll(node(number, value, span));
    return number.value();
  }

  private List<Stmt> node(Place number, Expr value, Span span) {
    return Stmts.concat(
        new Formula(value, flows::hasDerivative, span)
            .slopes(
                (operand, slope) ->
                    Support.call(
                        "edge", span, tangent(operand, "in").address(), Operand.of(slope))),
        List.of(Support.call("node", span, number.address())));
  }
}
