package org.polyad.core.library;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.BinaryOp;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Holds the arguments of a source's call against a routine's parameters, and writes the call. */
record Binding(Symbol named, List<Argument> arguments, Span span) {
  /** In the order of the source. */
  static List<Formal> formals(Symbol symbol) {
    return symbol.fortran() && symbol.isLapack()
        ? Stream.concat(symbol.formals().stream(), Stream.of(Formal.RESULT)).toList()
        : symbol.formals();
  }

  List<Stmt> statements(Optional<Load> result) {
    Map<Formal, Expr> given = given();
    Symbol symbol =
        new Symbol(
            named.operation(),
            named.fortran(),
            named.real(),
            Objects.requireNonNull(given.get(Formal.N)).type());
    result.ifPresent(place -> given.put(Formal.RESULT, checkedResult(symbol, place)));
    given.forEach((formal, value) -> check(symbol, formal, value.type()));
    Script script = new Script(symbol, span);
    given.replaceAll(
        (formal, value) ->
            formal.kind() == Formal.Kind.REAL && !isScalar(value)
                ? script.define(formal.spelling(), Simplifier.simplify(value))
                : value);
    Optional<Load> elsewhere =
        Optional.ofNullable((Load) given.get(Formal.RESULT)).filter(place -> !isScalar(place));
    if (symbol.result().isPresent()
        && (elsewhere.isPresent() || !given.containsKey(Formal.RESULT))) {
      given.put(Formal.RESULT, script.declare(symbol.stem() + "_result", symbol.result().get()));
    }
    if (symbol.operation() == Operation.GESV) {
      factoriseAndSolve(symbol, given, script);
    } else {
      script.add(new LibraryCall(symbol, given).statement(span));
    }
    elsewhere.ifPresent(
        place -> script.assign(place, Objects.requireNonNull(given.get(Formal.RESULT))));
    return script.statements();
  }

  private static boolean isScalar(Expr value) {
    return value instanceof Load load && load.variable().isScalar();
  }

  /** The lengths of options that Fortran hides behind the other arguments are dropped. */
  private Map<Formal, Expr> given() {
    List<Formal> formals = formals(named);
    long hidden =
        formals.stream().filter(one -> named.fortran() && one.kind() == Formal.Kind.OPTION).count();
    if (arguments.size() != formals.size() && arguments.size() != formals.size() + hidden) {
      throw misfit(" takes " + formals.size() + " arguments, but is given " + arguments.size());
    }
    Map<Formal, Expr> given = new EnumMap<>(Formal.class);
    for (int at = 0; at < formals.size(); at++) {
      Formal formal = formals.get(at);
      given.put(
          formal,
          switch (arguments.get(at)) {
            case Argument.Address address -> address.start();
            case Argument.Value(Expr value) when !formal.isArray() && formal != Formal.RESULT ->
                value;
            default -> throw misfit(" needs the address of numbers as argument " + (at + 1));
          });
    }
    return given;
  }

  private Load checkedResult(Symbol symbol, Load place) {
    if (symbol.result().isEmpty() || formals(symbol).contains(Formal.RESULT)) {
      throw misfit(" returns no value");
    }
    return place;
  }

  private void check(Symbol symbol, Formal formal, Type type) {
    boolean fits =
        formal.kind() == Formal.Kind.OPTION
            ? !type.isReal()
            : type == symbol.type(formal) && (type.isReal() || type.isExactInteger());
    if (!fits) {
      int position = formals(symbol).indexOf(formal);
      throw misfit(
          " has another type for its " + (position < 0 ? "result" : "argument " + (position + 1)));
    }
  }

  private Rejection misfit(String cause) {
    return Rejection.at(span, "the library's " + named.name() + cause, Library.REMEDY);
  }

  /** In two calls, so that the factors have derivatives only if the matrix varies. */
  private void factoriseAndSolve(Symbol symbol, Map<Formal, Expr> given, Script script) {
    LibraryCall whole = new LibraryCall(symbol, given);
    Map<Formal, Expr> factoring = new EnumMap<>(given);
    factoring.put(Formal.M, whole.get(Formal.N));
    factoring.put(Formal.C, whole.get(Formal.A));
    factoring.put(Formal.LDC, whole.get(Formal.LDA));
    script.add(new LibraryCall(symbol.sibling(Operation.GETRF), factoring).statement(span));
    Map<Formal, Expr> solving = new EnumMap<>(given);
    solving.put(Formal.TRANSA, symbol.option(Formal.TRANSA, Flag.NO));
    script.when(
        BinaryOp.EQUAL,
        whole.get(Formal.RESULT),
        Integers.ZERO,
        () ->
            script.add(new LibraryCall(symbol.sibling(Operation.GETRS), solving).statement(span)));
  }
}
