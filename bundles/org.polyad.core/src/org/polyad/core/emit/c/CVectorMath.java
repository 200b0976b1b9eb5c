package org.polyad.core.emit.c;

import java.util.Collections;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/** Declares the vector forms of the functions of math.h that loops in lanes call. */
final class CVectorMath {
  private final Map<Integer, Set<String>> byRelease = new TreeMap<>();

  /** Says whether a function has vector forms, and if so notes it. */
  boolean use(MathFunction function, Type type) {
    OptionalInt release = type == Type.LONG_DOUBLE ? OptionalInt.empty() : firstRelease(function);
    String real = CTypes.name(type);
    release.ifPresent(
        minor ->
            byRelease
                .computeIfAbsent(minor, any -> new TreeSet<>())
                .add(
                    "%s (%s)(%s)"
                        .formatted(
                            real,
                            CTypes.function(function, type),
                            String.join(", ", Collections.nCopies(function.arity(), real)))));
    return release.isPresent();
  }

  /** Unless the file holds code that may look at errno, they work without -fno-math-errno too. */
  String declarations(boolean keepsErrno) {
    String attributes =
        " __attribute__((" + (keepsErrno ? "" : "const, ") + "simd(\"notinbranch\")));\n";
    StringBuilder text = new StringBuilder();
    byRelease.forEach(
        (minor, prototypes) -> {
          text.append("#if POLYAD_VECTOR_MATH >= ").append(minor).append('\n');
          prototypes.forEach(prototype -> text.append(prototype).append(attributes));
          text.append("#endif\n");
        });
    return text.toString();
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
