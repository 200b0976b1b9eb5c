package org.polyad.lang.c.lower;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.polyad.core.FrontEnd.Setup;
import org.polyad.core.algebra.Constants;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Parameter;
import org.polyad.core.ir.Procedure;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Variable;
import org.polyad.core.lower.integers.Sums;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.memory.CText;
import org.polyad.lang.c.syntax.Directive;
import org.polyad.lang.c.syntax.Program;
import org.polyad.lang.c.syntax.TranslationUnit;

/** Reads the integer expressions that stand outside any function: in options and in pragmas. */
public final class Formulas {
  private static final Pattern NAME =
      Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*(?:\\s*(?:\\.|->)\\s*[A-Za-z_]\\w*)*");

  private Formulas() {}

  /**
   * An expression of a function's integer parameters and globals, the integer members of its
   * structs, and its file's macros.
   */
  public static Expr overParameters(Program program, Procedure procedure, String text) {
    Map<String, Expr> integers = new LinkedHashMap<>();
    BiConsumer<String, Parameter.Plain> offer =
        (name, part) -> {
          if (part.variable().isScalar() && !part.variable().type().isReal()) {
            integers.put(name, Exprs.load(part.variable()));
          }
        };
    for (Parameter parameter : procedure.objects()) {
      switch (parameter) {
        case Parameter.Plain plain -> offer.accept(plain.name(), plain);
        case Parameter.Struct struct ->
            struct
                .members()
                .forEach(
                    member ->
                        offer.accept(
                            struct.name() + "." + member.path().replace("->", "."), member.part()));
      }
    }
    return evaluate(text, integers, program.main().macros(), procedure.span());
  }

  /**
   * The words after BINOMIAL-CKP are the number of steps, the number of snapshots, and the first
   * step.
   */
  public static int snapshots(Directive directive, TranslationUnit unit) {
    List<String> words = List.of(directive.text().strip().split("\\s+"));
    Rejection wrong =
        Rejection.at(
                directive.span(),
                "BINOMIAL-CKP needs a constant number of snapshots",
                "write it like $AD BINOMIAL-CKP steps+1 20 1")
            .conclusive();
    if (words.size() < 4) {
      throw wrong;
    }
    long snapshots;
    try {
      snapshots =
          Constants.value(evaluate(words.get(3), Map.of(), unit.macros(), directive.span()))
              .orElse(0);
    } catch (Rejection cause) {
      throw (Rejection) wrong.initCause(cause);
    }
    if (snapshots < 1 || snapshots > Integer.MAX_VALUE) {
      throw wrong;
    }
    return (int) snapshots;
  }

  /** The names in an expression, with dots before their members. */
  static List<String> names(String text) {
    return NAME.matcher(text).results().map(name -> dotted(name.group())).distinct().toList();
  }

  private static String dotted(String name) {
    return name.replaceAll("\\s", "").replace("->", ".");
  }

  /**
   * Lowers a function that returns the expression, and puts the values in place of its parameters.
   */
  static Expr evaluate(
      String text, Map<String, Expr> integers, Map<String, String> macros, Span span) {
    List<String> names = List.copyOf(integers.keySet());
    String formula =
        NAME.matcher(text)
            .replaceAll(
                name -> {
                  int position = names.indexOf(dotted(name.group()));
                  return position < 0
                      ? Matcher.quoteReplacement(name.group())
                      : "polyad_" + position;
                });
    String parameters =
        IntStream.range(0, names.size())
            .mapToObj(at -> CText.name(integers.get(names.get(at)).type()) + " polyad_" + at)
            .collect(Collectors.joining(", "));
    Map<String, String> all =
        new HashMap<>(Map.of("min(a,b)", "((a)<(b)?(a):(b))", "max(a,b)", "((a)>(b)?(a):(b))"));
    all.putAll(macros);
    Rejection wrong =
        Rejection.at(
            span,
            "\"" + text.strip() + "\" is not an integer expression of the parameters",
            names.isEmpty() ? "give a number" : "it may use " + String.join(", ", names));
    if (!text.matches("[^;{}#\"\\r\\n]+")) {
      throw wrong;
    }
    Procedure function;
    try {
      SourceFile source =
          new SourceFile(
              "formula.c", "long polyad_formula(" + parameters + ") { return (" + formula + "); }");
      function =
          Lowering.lower(
              new Program(source, new Setup(List.of(), all, List.of(), path -> Optional.empty())),
              "polyad_formula");
    } catch (Rejection cause) {
      throw (Rejection) wrong.initCause(cause);
    }
    if (function.body().size() != 1
        || !(function.body().getFirst() instanceof Assign result)
        || Exprs.contains(result.value(), part -> part.type().isReal())) {
      throw wrong;
    }
    Map<Variable, Expr> values = new HashMap<>();
    for (int at = 0; at < names.size(); at++) {
      values.put(function.parts().get(at).variable(), integers.get(names.get(at)));
    }
    return Sums.bare(Exprs.substitute(result.value(), values));
  }
}
