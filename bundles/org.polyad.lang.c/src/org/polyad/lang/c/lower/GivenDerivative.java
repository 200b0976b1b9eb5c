package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CType;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.TranslationUnit;

/** A function whose derivatives a pragma names. */
public final class GivenDerivative {

  final Prototype function;
  private final Directive pragma;
  private final External external;

  GivenDerivative(
      Externals externals,
      Prototype function,
      IASTName name,
      TranslationUnit unit,
      Directive pragma) {

    this.function = function;
    this.pragma = pragma;
    this.external =
        new External(
            function.name(),
            new Home.Quoted(function.text()),
            derivative(externals, true, unit),
            derivative(externals, false, unit),
            externals.touchesGlobals(name));
    if (!external.hasDerivative()) {
      throw Rejection.at(
          pragma.span(),
          "this pragma names no derivative",
          "add adjoint(" + name + "_b) or tangent(" + name + "_d)");
    }
  }

  /** For a call outside any kernel. */
  public static GivenDerivative of(
      Program program, IASTName name, List<IASTDeclarator> declarators, Directive pragma) {
    Externals externals = Lowering.forDeclarations(program, name).externals;
    Span span = program.span(name);
    Prototype function = externals.prototype(name, declarators, span);
    Externals.requirePlain(function, span);
    return new GivenDerivative(externals, function, name, program.unit(name), pragma);
  }

  public External external() {
    return external;
  }

  /** The user's adjoint or tangent, which must have the signature that Polyad would give it. */
  private Optional<External> derivative(
      Externals externals, boolean adjoint, TranslationUnit unit) {
    return pragma.arguments(adjoint ? "adjoint" : "tangent").stream()
        .findFirst()
        .map(
            name -> {
              if (!name.matches("[A-Za-z_]\\w*")) {
                throw Rejection.at(pragma.span(), "\"" + name + "\" is not the name of a function");
              }
              Prototype expected = function.derivative(name, adjoint);
              Prototype declared =
                  externals
                      .prototype(name, unit.declarators(name), unit, pragma.span())
                      .orElse(expected);
              if (!declared
                  .text()
                  .replace("const ", "")
                  .equals(expected.text().replace("const ", ""))) {
                throw Rejection.at(
                    pragma.span(),
                    name
                        + " does not have the signature of "
                        + (adjoint ? "an adjoint" : "a tangent")
                        + " of "
                        + function.name(),
                    "declare it as " + expected.text());
              }
              return new External(
                  name, new Home.Quoted(declared.text()), Optional.empty(), Optional.empty());
            });
  }

  /** Whether a parameter is a pointer that an extent follows, as in {@code *n} or {@code n[0]}. */
  public boolean isCount(int position) {
    String name = function.names().get(position);
    return function.parameters().get(position) instanceof CType.PointerTo
        && !name.isEmpty()
        && pragma.arguments("extent").stream()
            .anyMatch(text -> !withoutStar(text, name).equals(text));
  }

  /**
   * The element counts that the pragma gives, by the position of the parameter.
   *
   * @param numbers by position, the arguments that are numbers and what the counts point to
   */
  public Map<Integer, Expr> extents(Map<Integer, Expr> numbers) {
    Map<String, Expr> integers = new LinkedHashMap<>();
    List<String> clauses = pragma.arguments("extent");
    for (int at = 0; at < function.names().size(); at++) {
      String name = function.names().get(at);
      if (isCount(at)) {
        clauses = clauses.stream().map(text -> withoutStar(text, name)).toList();
      }
      if (numbers.get(at) instanceof Expr number
          && !number.type().isReal()
          && !name.isEmpty()
          && (isCount(at) || function.parameters().get(at) instanceof CType.Scalar)) {
        integers.put(name, number);
      }
    }
    Map<Integer, Expr> extents = new HashMap<>();
    for (String clause : clauses) {
      for (String entry : clause.split(",(?=\\s*\\w+\\s*=[^=])")) {
        String[] sides = entry.split("=", 2);
        if (sides.length < 2 || !function.names().contains(sides[0].strip())) {
          throw Rejection.at(
              pragma.span(),
              "\""
                  + entry.strip()
                  + "\" does not give the extent of a parameter of "
                  + function.name(),
              "write it like extent(x = n * m), with the names in the prototype");
        }
        extents.put(
            function.names().indexOf(sides[0].strip()),
            Formulas.evaluate(sides[1], integers, Map.of(), pragma.span()));
      }
    }
    return extents;
  }

  /** Puts a pointer's name in the place of {@code *n} and {@code n[0]}. */
  private static String withoutStar(String formula, String pointer) {
    return formula.replaceAll(
        "\\*\\s*%1$s\\b|\\b%1$s\\s*\\[\\s*0\\s*]".formatted(Pattern.quote(pointer)),
        Matcher.quoteReplacement(" " + pointer));
  }
}
