package org.polyad.lang.c.common;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyad.core.ir.Argument;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.Load;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.External;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Stmt.Invoke;
import org.polyad.core.ir.Type;
import org.polyad.core.source.Span;

/**
 * POSIX's Bessel functions. No other target has them, so they are calls with given derivatives and
 * no operations of the IR.
 */
public record Bessel(String name) {
  /** Strict C99 hides the functions, and C++ has them. */
  private static final String PROTOTYPES =
      """
      #ifndef __cplusplus
      double %s(%sdouble), %sn(int, double);
      #endif""";

  private static final String ADJOINT =
      """
      static double polyad_%1$s_b(%2$sdouble x, double *xb, double seed) {
        *xb += seed == 0 ? 0 : seed * %3$s;
        return %1$s(%4$sx);
      }""";

  private static final String TANGENT =
      """
      static double polyad_%1$s_d(%2$sdouble x, double xd, double *value) {
        *value = %1$s(%4$sx);
        return xd == 0 ? 0 : xd * %3$s;
      }""";

  /** Nothing if it is no such function. */
  public static Optional<Bessel> named(String name) {
    return Optional.of(new Bessel(name)).filter(any -> name.matches("[jy][01n]"));
  }

  public List<Type> parameters() {
    return name.endsWith("n") ? List.of(Type.INT, Type.DOUBLE) : List.of(Type.DOUBLE);
  }

  /** The arguments must have been converted. */
  public Invoke call(List<Expr> arguments, Optional<Load> result, Span span) {
    boolean anyOrder = name.endsWith("n");
    String prototypes = PROTOTYPES.formatted(name, anyOrder ? "int, " : "", name.charAt(0));
    // An adjoint follows the call itself, which has declared the functions. A tangent replaces it.
    External function =
        new External(
            name,
            new Home.Quoted(prototypes),
            derivative("b", ADJOINT),
            derivative("d", prototypes + "\n" + TANGENT));
    return new Invoke(
        function, arguments.stream().<Argument>map(Argument.Value::new).toList(), result, span);
  }

  /** Converts a call's arguments. */
  public List<Expr> converted(List<Expr> given) {
    return IntStream.range(0, given.size())
        .mapToObj(at -> Exprs.cast(parameters().get(at), given.get(at)))
        .toList();
  }

  private Optional<External> derivative(String suffix, String template) {

    boolean anyOrder = name.endsWith("n");
    String slope =
        switch (name.charAt(1)) {
          case '0' -> "-%sn(1, x)";
          case '1' -> "(%sn(0, x) - %<sn(2, x)) / 2";
          default -> "(%sn(n - 1, x) - %<sn(n + 1, x)) / 2";
        };
    String definition =
        template.formatted(
            name,
            anyOrder ? "int n, " : "",
            slope.formatted(name.charAt(0)),
            anyOrder ? "n, " : "");
    return Optional.of(
        new External(
            "polyad_" + name + "_" + suffix,
            new Home.Quoted(definition),
            Optional.empty(),
            Optional.empty()));
  }
}
