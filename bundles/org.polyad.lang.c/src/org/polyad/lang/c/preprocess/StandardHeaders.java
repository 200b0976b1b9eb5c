package org.polyad.lang.c.preprocess;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.ir.MathFunction;
import org.polyad.core.ir.Type;

/**
 * Stands in for the system's headers, which differ between machines and are full of compiler
 * extensions. Library functions are known by name, so few need a declaration.
 */
public final class StandardHeaders {
  private static final String COMMON =
      """
      typedef unsigned long size_t;
      typedef long ssize_t;
      typedef long ptrdiff_t;
      typedef int wchar_t;
      #ifndef NULL
      #define NULL ((void *)0)
      #endif
      """;

  private static final String MATH =
      """
      typedef float float_t;
      typedef double double_t;
      #define INFINITY __builtin_inff()
      #define HUGE_VAL __builtin_inf()
      #define HUGE_VALF __builtin_inff()
      #define HUGE_VALL __builtin_infl()
      #define NAN __builtin_nanf("")
      """
          + macros(
              """
      M_E=2.7182818284590452354 M_LOG2E=1.4426950408889634074 M_LOG10E=0.43429448190325182765
      M_LN2=0.69314718055994530942 M_LN10=2.30258509299404568402 M_PI=3.14159265358979323846
      M_PI_2=1.57079632679489661923 M_PI_4=0.78539816339744830962 M_1_PI=0.31830988618379067154
      M_2_PI=0.63661977236758134308 M_2_SQRTPI=1.12837916709551257390 M_SQRT2=1.41421356237309504880
      M_SQRT1_2=0.70710678118654752440 FP_NAN=0 FP_INFINITE=1 FP_ZERO=2 FP_SUBNORMAL=3 FP_NORMAL=4
      FP_ILOGB0=(-2147483647-1) FP_ILOGBNAN=(-2147483647-1)
      """)
          + mathPrototypes();

  private static final String FLOAT =
      macros(
          """
      FLT_RADIX=2 FLT_EVAL_METHOD=0 DECIMAL_DIG=21 FLT_MANT_DIG=24 DBL_MANT_DIG=53 LDBL_MANT_DIG=64
      FLT_DIG=6 DBL_DIG=15 LDBL_DIG=18 FLT_MIN_EXP=(-125) DBL_MIN_EXP=(-1021) FLT_MAX_EXP=128
      DBL_MAX_EXP=1024 FLT_MIN_10_EXP=(-37) DBL_MIN_10_EXP=(-307) FLT_MAX_10_EXP=38 DBL_MAX_10_EXP=308
      FLT_EPSILON=0x1p-23f DBL_EPSILON=0x1p-52 LDBL_EPSILON=0x1p-63L FLT_MIN=0x1p-126f DBL_MIN=0x1p-1022
      FLT_MAX=0x1.fffffep127f DBL_MAX=0x1.fffffffffffffp1023 FLT_TRUE_MIN=0x1p-149f DBL_TRUE_MIN=0x1p-1074
      LDBL_MIN=0x1p-16382L LDBL_MAX=0x1.fffffffffffffffep16383L LDBL_TRUE_MIN=0x1p-16445L
      LDBL_MIN_EXP=(-16381) LDBL_MAX_EXP=16384 LDBL_MIN_10_EXP=(-4931) LDBL_MAX_10_EXP=4932
      """);

  private static final String LIMITS =
      macros(
          """
      CHAR_BIT=8 CHAR_MIN=(-128) CHAR_MAX=127 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255
      SHRT_MIN=(-32768) SHRT_MAX=32767 USHRT_MAX=65535 INT_MIN=(-2147483647-1) INT_MAX=2147483647
      UINT_MAX=4294967295U LONG_MIN=(-9223372036854775807L-1) LONG_MAX=9223372036854775807L
      ULONG_MAX=18446744073709551615UL LLONG_MIN=(-9223372036854775807LL-1)
      LLONG_MAX=9223372036854775807LL ULLONG_MAX=18446744073709551615ULL
      """);

