package org.polyad.core.derive.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Reals;
import org.polyad.core.analysis.Activity;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;
import org.polyad.core.library.Saving;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Differentiates calls of functions whose bodies are not seen, by users' pragmas or by rules. */
public record Calls(Derivatives derivatives) {
  /** Whether a call writes a useful value that has a derivative. */
  public static boolean touchesDerivatives(
      Invoke invoke, Activity activity, Derivatives derivatives) {
    return activity.isUseful(invoke)
        && Stmts.targets(invoke).stream().anyMatch(target -> derivatives.has(target.variable()));
  }

  /** How many elements the callee may touch. */
  static Expr count(Invoke invoke, Argument.Address address) {
    Variable variable = address.start().variable();
    if (variable.isScalar()) {
      return Exprs.integer(1);
    }
    return address
        .count()
        .or(
            () ->
                variable
                    .extents()
                    .getFirst()
                    .filter(extent -> variable.rank() == 1)
                    .map(extent -> Integers.minus(extent, address.start().subscripts().getFirst())))
        .orElseThrow(
            () ->
                Rejection.at(
                    invoke.span(),
                    "it is not known how many elements of "
                        + variable.name()
                        + " "
                        + invoke.callee().name()
                        + " uses",
                    "give the count in the pragma that names its derivatives, or with --extent "
                        + variable.name()
                        + "=COUNT"));
  }

  /** Replaces the call. */
  public List<Stmt> tangent(Invoke invoke, Activity activity, UnaryOperator<Expr> tangentOf) {
    if (invoke.callee().hasRule()) {
      return activity.isActive(invoke)
          ? Library.tangent(invoke, slopes(invoke, activity), tangentOf)
          : Stmts.concat(zeroedResult(invoke), List.of(invoke));
    }
    if (!invoke.callee().hasDerivative()) {
      return Stmts.concat(List.of(invoke), constantResult(invoke));
    }
    List<Stmt> code = new ArrayList<>();
    List<Argument> arguments = new ArrayList<>();
    for (Argument argument : invoke.arguments()) {
      arguments.add(argument);
      if (argument instanceof Argument.Value(Expr value) && value.type().isReal()) {
        arguments.add(new Argument.Value(tangentOf.apply(value)));
      } else if (argument instanceof Argument.Address address && address.start().type().isReal()) {
        arguments.add(derivative(invoke, address, address.intent(), code));
      }
    }
    Optional<Load> result = invoke.result();
    if (result.isPresent() && result.get().type().isReal()) {
      arguments.add(new Argument.Address(result.get(), Optional.of(Exprs.integer(1)), Intent.OUT));
      result = result.filter(target -> derivatives.has(target.variable())).map(derivatives::of);
    }
    code.add(
        new Invoke(
            given(invoke, invoke.callee().tangent(), "tangent"), arguments, result, invoke.span()));
    return code;
  }

