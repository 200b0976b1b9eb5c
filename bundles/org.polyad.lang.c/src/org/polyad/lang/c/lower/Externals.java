package org.polyad.lang.c.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTFunctionDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTStandardFunctionDeclarator;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Intent;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.memory.Numeric;
import org.polyad.lang.c.memory.Pointer;
import org.polyad.lang.c.memory.Query;
import org.polyad.lang.c.memory.Storage;
import org.polyad.lang.c.memory.Value;
import org.polyad.lang.c.syntax.Declarators;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.TranslationUnit;

/** Calls of the user's functions whose bodies are not seen. */
final class Externals {
  private static final String REMEDY =
      "give the file that defines it as well, or name its derivatives with #pragma polyad derivative(%1$s) adjoint(%1$s_b) tangent(%1$s_d)";

  /** The library's functions that have a state, with one name for those that share theirs. */
  private static final Map<String, String> GENERATORS =
      Map.of(
          "rand", "rand", "srand", "rand", "random", "rand", "srandom", "rand", "drand48",
          "drand48", "srand48", "drand48", "lrand48", "drand48", "mrand48", "drand48", "getchar",
          "getchar");

  private final Lowering lowering;
  private final Map<String, String> states = new HashMap<>(GENERATORS);

  Externals(Lowering lowering) {
    this.lowering = lowering;
  }

  Optional<Prototype> prototype(
      String name, List<IASTDeclarator> declarators, TranslationUnit unit, Span span) {
    List<IASTDeclarator> all =
        Stream.concat(
                declarators.stream(),
                unit.function(name).stream().map(function -> function.definition().getDeclarator()))
            .toList();
    if (all.stream().anyMatch(Declarators::isStatic)) {
      throw Rejection.at(
          span, name + " is static, so generated code cannot call it", "remove static");
    }
    return all.stream()
        .filter(
            declarator -> Declarators.typeDeclarator(declarator) instanceof IASTFunctionDeclarator)
        .findFirst()
        .map(
            declarator -> {
              if (Declarators.typeDeclarator(declarator)
                      instanceof IASTStandardFunctionDeclarator standard
                  && standard.takesVarArgs()) {
                throw Rejection.at(
                    span,
                    name + " takes a variable number of arguments, which is not supported",
                    "print with printf, or give it fixed parameters");
              }
              List<IASTDeclarator> parameters = Declarators.parameters(declarator);
              return new Prototype(
                  lowering.linker.linkage(name, declarators, unit).symbol(),
                  lowering.types.result(declarator),
                  parameters.stream()
                      .map(parameter -> Declarators.name(parameter).toString())
                      .toList(),
                  parameters.stream()
                      .map(parameter -> Types.adjusted(lowering.types.unsized(parameter)))
                      .toList());
            });
  }

  /** Nothing if no declaration is seen. */
  Optional<Prototype> declared(Site site, IASTName name) {
    TranslationUnit unit = lowering.program.unit(name);
    unit.checkNotLost(name.toString());
    return prototype(name.toString(), lowering.globals.declarators(name), unit, site.span());
  }

  private Prototype prototype(Site site, IASTName name) {
    return prototype(name, lowering.globals.declarators(name), site.span());
  }

  Prototype prototype(IASTName name, List<IASTDeclarator> declarators, Span span) {
    TranslationUnit unit = lowering.program.unit(name);
    unit.checkNotLost(name.toString());
    return prototype(name.toString(), declarators, unit, span)
        .orElseThrow(
            () ->
                Rejection.at(
                    span,
                    name
                        + " is neither declared nor a library function that Polyad knows"
                        + unit.missingHeaders(),
                    "declare it, and " + REMEDY.formatted(name)));
  }

  /**
   * Real values may go in or come out, but not both: then some derivative would be lost. Whether
   * one could pass between two calls is for the core to tell, which knows what varies.
   */
  Value withoutDerivative(Site site, IASTName name) {
    Prototype function = prototype(site, name);
    List<Value> arguments = arguments(site, function);
    boolean takesReals =
        arguments.stream()
            .anyMatch(
                value ->
                    value instanceof Numeric number
                        ? number.expr().type().isReal()
                            && Exprs.reads(number.expr(), variable -> variable.type().isReal())
                        : Prototype.isReal(value.type()));
    boolean givesReals =
        Prototype.isReal(function.result()) && site.used()
            || function.parameters().stream()
                .anyMatch(
                    type ->
                        Prototype.isReal(type)
                            && type instanceof CType.PointerTo pointer
                            && !pointer.readOnly());
    if (takesReals && givesReals) {
      throw lowering.linker.hasDefault(name.toString())
          ? Rejection.at(
              site.span(),
              name
                  + " is weak, so a file that is not seen may replace it, and its derivative is not known",
              "give the file that replaces it as well; if none does, remove weak")
          : Rejection.at(
              site.span(),
              name + " has no body here, so its derivative is not known",
              REMEDY.formatted(name));
    }
    lowering.marks.noteUnseen(function.name());
    if (!lowering.linker.isStateless(name.toString(), lowering.program.unit(name))) {
      states.putIfAbsent(function.name(), function.name());
    }
    return invoke(
        site,
        function,
        new External(
            function.name(),
            new Home.Quoted(function.text()),
            Optional.empty(),
            Optional.empty(),
            touchesGlobals(name)),
        arguments,
        Map.of());
  }

