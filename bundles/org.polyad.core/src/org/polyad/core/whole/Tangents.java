package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyad.core.algebra.Reals;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.Nest;
import org.polyad.core.source.Span;

/** Puts the tangent of each statement of a procedure in front of it. */
sealed class Tangents extends Transformation permits Traces {
  Tangents(Analysis known, Derived derived, Kernels kernels, Subprogram subprogram, Roots roots) {
    super(known, derived, kernels, subprogram, roots, "d");
  }

  @Override
  List<Subprogram> procedures() {
    return List.of(forwardHalf(logging.body(kinds.body(block(subprogram.body()).forward()))));
  }

  Subprogram forwardHalf(List<Stmt> body) {
    return forwardHalf(body, place -> activeRegister(place).map(register -> tangent(place, "in")));
  }

  Place tangent(Place place, String helper) {
    return place instanceof Place.Register(Variable variable)
        ? new Place.Register(derivative(variable))
        : Support.address(helper, roots.of(place), place.address())
            .as(place.type().pointer())
            .pointee();
  }

  @Override
  Sweeps assignment(Place target, Expr value, Span span) {
    return Sweeps.forward(
        new Formula(value, flows::hasDerivative, span)
            .tangent(target, tangent(target, "out"), place -> tangent(place, "in")));
  }

  @Override
  Sweeps constant(Variable register, Span span) {
    return Sweeps.forward(
        List.of(new Assign(Exprs.load(derivative(register)), Reals.zero(register.type()), span)));
  }

  @Override
  Sweeps declaration(Declare declare) {
    return Sweeps.forward(
        List.of(new Declare(derivative(declare.variable()), declare.span()), declare));
  }

  @Override
  Sweeps control(Stmt stmt) {
    return Sweeps.forward(List.of(Stmts.mapBlocks(stmt, inner -> block(inner).forward())));
  }

  @Override
  Sweeps call(Call call, Subprogram callee) {
    Span span = call.span();
    List<Stmt> code = new ArrayList<>();
    Map<Integer, List<Operand>> tangents = new HashMap<>();
    for (int at = 0; at < callee.parameters().size(); at++) {
      if (flows.hasDerivative(callee.parameters().get(at))) {
        tangents.put(at, List.of(tangentOf(call.arguments().get(at).number(), code, span)));
      }
    }
    boolean returns = callee.result().filter(flows::hasDerivative).isPresent();
    List<Operand> last =
        !returns
            ? List.of()
            : List.of(
                call.result()
                    .filter(flows::hasDerivative)
                    .map(result -> tangent(result, "out"))
                    .orElseGet(
                        () -> slope(unused(callee.result().orElseThrow().type(), code, span)))
                    .address());
    code.addAll(forwardCall(call, callee, at -> tangents.getOrDefault(at, List.of()), last));
    return Sweeps.forward(returns ? code : Stmts.concat(code, constantResult(call).forward()));
  }

  @Override
  Sweeps choice(Load flag, Sweeps whenTrue, Sweeps whenFalse, Span span) {
    return Sweeps.forward(List.of(new If(flag, whenTrue.forward(), whenFalse.forward(), span)));
  }

  @Override
  Sweeps kernel(Kernel kernel, Supplier<List<Stmt>> primal) {
    List<Stmt> code = new ArrayList<>();
    Nest nest = kernel.nest();
    code.add(
        kernel.call(
            kernel.derivative(),
            kernel::argument,
            parameter ->
                nest.registers().get(parameter) instanceof Variable register
                    ? new Place.Register(derivative(register)).address()
                    : tangentOf(nest.values().get(parameter), code, kernel.span())));
    code.add(kernel.close(true));
    return Sweeps.forward(code);
  }

  Operand tangentOf(Expr value, List<Stmt> code, Span span) {
    Place unneeded = Place.local("argument", DataType.of(value.type()), false, Span.NONE);
    List<Stmt> steps =
        new Formula(value, flows::hasDerivative, span)
            .tangent(unneeded, unneeded, place -> tangent(place, "in"));
    code.addAll(steps.subList(0, steps.size() - 2));
    return passed(((Assign) steps.get(steps.size() - 2)).value(), code, span);
  }
}
