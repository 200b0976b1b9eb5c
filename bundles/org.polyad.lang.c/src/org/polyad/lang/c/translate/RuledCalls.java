package org.polyad.lang.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.algebra.Integers;
import org.polyad.core.algebra.Simplifier;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Type;
import org.polyad.core.library.Library;
import org.polyad.core.lower.Wrapper;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.common.Bessel;
import org.polyad.lang.c.common.LibraryHeaders;
import org.polyad.lang.c.lower.GivenDerivative;
import org.polyad.lang.c.syntax.Program;

/** Calls of BLAS and LAPACK, and of functions whose derivatives a pragma names. */
final class RuledCalls {
  private final Site site;
  private final Frame frame;
  private final IASTName name;
  private final Span span;
  private final Wrapper wrapper;

  /** The function that stands for the call, and what it is given. */
  record Wrapped(Callee callee, List<Operand> arguments) {}

  RuledCalls(Site site, IASTName name) {
    this.site = site;
    this.frame = site.frame();
    this.name = name;
    this.span = site.span();
    this.wrapper = new Wrapper(site.name(), span);
  }

  /** Nothing if no pragma is about the function. */
  Optional<Wrapped> byPragma() {
    Program program = frame.translation.program;
    return program
        .derivative(name.toString(), program.unit(name))
        .map(
            pragma ->
                given(
                    GivenDerivative.of(
                        program, name, frame.translation.residents.declarators(name), pragma)));
  }

  /** Nothing if it is no routine of those libraries, and no Bessel function. */
  Optional<Wrapped> byLibrary(boolean used) {
    return Library.shape(site.name())
        .map(shape -> routine(shape, used))
        .or(
            () ->
                Bessel.named(site.name())
                    .filter(any -> frame.translation.residents.declarators(name).isEmpty())
                    .map(this::bessel));
  }

  private Wrapped bessel(Bessel function) {
    List<Expr> arguments =
        function.converted(site.numbers(function.parameters().size())).stream()
            .map(value -> wrapper.value(value.type().isReal() ? "x" : "n", pinned(value)))
            .toList();
    return wrapped(
        Optional.of(Type.DOUBLE), result -> List.of(function.call(arguments, result, span)));
  }

