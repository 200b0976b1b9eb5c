/* Each TAKE() that the compiler keeps sets an element of its own. */
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <float.h>
#include <endian.h>
#include "time.h"
#include <layered.h>
#include "once.h"
#include "sub/../once.h"
#include <only_late.h>
#include <both.h>
#define STRING(x) #x
#define HEADER(name) STRING(sub/name.h)
#include HEADER(computed)
#define ANGLED <layered.h>

#define TAKE() y[__LINE__] = x
#define SET(value) y[__LINE__] = (value) * x
#define CAT(a, b) a##b
#define XCAT(a, b) CAT(a, b)
#define ORDER_3 7
#define SELF SELF + 1
#define APPLY(f, ...) f(__VA_ARGS__)
#define SECOND(a, b, ...) b
#define OPTIONAL(a, ...) SECOND(a __VA_OPT__(, 5), 6, 0)
#define COMMA(a, rest...) SECOND(a, ##rest, 9, 0)
#define EMPTY
#define HAS_FLAG defined(FROM_FLAG)
#define TWICE(a) (2 * (a))
#define LATER TWICE

#define GAIN 3
#pragma push_macro("GAIN")
#pragma push_macro("ABSENT")
#undef GAIN
#define GAIN 10
#define ABSENT 1
#pragma push_macro("GAIN")
#undef GAIN
#pragma pop_macro("GAIN")
static double inner(double x) { return GAIN * x; }
#pragma pop_macro("GAIN")
#pragma pop_macro("ABSENT")
#pragma pop_macro("GAIN")

void tricky(double x, double *y) {
  SET(GAIN + inner(1));
  SET(OWN_TIME + 10 * LAYERS + 100 * LATE + 1000 * BOTH + 10000 * COMPUTED + 100000 * SIBLING);
  SET(FORCED + 10 * ONLY_MACROS + 100 * FROM_FLAG + 1000 * FROM_RESPONSE + 10000 * HANDED);
  SET(forced_scale + once_scale);
  SET(__STDC_VERSION__);
  SET(__SIZEOF_LONG__ + __GNUC__ + INT_FAST16_MAX % 1000 + __BYTE_ORDER);
#ifdef ABSENT
  TAKE();
#endif
#ifdef WITHDRAWN
  TAKE();
#endif
#if ULONG_MAX > 0xffffffffUL && SIZE_MAX > UINT32_MAX && -1 > 0u && UINTPTR_MAX == UINT64_MAX
  TAKE();
#endif
#if (1 ? -1 : 0u) > 0 && (0 && 1 / 0) == 0 && -1 >> 1 == -1 && 0x8000000000000000 > 0
  TAKE();
#endif
#if 'A' == 65 && '\377' < 0 && '\n' == 10 && '\'' == 39 && '\\' == 92 && L'a' == 97
  TAKE();
#endif
#if XCAT(ORDER_, FROM_FLAG) == 7 && SELF == 1 && APPLY(SECOND, 1, 2, 3) == 2 && LATER(4) == 8
  TAKE();
#endif
#if OPTIONAL(1, 2) == 5 && OPTIONAL(1) == 6 && COMMA(1) == 9 && COMMA(1, 4) == 4 && CAT(, 1) EMPTY
  TAKE();
#endif
#if HAS_FLAG && defined FROM_FLAG && !defined(__CDT_PARSER__) && !defined __cplusplus
  TAKE();
#endif
#if __has_include(<layered.h>) && __has_include(ANGLED) && !__has_include(<no/such.h>)
  TAKE();
#endif
#if __has_include("once.h") && __has_include(<sys/stat.h>) && !__has_include(<time_only.h>)
  TAKE();
#endif
#if defined(__has_builtin) && __has_builtin(__builtin_fma) && !__has_attribute(no_such)
  TAKE();
#endif
#if defined(__clang__)
  TAKE();
#elif __GNUC__ >= 5
  TAKE();
#else
  TAKE();
#endif
#if __GNUC_PREREQ(4, 2) && __GLIBC__ >= 2 && __WORDSIZE == 64 && __BYTE_ORDER == __LITTLE_ENDIAN
  TAKE();
#endif
#if defined(M_PI) + 2 * defined(PATH_MAX) + 4 * defined(MAXFLOAT) == 0
  TAKE();
#endif
#ifdef major
  TAKE();
#endif
#ifdef WNOHANG
  TAKE();
#endif
#if defined(isnan) && LDBL_MAX_EXP > DBL_MAX_EXP && CHAR_MIN < 0 && RAND_MAX > 32767
  TAKE();
#endif
#if defined(__OPTIMIZE__) && defined(NDEBUG)
  TAKE();
#endif
#ifdef _OPENMP
  TAKE();
#endif
#if defined(__SSE4_2__) || defined(__FAST_MATH__)
  TAKE();
#endif
#if __STDC_VERSION__ >= 201112L && defined(__STRICT_ANSI__)
  TAKE();
#endif
#if 0
  It's prose, with an odd quote, and an
#unknown directive
#if 1 / 0
#error never
#endif
#elif 1 /* a comment that
  spans lines */ && \
  2
  TAKE();
#elif 1 / 0
#endif
/*
#define IN_COMMENT
*/
// a continued comment \
#define IN_COMMENT
  /* before */ %: ifndef IN_COMMENT
  TAKE();
%:endif
  y[0] = x * TWICE(
#ifdef EMPTY
      3
#else
      4
#endif
      );
}