  private static final String STDINT =
      """
      typedef signed char int8_t, int_least8_t, int_fast8_t;
      typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
      typedef short int16_t, int_least16_t;
      typedef unsigned short uint16_t, uint_least16_t;
      typedef int int32_t, int_least32_t;
      typedef unsigned uint32_t, uint_least32_t;
      typedef long int64_t, int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t, intptr_t, intmax_t;
      typedef unsigned long uint64_t, uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t;
      typedef unsigned long uintptr_t, uintmax_t;
      """
          + macros(
              """
      INT8_MIN=(-128) INT8_MAX=127 UINT8_MAX=255 INT16_MIN=(-32768) INT16_MAX=32767 UINT16_MAX=65535
      INT32_MIN=(-2147483647-1) INT32_MAX=2147483647 UINT32_MAX=4294967295U
      INT64_MIN=(-9223372036854775807L-1) INT64_MAX=9223372036854775807L PTRDIFF_MAX=9223372036854775807L PTRDIFF_MIN=(-9223372036854775807L-1)
      UINT64_MAX=18446744073709551615UL SIZE_MAX=18446744073709551615UL INT32_C(x)=x UINT32_C(x)=x##U
      INT64_C(x)=x##L UINT64_C(x)=x##UL PRId32="d" PRIu32="u" PRId64="ld" PRIi64="li" PRIu64="lu" PRIx64="lx"
      """);

  private static final String STDIO =
      """
      typedef struct __polyad_file FILE;
      extern FILE *stdin, *stdout, *stderr;
      #define EOF (-1)
      #define BUFSIZ 8192
      #define SEEK_SET 0
      #define SEEK_CUR 1
      #define SEEK_END 2
      """;

  private static final String TIME =
      """
      #include <stddef.h>
      typedef long clock_t, time_t;
      #define CLOCKS_PER_SEC 1000000L
      struct timespec { time_t tv_sec; long tv_nsec; };
      struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };
      extern const int CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID;
      """;

  private static final String USAGE =
      """
      #include <sys/time.h>
      struct rusage { struct timeval ru_utime, ru_stime; long ru_maxrss, ru_minflt, ru_majflt; };
      #define RUSAGE_SELF 0
      #define RUSAGE_CHILDREN (-1)
      """;

  private static final String FENV =
      """
      extern const int FE_INVALID, FE_DIVBYZERO, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT, FE_ALL_EXCEPT;
      extern const int FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO;
      """;

  private static final String ASSERT =
      """
      #undef assert
      #ifdef NDEBUG
      #define assert(condition) ((void)0)
      #else
      #define assert(condition) __polyad_assert(condition, #condition)
      #endif
      #define static_assert _Static_assert
      """;

  private static final String STDARG =
      "typedef struct __polyad_arguments va_list;\n"
          + macros("va_arg(list,type)=__polyad_va_arg(list,(type*)0)");

  private static final String CBLAS =
      """
      #include <stddef.h>
      #define CBLAS_H
      typedef int blasint;
      #define CBLAS_INT int
      #define CBLAS_INDEX size_t
      typedef enum CBLAS_ORDER {CblasRowMajor = 101, CblasColMajor} CBLAS_ORDER, CBLAS_LAYOUT;
      typedef enum CBLAS_TRANSPOSE {CblasNoTrans = 111, CblasTrans, CblasConjTrans} CBLAS_TRANSPOSE;
      typedef enum CBLAS_UPLO {CblasUpper = 121, CblasLower} CBLAS_UPLO;
      typedef enum CBLAS_DIAG {CblasNonUnit = 131, CblasUnit} CBLAS_DIAG;
      typedef enum CBLAS_SIDE {CblasLeft = 141, CblasRight} CBLAS_SIDE;
      """;

  private static final String LAPACKE =
      """
      #include <stdlib.h>
      #ifndef lapack_int
      #define lapack_int int
      #endif
      #define LAPACK_ROW_MAJOR 101
      #define LAPACK_COL_MAJOR 102
      """;