  private Wrapped given(GivenDerivative function) {
    DataType.Code type = frame.translation.functions.undefined(name).type();
    List<Term> terms = site.arguments(type.parameters().size());
    List<Argument> arguments = new ArrayList<>();
    Map<Integer, Expr> integers = new HashMap<>();
    for (int at = 0; at < terms.size(); at++) {
      String wish = "argument" + (at + 1);
      if (type.parameters().get(at) instanceof DataType.PointerTo pointer) {
        Intent intent = pointer.readOnly() ? Intent.IN : Intent.INOUT;
        Address start = terms.get(at).address(span);
        Load first = wrapper.array(wish, start.as(pointer.target().leaf().pointer()), intent);
        arguments.add(
            new Argument.Address(
                first,
                function.isCount(at) ? Optional.of(Exprs.integer(1)) : evidentCount(start),
                intent));
        integers.put(at, first);
      } else {
        Expr value =
            wrapper.value(
                wish, pinned(terms.get(at).as(type.parameters().get(at), span).number(span)));
        arguments.add(new Argument.Value(value));
        integers.put(at, value);
      }
    }
    function
        .extents(integers)
        .forEach(
            (at, count) ->
                arguments.set(
                    at,
                    arguments.get(at) instanceof Argument.Address address
                        ? new Argument.Address(
                            address.start(), Optional.of(count), address.intent())
                        : arguments.get(at)));
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at) instanceof Argument.Address address && address.count().isEmpty()) {
        throw Rejection.at(
            span,
            "the extent of argument "
                + (at + 1)
                + " of "
                + name
                + " must be known in a program that is not inlined",
            "give it in the pragma, as in extent(x = n)");
      }
    }
    return wrapped(
        type.result() instanceof DataType.Scalar(Type result)
            ? Optional.of(result)
            : Optional.empty(),
        result -> List.of(new Invoke(function.external(), arguments, result, span)));
  }

  /** That of a null pointer, a string, a scalar or a whole array. */
  private static Optional<Expr> evidentCount(Address start) {
    return switch (start.unconverted()) {
      case Address.Null none -> Optional.of(Integers.ZERO);
      case Address.Of(Place.Named whole) when whole.type() instanceof DataType.Scalar ->
          Optional.of(Exprs.integer(1));
      case Address.Of(Place.Element(Place.Named whole, IntConst index))
          when whole.type() instanceof DataType.ArrayOf array
              && array.element() instanceof DataType.Scalar ->
          array
              .extent()
              .filter(IntConst.class::isInstance)
              .map(extent -> Integers.minus(extent, index));
      default -> Optional.empty();
    };
  }

  private Wrapped routine(Library.Shape shape, boolean used) {
    Optional<DataType.Code> declared =
        frame.translation.residents.declarators(name).isEmpty()
            ? Optional.empty()
            : Optional.of(frame.translation.functions.undefined(name).type());
    if (declared.isEmpty()) {
      LibraryHeaders.requireNarrow(frame.translation.program.unit(name), name, span);
    }
    List<DataType> types = declared.map(DataType.Code::parameters).orElse(List.of());
    List<Term> terms = site.arguments(types.isEmpty() ? site.count() : types.size());
    List<Argument> arguments = new ArrayList<>();
    for (int at = 0; at < terms.size(); at++) {
      // A pointer to void tells less than the argument does.
      boolean typed =
          !types.isEmpty()
              && !(types.get(at) instanceof DataType.PointerTo to
                  && to.target() instanceof DataType.Nothing);
      Term term = typed ? terms.get(at).as(types.get(at), span) : terms.get(at);
      arguments.add(
          at < shape.parameters().size()
              ? argument(at, shape.parameters().get(at), term, typed)
              : new Argument.Value(Integers.ZERO));
    }
    return wrapped(
        declared.isEmpty()
            ? shape.result()
            : declared.get().result() instanceof DataType.Scalar(Type result)
                ? Optional.of(result)
                : Optional.empty(),
        result ->
            Library.call(
                site.name(),
                arguments,
                result.filter(any -> used || shape.result().isPresent()),
                span));
  }

  private Argument argument(int at, Library.Expected expected, Term term, boolean typed) {
    if (expected.passing() == Library.Passing.VALUE && term.type() instanceof DataType.Scalar) {
      return new Argument.Value(
          wrapper.value(
              expected.name(),
              pinned(typed ? term.number(span) : Exprs.cast(expected.type(), term.number(span)))));
    }
    if (expected.passing() == Library.Passing.VALUE
        || !(term.type() instanceof DataType.PointerTo pointer
            && pointer.target().leaf() instanceof DataType.Scalar)) {
      throw Library.misfit(site.name(), at, expected, span);
    }
    Address start = term.address(span).as(pointer.target().leaf().pointer());
    if (expected.passing() == Library.Passing.REFERENCE) {
      return new Argument.Value(
          wrapper.value(
              expected.name(),
              start.unconverted() instanceof Address.Text(String text) && text.matches("[A-Za-z].*")
                  ? new IntConst(text.charAt(0), Type.CHAR)
                  : pinned(start.pointee().value().number())));
    }
    Intent intent = expected.passing() == Library.Passing.WRITTEN ? Intent.INOUT : Intent.IN;
    return new Argument.Address(
        wrapper.array(expected.name(), start, intent), Optional.empty(), intent);
  }

  private Expr pinned(Expr value) {
    return value instanceof Load ? value : Simplifier.simplify(frame.stable("given", value, span));
  }

  private Wrapped wrapped(Optional<Type> result, Function<Optional<Load>, List<Stmt>> body) {
    return new Wrapped(
        wrapper.callee(frame.translation.wrappers, result, body), wrapper.arguments());
  }
}
