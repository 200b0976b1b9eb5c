package org.polyad.core.lower;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.algebra.Notation;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Span;

/**
 * Makes a kernel of one call in a whole program, where a library's rule or the user gives the
 * derivative. Constants become part of the kernel.
 *
 * <pre>
 * cblas_dscal(m-&gt;n, a, m-&gt;v, 1);      void cblas_dscal_call(int n, double alpha, double *x) { cblas_dscal(n, alpha, x, 1); }
 * </pre>
 */
public final class Wrapper {

  private final String name;
  private final Span span;
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<DataType> types = new ArrayList<>();
  private final List<Operand> given = new ArrayList<>();
  private final List<Object> pattern = new ArrayList<>();

  public Wrapper(String name, Span span) {
    this.name = name;
    this.span = span;
    pattern.add(name);
  }

  /** The next argument, which must be a constant or a register. */
  public Expr value(String wish, Expr value) {
    if (value instanceof IntConst || value instanceof RealConst) {
      pattern.add(value);
      return value;
    }
    Variable scalar = Variable.scalar(wish, value.type(), Span.NONE);
    add(Parameter.Plain.byValue(scalar), DataType.of(value.type()), Operand.of(value));
    return Exprs.load(scalar);
  }

  /** The next argument, which must lead to numbers. Gives the first. */
  public Load array(String wish, Address start, Intent intent) {
    DataType.Scalar element = (DataType.Scalar) start.type().target().leaf();
    Variable array =
        new Variable(
            wish, element.type(), List.of(Optional.empty()), Variable.Layout.NESTED, Span.NONE);
    DataType.PointerTo type = new DataType.PointerTo(element, intent == Intent.IN);
    add(new Parameter.Plain(array, intent, true, false), type, start.as(type));
    return Exprs.load(array, Integers.ZERO);
  }

  private void add(Parameter parameter, DataType type, Operand argument) {
    parameters.add(parameter);
    types.add(type);
    pattern.add(type);
    given.add(argument);
  }

  public List<Operand> arguments() {
    return List.copyOf(given);
  }

  /**
   * The function that takes the {@link #arguments}. Calls with the same constants share one.
   *
   * @param known those of the program so far
   * @param body writes the call, given the place of its result
   */
  public Callee callee(
      Map<List<Object>, Callee> known,
      Optional<Type> type,
      Function<Optional<Load>, List<Stmt>> body) {
    Optional<Variable> result = type.map(own -> Variable.scalar("result", own, Span.NONE));
    List<Stmt> code = body.apply(result.map(Exprs::load));
    List<Object> key =
        List.of(pattern, type, counts(code).values().stream().map(Notation::of).toList());
    if (!known.containsKey(key)) {
      String own = name.replaceFirst("_$", "") + "_call" + (known.size() + 1);
      known.put(
          key,
          new Callee(
              new DataType.Code(type.map(DataType::of).orElse(DataType.NOTHING), types, false),
              Home.Generated.KERNEL,
              new Procedure(own, parameters, result, List.of(), code, span)));
    }
    return known.get(key);
  }

  /**
   * How many elements a kernel may touch in each array that it hands on. Of another, it touches
   * one.
   */
  private static Map<Variable, Expr> counts(List<Stmt> body) {
    Map<Variable, Expr> counts = new LinkedHashMap<>();
    Stmts.all(body).stream()
        .flatMap(
            stmt -> stmt instanceof Invoke call ? Stmts.addresses(call).stream() : Stream.empty())
        .forEach(
            address ->
                counts.merge(
                    address.start().variable(),
                    Exprs.cast(Type.LONG, address.count().orElseThrow()),
                    Integers::max));
    return counts;
  }

  /** A call of such a function, with the result among its parameters. */
  public static Nest nest(Call call) {
    Procedure kernel = call.callee().flatMap(Callee::kernel).orElseThrow();
    Map<Variable, Expr> values = new LinkedHashMap<>();
    Map<Variable, Address> arrays = new LinkedHashMap<>();
    for (int at = 0; at < call.arguments().size(); at++) {
      Variable parameter = kernel.parts().get(at).variable();
      if (call.arguments().get(at) instanceof Address start) {
        arrays.put(parameter, start);
      } else {
        values.put(parameter, call.arguments().get(at).number());
      }
    }
    List<Parameter> all = new ArrayList<>(kernel.parameters());
    Map<Variable, Variable> registers = new LinkedHashMap<>();
    kernel
        .result()
        .ifPresent(
            result -> {
              all.add(new Parameter.Plain(result, Intent.INOUT, true, false));
              registers.put(result, ((Place.Register) call.result().orElseThrow()).variable());
            });
    return new Nest(
        new Procedure(
            kernel.name(), all, Optional.empty(), List.of(), kernel.body(), kernel.span()),
        values,
        registers,
        arrays,
        Exprs.TRUE);
  }

  /** For each array of such a nest, the offsets that it uses, in the terms of the program. */
  public static Map<Variable, Interval> ranges(Nest nest) {
    Map<Variable, Expr> counts = counts(nest.kernel().body());
    Map<Variable, Interval> ranges = new LinkedHashMap<>();
    nest.arrays()
        .keySet()
        .forEach(
            array ->
                ranges.put(
                    array,
                    new Interval(
                        Integers.ZERO,
                        Integers.plus(
                            Integers.max(
                                nest.outside(counts.getOrDefault(array, Exprs.integer(1))),
                                Integers.ZERO),
                            -1))));
    return ranges;
  }
}
