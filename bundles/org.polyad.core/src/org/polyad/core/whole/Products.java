package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Carriers;
import org.polyad.core.calls.Flows;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Require;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Subprogram;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Writes the halves of a Hessian's product, which is the tangent of the adjoint. The forward half
 * computes the tangents too, and saves that of each real. The run has three planes of shadows: the
 * adjoints, the tangents, and the tangents of the adjoints.
 */
final class Products extends Halves {
  /** The helpers that work on one plane. */
  private static final Set<String> PLANAR =
      Set.of("erase", "erase_reals", "move", "copy", "follow_up");

  private final Tangents tangents;

  Products(Analysis known, Derived derived, Kernels kernels, Subprogram subprogram) {
    super(known, derived, kernels, subprogram);
    this.tangents = new Tangents(known, derived, kernels, subprogram, roots);
  }

  /** All directions share the adjoints. */
  @Override
  Place slope(Place local) {
    return local;
  }

  @Override
  Operand passed(Expr slope, List<Stmt> code, Span span) {
    return Operand.of(slope);
  }

  @Override
  Subprogram forwardHalf(List<Stmt> body) {
    return tangents.forwardHalf(body);
  }

  @Override
  List<Stmt> completed(List<Stmt> forward) {
    return Stmts.rewrite(forward, this::doubled);
  }

  @Override
  Subprogram reverseHalf(List<Stmt> body) {
    return ReverseTangents.of(super.reverseHalf(body), derived);
  }

  private List<Stmt> doubled(Stmt stmt) {
    if (Support.isCall(stmt, "save") && ((Call) stmt).arguments().getLast().type().isReal()) {
      List<Stmt> code = new ArrayList<>(List.of(stmt));
      Operand tangent =
          tangents.tangentOf(((Call) stmt).arguments().getLast().number(), code, stmt.span());
      code.add(
          tangent instanceof Address row
              ? Support.call(
                  "push_row", stmt.span(), row, Operand.of(new Expr.SizeOf(row.type().target())))
              : Support.save(tangent.number(), stmt.span()));
      return code;
    }
    return inEachPlane(stmt);
  }

  /** The adjoints come first, so that they come last in reverse. */
  static List<Stmt> inEachPlane(Stmt stmt) {
    return PLANAR.stream().noneMatch(helper -> Support.isCall(stmt, helper))
        ? List.of(stmt)
        : List.of(
            stmt, plane(1, stmt.span()), stmt, plane(2, stmt.span()), stmt, plane(0, stmt.span()));
  }

  static int planeOf(Routine.Kind kind) {
    return switch (kind) {
      case ADJOINT -> 0;
      case TANGENT -> 1;
      case PRODUCT -> 2;
    };
  }

  static Stmt plane(int number, Span span) {
    return Support.call("select", span, Support.number(number));
  }

  @Override
  List<Stmt> set(Place target, Expr value, Span span) {
    return Stmts.concat(
        smoothness(value, span), tangents.assignment(target, value, span).forward());
  }

  @Override
  List<Stmt> enter(Call call, Subprogram callee) {
    return Stmts.concat(
        IntStream.range(0, callee.parameters().size())
            .filter(at -> flows.hasDerivative(callee.parameters().get(at)))
            .mapToObj(at -> smoothness(call.arguments().get(at).number(), call.span()))
            .flatMap(List::stream)
            .toList(),
        tangents.call(call, callee).forward());
  }

  @Override
  Sweeps constant(Variable register, Span span) {
    return new Sweeps(
        tangents.constant(register, span).forward(), super.constant(register, span).reverse());
  }

  @Override
  Sweeps declaration(Declare declare) {
    return tangents.declaration(declare);
  }

  /**
   * At a singular point the curvature rests on other statements, which only a kernel's analysis
   * sees.
   */
  private List<Stmt> smoothness(Expr value, Span span) {
    Expr smooth = smooth(value);
    return smooth.equals(Exprs.TRUE)
        ? List.of()
        : List.of(
            new Require(
                smooth,
                "line " + span.line() + " is at a point where its second derivatives are not known",
                span));
  }

  private Expr smooth(Expr expr) {
    if (Flows.carriers(expr).stream().noneMatch(flows::hasDerivative)
        || Flows.placeOf(expr).isPresent()) {
      return Exprs.TRUE;
    }
    Optional<Expr.Select> choice = Carriers.asChoice(expr);
    if (choice.isPresent()) {
      List<Expr> arms = List.of(smooth(choice.get().whenTrue()), smooth(choice.get().whenFalse()));
      return arms.stream().allMatch(Exprs.TRUE::equals)
          ? Exprs.TRUE
          : Exprs.select(choice.get().condition(), arms.getFirst(), arms.getLast());
    }
    return Integers.all(
        Stream.concat(
                Carriers.operands(expr).stream().map(this::smooth),
                expr instanceof Expr.Call call ? Stream.of(regular(call)) : Stream.empty())
            .toList());
  }

  private static Expr regular(Expr.Call call) {
    Expr first = call.arguments().getFirst();
    Expr last = call.arguments().getLast();
    Function<Expr, Expr> nonzero =
        value -> Exprs.binary(BinaryOp.NOT_EQUAL, value, Reals.zero(value.type()));
    return switch (call.function()) {
      case SQRT, CBRT, FABS, COPYSIGN -> nonzero.apply(first);
      case HYPOT -> Exprs.binary(BinaryOp.OR, nonzero.apply(first), nonzero.apply(last));
      case ASIN, ACOS, ACOSH ->
          Exprs.binary(
              BinaryOp.NOT_EQUAL,
              new Expr.Call(MathFunction.FABS, List.of(first)),
              Exprs.constant(1, first.type()));
      case POW ->
          last instanceof RealConst power && power.value() >= 2
              ? Exprs.TRUE
              : Exprs.binary(
                  BinaryOp.OR,
                  nonzero.apply(first),
                  Exprs.binary(BinaryOp.GREATER_EQUAL, last, Exprs.constant(2, last.type())));
      default -> Exprs.TRUE;
    };
  }
}
