package org.polyad.core.emit.c;

import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** How C spells types, and what depends on them. */
public final class CTypes {
  private CTypes() {}

  public static String name(Type type) {
    return switch (type) {
      case BOOL -> "bool";
      case CHAR -> "char";
      case SCHAR -> "signed char";
      case UCHAR -> "unsigned char";
      case SHORT -> "short";
      case USHORT -> "unsigned short";
      case INT -> "int";
      case UINT -> "unsigned";
      case LONG -> "long";
      case ULONG -> "unsigned long";
      case LONG_LONG -> "long long";
      case ULONG_LONG -> "unsigned long long";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      case LONG_DOUBLE -> "long double";
    };
  }

  /** What follows the name of a libm function for this type. */
  static String suffix(Type type) {
    return type == Type.FLOAT ? "f" : type == Type.LONG_DOUBLE ? "l" : "";
  }

  public static String function(MathFunction function, Type type) {
    return function.spelling() + (function.resultType(type) == Type.BOOL ? "" : suffix(type));
  }
}
