package org.polyad.core.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.polyad.core.Compilation;
import org.polyad.core.Routine;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Interval;
import org.polyad.core.calls.Region;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Expr.SizeOf;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Call;
import org.polyad.core.ir.Stmt.Declare;
import org.polyad.core.ir.Stmt.If;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.Variable;
import org.polyad.core.library.Library;
import org.polyad.core.lower.Nest;
import org.polyad.core.source.Span;
import org.polyad.core.usage.Usage;

/**
 * A nest with its derivative.
 *
 * @param derivative the tangent, or the adjoint without the value
 * @param primal present for the adjoint of a loop, whose forward half runs it
 * @param measuring gives the scalars in the ranges their values, in the terms of the program
 * @param ranges for each array, the offsets that it uses
 * @param withinRows for each table, whose offsets are those of rows, the further subscripts
 */
record Kernel(
    Nest nest,
    Compilation derivative,
    Optional<Compilation> primal,
    List<Stmt> measuring,
    Map<Variable, Interval> ranges,
    Map<Variable, List<Interval>> withinRows) {
  private static final int NEEDED = 32;
  private static final int INTACT = 64;

  Span span() {
    return nest.kernel().span();
  }

  Stream<Routine> routines() {
    return Stream.concat(primal.stream(), Stream.of(derivative)).map(Compilation::routine);
  }

  /** Whether its derivative uses a parameter. */
  boolean needs(Variable parameter) {
    Routine routine = derivative.routine();
    return Usage.mentioned(routine.procedure().body()).contains(parameter)
        || !parameter.type().isReal() && parameter.isScalar();
  }

  /** Tells the run of its arrays. */
  List<Stmt> parts(Analysis known, Roots roots, Predicate<Region> isIntact) {
    List<Stmt> code = new ArrayList<>(measuring);
    Set<Variable> written = Stmts.written(nest.kernel().body());
    nest.arrays()
        .forEach(
            (array, start) -> {
              Region region = known.regions().target(nest.numbers(array));
              boolean real = array.type().isReal();
              boolean active = real && known.flows().isActive(region);
              boolean intact = real && needs(array) && isIntact.test(region);
              int flags =
                  (active ? Support.ACTIVE : 0)
                      | (real && (!active || intact) ? Support.PASSIVE : 0)
                      | (written.contains(array) ? Support.WRITTEN : 0)
                      | (needs(array) ? NEEDED : 0)
                      | (intact ? INTACT : 0);
              code.add(
                  Support.call(
                      "part",
                      span(),
                      Stream.concat(
                              Stream.of(
                                  real ? roots.of(start) : Support.number(0),
                                  start,
                                  Operand.of(ranges.get(array).low()),
                                  Operand.of(ranges.get(array).high()),
                                  Operand.of(new SizeOf(DataType.of(array.type()))),
                                  Support.number(flags)),
                              withinRows.getOrDefault(array, List.of()).stream()
                                  .flatMap(side -> Stream.of(side.low(), side.high()))
                                  .map(Operand::of))
                          .toArray(Operand[]::new)));
            });
    return code;
  }

  /** For a call, which has no other derivative. A library takes panels of one matrix. */
  Stmt openCall() {
    return Support.call(
        "open_call", span(), Support.number(Library.calls(nest.kernel().body()).isEmpty() ? 0 : 1));
  }

  /**
   * Sets a flag if the kernel may take the place of the loop, which it then must.
   *
   * @param claims further tests, which may name its ranges
   * @param before what must then precede it, and may name its ranges
   */
  List<Stmt> test(Load fits, List<Expr> claims, List<Stmt> parts, List<Stmt> before) {
    List<Stmt> code = new ArrayList<>(parts.subList(0, measuring.size()));
    List<Stmt> opening =
        Stmts.concat(
            parts.subList(measuring.size(), parts.size()),
            List.of(new Assign(fits, Support.ask("fits", Type.BOOL), span())));
    code.addAll(
        claims.isEmpty()
            ? opening
            : List.of(new If(Integers.all(claims), opening, List.of(), span())));
    if (!before.isEmpty()) {
      code.add(new If(fits, before, List.of(), span()));
    }
    Expr guard = Integers.all(Stream.concat(Stream.of(nest.guard()), finiteScalars()).toList());
    return Stmts.concat(
        List.of(new Declare(fits.variable(), span())),
        guard.equals(Exprs.TRUE) ? code : List.of(new If(guard, code, List.of(), span())));
  }

  /** The adjoint's plain products would make NaN of an infinity that the program discards later. */
  private Stream<Expr> finiteScalars() {
    return nest.kernel().parts().stream()
        .map(Parameter.Plain::variable)
        .filter(one -> primal.isPresent() && one.isScalar() && one.type().isReal() && needs(one))
        .map(one -> new Expr.Call(MathFunction.FABS, List.of(nest.outside(Exprs.load(one)))))
        .map(
            size ->
                Exprs.binary(
                    BinaryOp.LESS_EQUAL,
                    size,
                    new Expr.RealConst(
                        size.type() == Type.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE,
                        size.type())));
  }

  /**
   * Calls one of its routines.
   *
   * @param scalars gives the argument for a scalar parameter, and {@code slopes} that for its
   *     derivative
   */
  Stmt call(
      Compilation which, Function<Variable, Operand> scalars, Function<Variable, Operand> slopes) {
    List<Variable> arrays = List.copyOf(nest.arrays().keySet());
    List<Operand> arguments = new ArrayList<>();
    // What copies an array to a GPU asks the run for its range.
    boolean remote = which.routine().request().device();
    if (remote) {
      arguments.add(Support.RUN.place().value());
    }
    for (Routine.Role role : which.routine().roles()) {
      if (role instanceof Routine.Role.Added) {
        arguments.add(Operand.of(Support.ask("width", Type.INT)));
        continue;
      }
      boolean original = role instanceof Routine.Role.Original;
      Variable parameter =
          (role instanceof Routine.Role.Original(Parameter own)
                  ? own
                  : ((Routine.Role.Derivative) role).parameter())
              .parts()
              .getFirst()
              .variable();
      Operand part = Support.number(arrays.indexOf(parameter));
      arguments.add(
          !arrays.contains(parameter)
              ? (original ? scalars : slopes).apply(parameter)
              : remote ? part : Support.address(original ? "values" : "slopes", part));
    }
    return new Call(
        new Address.Entry(
            new Callee(
                which.routine().procedure().name(),
                new DataType.Code(DataType.NOTHING, List.of(), true),
                Callee.Nature.CONTAINED,
                Home.Generated.KERNEL,
                false)),
        arguments,
        Optional.empty(),
        span());
  }

  /** The argument for a scalar parameter, where the loop stands. */
  Operand argument(Variable parameter) {
    return nest.registers().get(parameter) instanceof Variable register
        ? new Place.Register(register).address()
        : Operand.of(nest.values().get(parameter));
  }

  /** Computes the values of a loop, and no derivative. */
  Stmt run() {
    return call(primal.orElseThrow(), this::argument, this::argument);
  }

  Stmt close(boolean carries) {
    return Support.call("close", span(), Support.number(carries ? 1 : 0));
  }
}
