package org.polyad.core.emit.c;

import java.util.Arrays;
import java.util.Collections;
import java.util.OptionalInt;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/**
 * Names the functions of math.h for a loop in vector lanes. Each gets a name of its own, since gcc
 * would join a sine and a cosine into one call, which has no vector form.
 */
final class CVectorMath {
  private CVectorMath() {}

  static String name(MathFunction function, Type type, CPreamble preamble) {
    String plain = CTypes.function(function, type);
    OptionalInt release = firstRelease(function);
    if (release.isEmpty() || type == Type.LONG_DOUBLE) {
      return plain;
    }
    preamble.use(CHelper.VECTOR_MATH);
    String real = CTypes.name(type);
    preamble.alias(
        """
        #if POLYAD_VECTOR_MATH >= %d
        %s polyad_%s(%s) POLYAD_IN_LANES(%3$s);
        #else
        #define polyad_%3$s %3$s
        #endif
        """
            .formatted(
                release.getAsInt(),
                real,
                plain,
                String.join(", ", Collections.nCopies(function.arity(), real))));
    return "polyad_" + plain;
  }

  /** Whether a name may become that of a vector form. */
  static boolean owns(String name) {
    return name.startsWith("polyad_")
        && Arrays.stream(MathFunction.values())
            .anyMatch(function -> name.matches("polyad_" + function.spelling() + "f?"));
  }

  /** The minor version of glibc 2 that brought a function's vector forms. */
  private static OptionalInt firstRelease(MathFunction function) {
    return switch (function) {
      case EXP, LOG, POW, SIN, COS -> OptionalInt.of(23);
      case ACOS,
          ACOSH,
          ASIN,
          ASINH,
          ATAN,
          ATAN2,
          ATANH,
          CBRT,
          COSH,
          ERF,
          ERFC,
          EXP2,
          EXPM1,
          HYPOT,
          LOG10,
          LOG1P,
          LOG2,
          SINH,
          TAN,
          TANH ->
          OptionalInt.of(35);
      default -> OptionalInt.empty();
    };
  }
}
