package org.polyad.core.emit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.polyad.core.Request;
import org.polyad.core.Routine;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Execution;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.For;
import org.polyad.core.ir.Stmt.Increment;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;

/** Builds small routines, all named f. */
public final class Programs {
  /** The place of whatever the user wrote. */
  public static final Span USER = new Span(new SourceFile("some/folder/f.c", "one\ntwo\n"), 4, 1);

  public static final Variable N = Variable.scalar("n", Type.INT, USER);
  public static final Variable M = Variable.scalar("m", Type.INT, USER);

  private Programs() {}

  public static Variable real(String name, Expr... extents) {
    return Variable.array(name, Type.DOUBLE, List.of(extents), USER);
  }

  public static Variable whole(String name) {
    return Variable.scalar(name, Type.INT, USER);
  }

  public static Variable shaped(String name, Variable.Layout layout, List<Optional<Expr>> extents) {
    return new Variable(name, Type.DOUBLE, extents, layout, USER);
  }

  public static Variable pointer(String name) {
    return shaped(name, Variable.Layout.NESTED, List.of(Optional.empty()));
  }

  /** Takes variables and Java's numbers for expressions. */
  public static Expr of(Object value) {
    return switch (value) {
      case Variable variable -> Exprs.load(variable);
      case Integer whole -> Exprs.integer(whole);
      case Double real -> new RealConst(real, Type.DOUBLE);
      default -> (Expr) value;
    };
  }

  public static Load at(Variable variable, Object... subscripts) {
    return Exprs.load(variable, Arrays.stream(subscripts).map(Programs::of).toList());
  }

  public static Expr op(Object left, String symbol, Object right) {
    return Exprs.binary(
        Arrays.stream(BinaryOp.values())
            .filter(op -> op.symbol().equals(symbol))
            .findFirst()
            .orElseThrow(),
        of(left),
        of(right));
  }

  public static Expr minus(Object value) {
    return Exprs.unary(UnaryOp.NEGATE, of(value));
  }

  public static Expr call(MathFunction function, Object... arguments) {
    return Exprs.call(function, Type.DOUBLE, Arrays.stream(arguments).map(Programs::of).toList());
  }

  public static Stmt declare(Variable variable) {
    return new Declare(variable, USER);
  }

  public static Stmt set(Load target, Object value) {
    return new Assign(target, Exprs.cast(target.type(), of(value)), USER);
  }

  public static Stmt add(Load target, Object value) {
    return new Increment(target, Exprs.cast(target.type(), of(value)), USER);
  }

  public static For loop(Variable counter, Object count, Stmt... body) {
    return new For(counter, of(0), op(count, "-", 1), 1, List.of(body), USER);
  }

  public static Execution threads(Variable... sums) {
    return new Execution.Threads(List.of(sums), Exprs.cast(Type.DOUBLE, op(N, "max", 1)), false);
  }

  public static Parameter.Plain value(Variable variable) {
    return Parameter.Plain.byValue(variable);
  }

  public static Parameter.Plain in(Variable variable) {
    return new Parameter.Plain(variable, Intent.IN, true, false);
  }

  public static Parameter.Plain inout(Variable variable) {
    return new Parameter.Plain(variable, Intent.INOUT, true, false);
  }

  public static Procedure procedure(List<Parameter> parameters, Stmt... body) {
    return new Procedure("f", parameters, Optional.empty(), List.of(), List.of(body), USER);
  }

  public static Procedure returning(Variable result, List<Parameter> parameters, Stmt... body) {
    return new Procedure("f", parameters, Optional.of(result), List.of(), List.of(body), USER);
  }

  public static Request request(Request.Mode mode, boolean parallel) {
    return new Request(
        mode,
        "f",
        Optional.empty(),
        Optional.empty(),
        false,
        parallel,
        OptionalInt.empty(),
        Map.of(),
        Request.DEFAULT_BUDGET);
  }

  public static Routine routine(Procedure procedure) {
    return routine(procedure, true, Map.of());
  }

  public static Routine routine(
      Procedure procedure, boolean parallel, Map<Variable, Routine.Range> used) {
    List<Routine.Role> roles =
        procedure.parameters().stream().<Routine.Role>map(Routine.Role.Original::new).toList();
    return new Routine(
        procedure,
        procedure,
        request(Request.Mode.PRIMAL, parallel),
        roles,
        List.of(),
        List.of(),
        used);
  }
}