  private static final Map<String, String> HEADERS =
      Map.ofEntries(
          Map.entry(
              "stddef.h",
              COMMON + "#define offsetof(type, member) __polyad_offsetof(&((type*)0)->member)\n"),
          Map.entry("math.h", MATH),
          Map.entry("tgmath.h", "#include <math.h>\n#include <complex.h>\n"),
          Map.entry("float.h", FLOAT),
          Map.entry("limits.h", LIMITS),
          Map.entry("stdint.h", STDINT),
          Map.entry("inttypes.h", "#include <stdint.h>\n"),
          Map.entry(
              "stdbool.h", macros("bool=_Bool true=1 false=0 __bool_true_false_are_defined=1")),
          Map.entry("stdio.h", "#include <stddef.h>\n" + STDIO),
          Map.entry(
              "stdlib.h",
              "#include <stddef.h>\n"
                  + macros("EXIT_SUCCESS=0 EXIT_FAILURE=1 RAND_MAX=2147483647")),
          Map.entry("time.h", TIME),
          Map.entry(
              "sys/time.h",
              "#include <time.h>\nstruct timeval { time_t tv_sec; long tv_usec; };\n"),
          Map.entry("sys/resource.h", USAGE),
          Map.entry(
              "sys/times.h",
              "#include <time.h>\nstruct tms { clock_t tms_utime, tms_stime, tms_cutime, tms_cstime; };\n"),
          Map.entry("signal.h", "#include <stddef.h>\ntypedef int sig_atomic_t;\n"),
          Map.entry("fenv.h", "#include <stddef.h>\n" + FENV),
          Map.entry("stdarg.h", STDARG),
          Map.entry("cblas.h", CBLAS),
          Map.entry("lapacke.h", LAPACKE),
          Map.entry(
              "errno.h", "extern int errno;\n" + macros("ENOMEM=12 EINVAL=22 EDOM=33 ERANGE=34")),
          Map.entry("complex.h", macros("complex=_Complex _Complex_I=__polyad_i() I=_Complex_I")),
          Map.entry("stdalign.h", "#define alignas _Alignas\n"),
          Map.entry("stdnoreturn.h", "#define noreturn\n"),
          Map.entry(
              "sys/param.h", macros("MIN(a,b)=(((a)<(b))?(a):(b)) MAX(a,b)=(((a)>(b))?(a):(b))")),
          Map.entry(
              "iso646.h", macros("and=&& or=|| not=! not_eq=!= bitand=& bitor=| xor=^ compl=~")));

  /** Headers from which nothing is needed but size_t and NULL. */
  private static final Set<String> PLAIN =
      Set.of(
          "string.h",
          "strings.h",
          "memory.h",
          "malloc.h",
          "alloca.h",
          "unistd.h",
          "omp.h",
          "ctype.h",
          "locale.h",
          "setjmp.h",
          "wchar.h",
          "wctype.h",
          "sys/types.h");

  /** Definitions that hide extensions from the parser. */
  private static final String PREDEFINED =
      """
      __STDC__=1 __attribute__(x)= __attribute(x)=
      __declspec(x)= _Alignas(x)= _Noreturn= _Static_assert(...)= __extension__= __restrict=restrict
      __restrict__=restrict __inline=inline __inline__=inline __thread= _Thread_local=
      """;

  private StandardHeaders() {}

  /** The text that stands for {@code <name>}. */
  static Optional<String> text(String name) {
    if ("assert.h".equals(name)) {
      return Optional.of(ASSERT);
    }
    String guard = "__polyad_" + name.replaceAll("\\W", "_");
    return Optional.ofNullable(PLAIN.contains(name) ? "#include <stddef.h>\n" : HEADERS.get(name))
        .map(text -> "#ifndef " + guard + "\n#define " + guard + "\n" + text + "#endif\n");
  }

  /** Whether every compiler has this header. */
  static boolean isOfC99(String name) {
    return name.matches(
        "(assert|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal|std(arg|bool|def|int|io|lib)|string|tgmath|time|wchar|wctype)\\.h");
  }

  /** Whether this is the value of a constant such as M_PI. */
  static boolean isMathConstant(String name, String replacement) {
    String value = replacement.replaceAll("[()]", "");
    return name.startsWith("M_")
        && value.matches("\\d\\.\\d+")
        && MATH.lines()
            .filter(line -> line.startsWith("#define " + name + " "))
            .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' '))))
            .anyMatch(Double.valueOf(value)::equals);
  }

  public static Map<String, String> predefined() {
    Map<String, String> macros = pairs(PREDEFINED);
    macros.putAll(Map.of("__int128_t", "__int128", "__uint128_t", "unsigned __int128"));
    return macros;
  }

  private static Map<String, String> pairs(String table) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String entry : table.strip().split("\\s+")) {
      int equals = entry.indexOf('=');
      pairs.put(entry.substring(0, equals), entry.substring(equals + 1));
    }
    return pairs;
  }

  private static String macros(String table) {
    StringBuilder text = new StringBuilder();
    pairs(table)
        .forEach(
            (name, value) ->
                text.append("#define ").append(name).append(' ').append(value).append('\n'));
    return text.toString();
  }

  /** Gives calls their types, for sizeof and typeof. */
  private static String mathPrototypes() {
    List<String> names =
        Arrays.stream(MathFunction.values())
            .filter(function -> function.isInLibm() && function.resultType(Type.DOUBLE).isReal())
            .map(MathFunction::spelling)
            .toList();
    return "double "
        + String.join("(), ", names)
        + "();\nfloat "
        + String.join("f(), ", names)
        + "f();\nlong double "
        + String.join("l(), ", names)
        + "l();\n";
  }
}
