package org.polyad.lang.c.lower;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.internal.core.dom.parser.ASTNode;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Stmt;
import org.polyad.core.ir.Stmt.Assign;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Stmts;
import org.polyad.core.ir.Variable;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Values that say where or when the source was compiled, and that builds disagree on. They may be
 * printed, but nothing may be computed from them.
 *
 * <p>In a macro's use that spans lines, gcc's __LINE__ is the first and clang's the last. Headers
 * that Polyad does not read may advance __COUNTER__, and __FILE__ is the path that a build happens
 * to use.
 */
final class Positions {
  private final Lowering lowering;
  private final Map<Variable, Rejection> numbers = new HashMap<>();
  private final Map<String, Rejection> texts = new HashMap<>();

  Positions(Lowering lowering) {
    this.lowering = lowering;
  }

  /** A variable in place of such a number, so that nothing folds it away. */
  Expr number(IASTLiteralExpression literal, Expr value) {
    if (!(value instanceof IntConst whole)) {
      return value;
    }
    Optional<String> macro =
        macros(literal)
            .filter(
                name ->
                    "__COUNTER__".equals(name)
                        || "__LINE__".equals(name)
                            && isOneOfSeveralLines(whole.value(), lowering.span(literal)))
            .findFirst();
    if (macro.isEmpty()) {
      return value;
    }
    Span span = lowering.span(literal);
    Load copy = lowering.code.declare("position", value.type(), span);
    lowering.code.add(new Assign(copy, value, span));
    numbers.put(copy.variable(), refusal(macro.get(), span));
    return copy;
  }

  void noteText(IASTLiteralExpression literal, String spelling) {
    macros(literal)
        .filter(name -> name.matches("__(FILE|DATE|TIME)__"))
        .findFirst()
        .ifPresent(name -> texts.put(spelling, refusal(name, lowering.span(literal))));
  }

  /** Whether a string that was noted differs from build to build. */
  boolean differs(String spelling) {
    return texts.containsKey(spelling);
  }

  private static boolean isOneOfSeveralLines(long line, Span use) {
    long more = use.text().chars().filter(character -> character == '\n').count();
    return more > 0 && use.line() <= line && line <= use.line() + more;
  }

  /** The macros in whose expansion a literal stands, unless somebody has written it out. */
  private static Stream<String> macros(IASTLiteralExpression literal) {
    return Arrays.stream(literal.getNodeLocations())
        .filter(IASTMacroExpansionLocation.class::isInstance)
        .filter(location -> ((ASTNode) literal).getImageLocation() == null)
        .map(location -> ((IASTMacroExpansionLocation) location).getExpansion())
        .flatMap(
            use ->
                Stream.concat(
                    Stream.of(use.getMacroReference()),
                    Arrays.stream(use.getNestedMacroReferences())))
        .map(IASTName::toString);
  }

  private static Rejection refusal(String macro, Span span) {
    boolean line = "__LINE__".equals(macro);
    return Rejection.at(
        span,
        "the function computes with "
            + macro
            + ", which differs from build to build"
            + (line ? " where a macro's use spans lines" : ""),
        line ? "write that use on one line" : "write the value out");
  }

  /**
   * Follows those values through local variables, and refuses where one goes anywhere but into a
   * call.
   */
  void check(List<Stmt> body) {
    if (numbers.isEmpty() && texts.isEmpty()) {
      return;
    }
    Set<Variable> locals = Stmts.declared(body);
    int known = -1;
    while (known < numbers.size()) {
      known = numbers.size();
      for (Stmt stmt : Stmts.all(body)) {
        Optional<Rejection> source = sources(stmt).findFirst();
        if (source.isPresent()) {
          List<Variable> reached = reached(stmt);
          if (!(stmt instanceof Invoke || stmt instanceof Assign && locals.containsAll(reached))) {
            throw source.get();
          }
          reached.forEach(variable -> numbers.putIfAbsent(variable, source.get()));
        }
      }
    }
  }

  private Stream<Rejection> sources(Stmt stmt) {
    Stream<Argument> arguments =
        stmt instanceof Invoke call ? call.arguments().stream() : Stream.empty();
    return Stream.concat(
        Stmts.readBy(stmt).stream().filter(numbers::containsKey).map(numbers::get),
        arguments.flatMap(
            argument ->
                argument instanceof Argument.Verbatim(String text)
                    ? Stream.ofNullable(texts.get(text))
                    : Stream.empty()));
  }

  /** A logger is not taken to put its line numbers into the program's globals. */
  private static List<Variable> reached(Stmt stmt) {
    Stmt seen =
        stmt instanceof Invoke call
            ? new Invoke(
                call.callee(), UnseenEffects.passed(call).toList(), call.result(), call.span())
            : stmt;
    return Stmts.targets(seen).stream().map(Load::variable).toList();
  }
}
