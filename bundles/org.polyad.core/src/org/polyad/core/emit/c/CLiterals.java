package org.polyad.core.emit.c;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.polyad.core.emit.text.Text;
import org.polyad.core.emit.text.Text.Level;
import org.polyad.core.ir.Expr.IntConst;
import org.polyad.core.ir.Expr.RealConst;
import org.polyad.core.ir.Type;

/** Constants that a C compiler reads back exactly. */
public final class CLiterals {
  /** C99 promises strings of 4095 bytes, and a character takes at most four. */
  private static final int LONGEST_STRING = 1000;

  private CLiterals() {}

  static Text integer(IntConst constant) {
    long value = constant.value();
    Type type = constant.type();
    if (type == Type.BOOL) {
      return Text.atom(value == 0 ? "false" : "true");
    }
    String suffix =
        switch (type) {
          case UINT -> "u";
          case LONG -> "L";
          case ULONG -> "UL";
          case LONG_LONG -> "LL";
          case ULONG_LONG -> "ULL";
          default -> "";
        };
    if (type.isUnsigned()) {
      return Text.atom(
          Long.toUnsignedString(type == Type.UINT ? Integer.toUnsignedLong((int) value) : value)
              + suffix);
    }
    // The least value of a type has no literal, since its opposite does not fit.
    if (value == Long.MIN_VALUE || type == Type.INT && value == Integer.MIN_VALUE) {
      return new Text(value + 1 + suffix + " - 1", Level.SUM);
    }
    return new Text(value + suffix, value < 0 ? Level.PREFIX : Level.ATOM);
  }

  @SuppressWarnings("PMD.AvoidDecimalLiteralsInBigDecimalConstructor") // The exact value is wanted.
  public static Text real(RealConst constant) {
    double value = constant.value();
    Type type = constant.type();
    if (Double.compare(value, 0.0) < 0) {
      return real(constant.negated()).after("-");
    }
    if (!constant.isExact()) {
      return Text.atom(constant.digits() + "L");
    }
    String cast = "(" + CTypes.name(type) + ")";
    if (!Double.isFinite(value)) {
      Text macro = Text.atom(Double.isNaN(value) ? "NAN" : "INFINITY");
      return type == Type.FLOAT ? macro : macro.after(cast);
    }
    String shortest = type == Type.FLOAT ? Float.toString((float) value) : Double.toString(value);
    String digits = shortest.replace(".0E", "e").replace('E', 'e');
    if (type != Type.LONG_DOUBLE) {
      return Text.atom(digits + CTypes.suffix(type));
    }
    return new BigDecimal(shortest).compareTo(new BigDecimal(value)) == 0
        ? Text.atom(digits + "L")
        : Text.atom(digits).after(cast);
  }

  /** Any text as a string of UTF-8, written in ASCII. */
  static String string(String text) {
    String kept = text.length() > LONGEST_STRING ? text.substring(0, LONGEST_STRING) + "..." : text;
    return bytes(kept.getBytes(StandardCharsets.UTF_8));
  }

  static String bytes(byte[] units) {
    StringBuilder quoted = new StringBuilder("\"");
    int previous = 0;
    for (byte unit : units) {
      int code = Byte.toUnsignedInt(unit);
      boolean startsTrigraph = code == '?' && previous == '?';
      if (code == '"' || code == '\\' || startsTrigraph) {
        quoted.append('\\').append((char) code);
      } else if (code == '\n' || code == '\t') {
        quoted.append(code == '\n' ? "\\n" : "\\t");
      } else if (code < ' ' || code > '~') {
        quoted.append(String.format(Locale.ROOT, "\\%03o", code));
      } else {
        quoted.append((char) code);
      }
      previous = code;
    }
    return quoted.append('"').toString();
  }
}
