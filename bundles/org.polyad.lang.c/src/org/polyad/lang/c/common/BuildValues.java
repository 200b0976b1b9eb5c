package org.polyad.lang.c.common;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTMacroExpansionLocation;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.internal.core.dom.parser.ASTNode;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/**
 * Values that say where or when the source was compiled, and that builds disagree on.
 *
 * <p>In a macro's use that spans lines, gcc's __LINE__ is the first and clang's the last. Headers
 * that Polyad does not read may advance __COUNTER__, and __FILE__ is the path that a build happens
 * to use.
 */
public final class BuildValues {
  private BuildValues() {}

  /** Why nothing may be computed from a number, if it is such a value. */
  public static Optional<Rejection> ofNumber(
      IASTLiteralExpression literal, Expr value, Supplier<Span> span) {
    return macros(literal)
        .filter(
            name ->
                value instanceof IntConst whole
                    && ("__COUNTER__".equals(name)
                        || "__LINE__".equals(name)
                            && isOneOfSeveralLines(whole.value(), span.get())))
        .findFirst()
        .map(name -> refusal(name, span.get()));
  }

  /** Likewise for a string. */
  public static Optional<Rejection> ofText(IASTLiteralExpression literal, Supplier<Span> span) {
    return macros(literal)
        .filter(name -> name.matches("__(FILE|DATE|TIME)__"))
        .findFirst()
        .map(name -> refusal(name, span.get()));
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
            line ? "write that use on one line" : "write the value out")
        .conclusive();
  }
}
