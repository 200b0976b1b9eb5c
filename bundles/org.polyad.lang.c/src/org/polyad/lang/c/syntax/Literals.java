package org.polyad.lang.c.syntax;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.polyad.core.ir.Expr;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Exprs;
import org.polyad.core.ir.Type;
import org.polyad.core.ir.UnaryOp;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.Span;

/** Gives C's constants their values and types. */
public final class Literals {
  private static final Pattern INTEGER =
      Pattern.compile("(0x[0-9a-f]+|0b[01]+|0[0-7]*|[1-9][0-9]*)(u?)(l{0,2})(u?)");
  private static final Pattern REAL =
      Pattern.compile("(0x[0-9a-f.]+p[-+]?[0-9]+|[0-9.]+(?:e[-+]?[0-9]+)?)([fl]?)");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "'(?:([ -\\[\\]-~])|\\\\([0-7]{1,3})|\\\\x(\\p{XDigit}{1,2})|\\\\([abtnvfr\\\\'\"?]))'");

  private static final Pattern STRING =
      Pattern.compile("\"(?:(?!\\?\\?)[ !#-\\[\\]-~]|\\\\[btnfr\\\\'\"])*\"");

  /** Reading at a position that is not constant takes a test for each character. */
  private static final int LONGEST_READ = 82;

  private Literals() {}

  public static Expr number(IASTLiteralExpression literal, Supplier<Span> span) {
    String text = literal.toString();
    Optional<Expr> value =
        switch (literal.getKind()) {
          case IASTLiteralExpression.lk_integer_constant -> integer(text.toLowerCase(Locale.ROOT));
          case IASTLiteralExpression.lk_float_constant -> real(text.toLowerCase(Locale.ROOT));
          default -> character(text);
        };
    return value.orElseThrow(
        () ->
            Rejection.at(
                span.get(),
                "the constant " + text + " is not supported",
                "write a plain integer, real or character constant"));
  }

  /**
   * The characters of a short string in plain ASCII. Escapes by number are left out, since joining
   * two literals may have changed where one ends.
   */
  public static Optional<String> characters(String spelling) {
    return spelling.length() <= LONGEST_READ && STRING.matcher(spelling).matches()
        ? Optional.of(spelling.substring(1, spelling.length() - 1).translateEscapes())
        : Optional.empty();
  }

  private static Optional<Expr> integer(String text) {
    Matcher parts = INTEGER.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String digits = parts.group(1);
    int radix =
        digits.startsWith("0x")
            ? 16
            : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
    BigInteger value =
        new BigInteger(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
    boolean unsigned = text.contains("u");
    return Stream.of(Type.INT, Type.UINT, Type.LONG, Type.ULONG, Type.LONG_LONG, Type.ULONG_LONG)
        .skip(2L * parts.group(3).length())
        .filter(type -> type.isUnsigned() ? unsigned || radix != 10 : !unsigned)
        .filter(type -> value.bitLength() <= type.bytes() * Byte.SIZE - (type.isUnsigned() ? 0 : 1))
        .findFirst()
        .map(type -> new IntConst(value.longValue(), type));
  }

  private static Optional<Expr> real(String text) {
    Matcher parts = REAL.matcher(text);
    try {
      return !parts.matches()
          ? Optional.empty()
          : Optional.of(
              switch (parts.group(2)) {
                case "f" -> new RealConst(Float.parseFloat(parts.group(1)), Type.FLOAT);
                case "l" -> RealConst.extended(parts.group(1));
                default -> new RealConst(Double.parseDouble(parts.group(1)), Type.DOUBLE);
              });
    } catch (NumberFormatException malformed) {
      return Optional.empty();
    }
  }

  private static Optional<Expr> character(String text) {
    Matcher parts = CHARACTER.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int code;
    if (parts.group(1) != null) {
      code = parts.group(1).charAt(0);
    } else if (parts.group(2) != null) {
      code = Integer.parseInt(parts.group(2), 8);
    } else if (parts.group(3) != null) {
      code = Integer.parseInt(parts.group(3), 16);
    } else {
      // The control characters that have letters follow each other, from the bell on.
      int control = "abtnvfr".indexOf(parts.group(4));
      code = control < 0 ? parts.group(4).charAt(0) : 7 + control;
    }
    return Optional.of(Exprs.integer((byte) code));
  }

  /** Keeps a negative literal a constant. */
  public static Expr negated(Expr number) {
    if (number instanceof RealConst real) {
      return real.negated();
    }
    return number instanceof IntConst whole && whole.type().isExactInteger() && whole.value() > 0
        ? new IntConst(-whole.value(), whole.type())
        : Exprs.unary(UnaryOp.NEGATE, number);
  }
}