  /** A name for what a function that touches no global may remember from call to call. */
  Optional<String> privateState(External function) {
    return Optional.ofNullable(states.get(function.name()));
  }

  boolean touchesGlobals(IASTName function) {
    return !lowering.linker.touchesNoGlobals(function.toString(), lowering.program.unit(function));
  }

  Value withDerivative(Site site, IASTName name, Directive pragma) {
    GivenDerivative given =
        new GivenDerivative(this, prototype(site, name), name, lowering.program.unit(name), pragma);
    List<Value> arguments = arguments(site, given.function);
    Map<Integer, Expr> numbers = new HashMap<>();
    for (int at = 0; at < arguments.size(); at++) {
      Value value =
          given.isCount(at) && arguments.get(at) instanceof Pointer pointer
              ? lowering.accesses.read(pointer.pointee(), site.span())
              : arguments.get(at);
      if (value instanceof Numeric number) {
        numbers.put(at, number.expr());
      }
    }
    return invoke(site, given.function, given.external(), arguments, given.extents(numbers));
  }

  static void requirePlain(Prototype function, Span span) {
    for (CType type :
        Stream.concat(function.parameters().stream(), Stream.of(function.result())).toList()) {
      boolean plain =
          type instanceof CType.PointerTo pointer
              ? pointer.target().leaf() instanceof CType.Scalar && type != function.result()
              : type instanceof CType.Scalar || type instanceof CType.Nothing;
      if (!plain) {
        throw Rejection.at(
            span,
            function.name()
                + " has no body here, so it can only take numbers and pointers to numbers, and return a number",
            "give the file that defines it as well");
      }
    }
  }

  private List<Value> arguments(Site site, Prototype function) {
    requirePlain(function, site.span());
    List<Value> given = site.arguments(function.parameters().size());
    return IntStream.range(0, given.size())
        .mapToObj(
            at ->
                lowering.operators.convert(
                    given.get(at), function.parameters().get(at), site.span()))
        .toList();
  }

  private Value invoke(
      Site site,
      Prototype function,
      External callee,
      List<Value> values,
      Map<Integer, Expr> extents) {
    List<Argument> arguments = new ArrayList<>();
    for (int at = 0; at < values.size(); at++) {
      Optional<Expr> count = Optional.ofNullable(extents.get(at));
      Intent intent =
          function.parameters().get(at) instanceof CType.PointerTo pointer && pointer.readOnly()
              ? Intent.IN
              : Intent.INOUT;
      arguments.add(
          values.get(at) instanceof Pointer pointer
              ? verbatim(pointer).orElseGet(() -> address(pointer, count, intent, site.span()))
              : new Argument.Value(Operators.number(values.get(at), site.span())));
    }
    Optional<Load> result =
        function.result() instanceof CType.Scalar scalar && (site.used() || callee.hasDerivative())
            ? Optional.of(
                lowering.code.declare(function.name() + "_result", scalar.type(), site.span()))
            : Optional.empty();
    lowering.code.add(lowering.unseen.note(new Invoke(callee, arguments, result, site.span())));
    return result.<Value>map(Numeric::new).orElse(Value.NONE);
  }

  /** The text of a string, a standard stream or null. */
  Optional<Argument> verbatim(Pointer pointer) {
    if (Constants.is(pointer.address().base(), 0)) {
      return Optional.of(new Argument.Verbatim("(void *)0"));
    }
    return lowering
        .memory
        .storage(pointer.address(), Storage.Text.class)
        .filter(text -> Constants.is(pointer.address().offset(), 0))
        .map(text -> new Argument.Verbatim(text.spelling()));
  }

  Argument address(Pointer pointer, Optional<Expr> count, Intent intent, Span span) {
    Query element = new Query.Element(((CType.Scalar) pointer.target().leaf()).type());
    return new Argument.Address(
        lowering.memory.queries().place(element, pointer.address(), intent != Intent.IN, span),
        count,
        intent);
  }
}
