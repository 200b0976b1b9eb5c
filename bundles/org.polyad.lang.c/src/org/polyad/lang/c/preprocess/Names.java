package org.polyad.lang.c.preprocess;

import java.util.regex.Pattern;

/** Who may define a macro that the program does not, as far as its name tells. */
public final class Names {
  public static final String OPENMP = "_OPENMP";
  public static final String NDEBUG = "NDEBUG";

  private static final Pattern RESERVED = Pattern.compile("_[A-Z_].*|linux|unix|i386");
  private static final Pattern QUERY = Pattern.compile("__has_\\w+|__is_identifier");
  private static final Pattern FEATURE =
      Pattern.compile("_\\w*_SOURCE\\w*|__STDC_WANT_\\w+|_FILE_OFFSET_BITS|_USE_MATH_DEFINES");

  private static final Pattern TUNING =
      Pattern.compile(
          """
          _OPENMP | _OPENACC | __OPTIMIZE\\w* | __NO_INLINE__ | __FAST_MATH__ | __FINITE_MATH_ONLY__
          | __NO_MATH_ERRNO__ | (__)?FP_FAST_FMA\\w*
          | __(AVX|FMA|SSE3|SSSE3|SSE4|BMI|F16C|POPCNT|LZCNT|AES|ARM_FEATURE_)\\w*
          """,
          Pattern.COMMENTS);

  private static final Pattern LIBRARY =
      Pattern.compile(
          """
          (M|FP|FE|FLT|DBL|LDBL|MATH|HUGE|SEEK|EXIT|CLOCK|LC|TIME|SIG|[OS]|_SC|_POSIX|_XOPEN|__USE|_IO)_\\w+
          | (U?INT\\w*|U?L?LONG|U?SHRT|[SU]?CHAR|S?SIZE|PTRDIFF|WCHAR|WINT|RAND|PATH|NAME|FILENAME|FOPEN
             |TMP|MB_\\w+|WORD)_(MAX|MIN|BIT|WIDTH|C)
          | (PRI|SCN)[diouxX]\\w+ | __U?GLIBC\\w* | __WORDSIZE | _*(BYTE_ORDER|BIG_ENDIAN|LITTLE_ENDIAN)
          | _[A-Z_]+_H_* | E(DOM|RANGE|INVAL|NOMEM|NOENT|AGAIN|INTR|OF) | SIG(INT|FPE|TERM|SEGV|ABRT)
          | MAXFLOAT | INFINITY | NAN | NULL | BUFSIZ | CLOCKS_PER_SEC | DECIMAL_DIG | CMPLX[FL]? | I
          | is(nan|inf|finite|normal|less\\w*|greater\\w*|unordered) | signbit | fpclassify
          | math_errhandling | alloca | errno | offsetof | static_assert | va_copy
          """,
          Pattern.COMMENTS);

  private Names() {}

  /** Only a compiler and its library may define it. */
  public static boolean isReserved(String name) {
    return RESERVED.matcher(name).matches();
  }

  /** It depends on flags that people give without thinking of macros, such as -O2. */
  public static boolean isTuning(String name) {
    return TUNING.matcher(name).matches();
  }

  /** A standard header may define it. */
  public static boolean isOfLibrary(String name) {
    return LIBRARY.matcher(name).matches();
  }

  /** It is the user's to define. */
  public static boolean isFree(String name) {
    return !isReserved(name) && !isOfLibrary(name);
  }

  /** It chooses what the standard headers define. */
  static boolean isFeature(String name) {
    return FEATURE.matcher(name).matches();
  }

  /** An operator of conditions, such as __has_include. */
  public static boolean isQuery(String name) {
    return name.startsWith("__") && QUERY.matcher(name).matches();
  }
}
