package org.polyad.core.ir;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;

/**
 * The functions of libm that are free of side effects. Front ends write modf, frexp, remquo and the
 * comparison macros in terms of these. All real arguments of a call have one type.
 */
public enum MathFunction {
  SIN,
  COS,
  TAN,
  ASIN,
  ACOS,
  ATAN,
  ATAN2,
  SINH,
  COSH,
  TANH,
  ASINH,
  ACOSH,
  ATANH,
  EXP,
  EXP2,
  EXPM1,
  LOG,
  LOG2,
  LOG10,
  LOG1P,
  LOGB,
  ILOGB,
  SQRT,
  CBRT,
  HYPOT,
  POW,
  ERF,
  ERFC,
  TGAMMA,
  LGAMMA,
  FMA,
  FABS,
  FLOOR,
  CEIL,
  TRUNC,
  ROUND,
  RINT,
  NEARBYINT,
  FMOD,
  REMAINDER,
  COPYSIGN,
  NEXTAFTER,
  FDIM,
  FMAX,
  FMIN,
  /** As FMAX, except that a NaN wins and that 0 is above -0, as in Java and in C23. */
  FMAXIMUM,
  FMINIMUM,
  /** Its second argument is an INT. */
  LDEXP,
  ISNAN,
  ISINF,
  ISFINITE,
  ISNORMAL,
  SIGNBIT,
  /** FABS as a choice, while a Hessian is being derived. No printer sees it. */
  MAGNITUDE,
  /** Its argument, with no slope. */
  CONSTANT,
  /** The slope of lgamma, which libm lacks. */
  DIGAMMA,
  /** The slope of digamma. */
  TRIGAMMA;

  /** The function that C calls so for double. */
  public static Optional<MathFunction> named(String name) {
    return Arrays.stream(values())
        .filter(f -> f.isInLibm() && f.spelling().equals(name))
        .findFirst();
  }

  public boolean isInLibm() {
    return !EnumSet.of(FMAXIMUM, FMINIMUM, MAGNITUDE, CONSTANT, DIGAMMA, TRIGAMMA).contains(this);
  }

  public String spelling() {
    return (this == MAGNITUDE ? FABS : this).name().toLowerCase(Locale.ROOT);
  }

  public int arity() {
    return switch (this) {
      case FMA -> 3;
      case ATAN2,
          HYPOT,
          POW,
          FMOD,
          REMAINDER,
          COPYSIGN,
          NEXTAFTER,
          FDIM,
          FMAX,
          FMIN,
          FMAXIMUM,
          FMINIMUM,
          LDEXP ->
          2;
      default -> 1;
    };
  }

  public Type resultType(Type argument) {
    return switch (this) {
      case ISNAN, ISINF, ISFINITE, ISNORMAL, SIGNBIT -> Type.BOOL;
      case ILOGB -> Type.INT;
      default -> argument;
    };
  }

  /** Whether it takes more than a few instructions. */
  public boolean isCostly() {
    return switch (this) {
      case FABS,
          MAGNITUDE,
          CONSTANT,
          FMAX,
          FMIN,
          FMAXIMUM,
          FMINIMUM,
          FDIM,
          FMA,
          COPYSIGN,
          FLOOR,
          CEIL,
          TRUNC,
          ROUND,
          RINT,
          NEARBYINT,
          ISNAN,
          ISINF,
          ISFINITE ->
          false;
      default -> true;
    };
  }
}