  /**
   * The reversed code.
   *
   * @param resolved the call, with the values that it had
   * @param copies what stands for some of its arguments, by their numbers
   */
  public List<Stmt> adjoint(
      Invoke invoke, Invoke resolved, Map<Integer, Load> copies, Spread transposition) {
    if (!invoke.callee().hasDerivative()) {
      return constantResult(resolved);
    }
    List<Stmt> before = new ArrayList<>();
    List<Stmt> after = new ArrayList<>();
    List<Argument> arguments = new ArrayList<>();
    for (int at = 0; at < invoke.arguments().size(); at++) {
      Argument argument = resolved.arguments().get(at);
      arguments.add(
          argument instanceof Argument.Address address
              ? new Argument.Address(
                  copies.getOrDefault(at, address.start()), address.count(), address.intent())
              : argument);
      if (invoke.arguments().get(at) instanceof Argument.Value(Expr value)
          && value.type().isReal()) {
        Load adjoint = Exprs.load(Variable.scalar("argumentb", value.type(), Span.NONE));
        before.add(new Declare(adjoint.variable(), invoke.span()));
        arguments.add(new Argument.Address(adjoint, Optional.of(Exprs.integer(1)), Intent.INOUT));
        after.addAll(transposition.spread(value, adjoint));
      } else if (argument instanceof Argument.Address address && address.start().type().isReal()) {
        arguments.add(derivative(invoke, address, Intent.INOUT, before));
      }
    }
    resolved
        .result()
        .filter(result -> result.type().isReal())
        .ifPresent(
            result -> {
              Variable seed = Variable.scalar("seed", result.type(), Span.NONE);
              before.addAll(
                  Stmts.define(
                      seed,
                      derivatives.has(result.variable())
                          ? derivatives.of(result)
                          : Reals.zero(result.type()),
                      invoke.span()));
              before.addAll(zeroed(result, invoke.span()));
              arguments.add(new Argument.Value(Exprs.load(seed)));
            });
    before.add(
        new Invoke(
            given(invoke, invoke.callee().adjoint(), "adjoint"),
            arguments,
            Optional.empty(),
            invoke.span()));
    return Stmts.concat(before, after);
  }

  /** The reversed code of a call that has a rule: see {@link Library#adjoint}. */
  public List<Stmt> adjointByRule(
      Invoke invoke,
      Invoke resolved,
      Activity activity,
      Function<Saving.Need, Optional<Variable>> copies,
      Spread spread) {
    return activity.isActive(invoke)
        ? Library.adjoint(invoke, resolved, slopes(invoke, activity), copies, spread::spread)
        : zeroedResult(resolved);
  }

  private Library.Slopes slopes(Invoke invoke, Activity activity) {
    return new Library.Slopes(new Varied(activity, invoke)::test, derivatives::of);
  }

  private static External given(Invoke invoke, Optional<External> derivative, String kind) {
    return derivative.orElseThrow(
        () ->
            Rejection.at(
                invoke.span(),
                "no " + kind + " of " + invoke.callee().name() + " is known",
                "name one in the pragma that gives its derivatives"));
  }

  /** An argument without a derivative gets zeros for one. */
  private Argument derivative(
      Invoke invoke, Argument.Address address, Intent intent, List<Stmt> before) {
    Variable variable = address.start().variable();
    if (derivatives.has(variable)) {
      return new Argument.Address(derivatives.of(address.start()), address.count(), intent);
    }
    Variable size = Variable.scalar(variable.name() + "_count", Type.LONG, Span.NONE);
    Variable zeros =
        Variable.array(
            variable.name() + "_zeros", variable.type(), List.of(Exprs.load(size)), Span.NONE);
    before.addAll(Stmts.define(size, count(invoke, address), invoke.span()));
    before.add(new Declare(zeros, invoke.span()));
    return new Argument.Address(Exprs.load(zeros, Integers.ZERO), address.count(), intent);
  }

  /** What it reaches unseen has been shown to carry no derivative through it: see UnseenFlows. */
  private List<Stmt> constantResult(Invoke invoke) {
    for (Argument argument : invoke.arguments()) {
      if (argument instanceof Argument.Address address
          && address.intent() != Intent.IN
          && derivatives.has(address.start().variable())) {
        throw Rejection.at(
            invoke.span(),
            invoke.callee().name()
                + " may write "
                + address.start().variable().name()
                + ", and its derivative is not known",
            "name its derivatives in a pragma");
      }
    }
    return zeroedResult(invoke);
  }

  private List<Stmt> zeroedResult(Invoke invoke) {
    return invoke.result().map(result -> zeroed(result, invoke.span())).orElse(List.of());
  }

  private List<Stmt> zeroed(Load target, Span span) {
    return derivatives.has(target.variable())
        ? List.of(new Assign(derivatives.of(target), Reals.zero(target.type()), span))
        : List.of();
  }
}
