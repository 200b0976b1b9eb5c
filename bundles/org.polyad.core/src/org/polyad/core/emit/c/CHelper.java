package org.polyad.core.emit.c;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.polyad.core.ir.Type;

/**
 * The definitions that generated C may need, each after those that it uses. In their text, $T
 * stands for a type, $N for the ending that names it, and $F and $L for its endings in libm and on
 * literals.
 */
public enum CHelper {
  HOST_PRAGMAS(
      "",
      """
      /* nvcc does not know the pragmas of gcc, but passes them on. */
      #ifdef __NVCC__
      #pragma nv_diag_suppress 1675
      #endif
      """),
  STRICT_MATH(
      "",
      """
      /* Slopes need infinities, NaN and the order of their factors, also under -Ofast. */
      #if defined(__clang__) && (defined(__FAST_MATH__) || __FINITE_MATH_ONLY__)
      #pragma float_control(precise, on)
      #elif !defined(__clang__) && defined(__GCC_IEC_559) && !__GCC_IEC_559
      #pragma GCC optimize("no-unsafe-math-optimizations", "no-finite-math-only")
      #pragma GCC optimize("no-allow-store-data-races", "no-trapping-math")
      #endif
      """),
  WIDE_LONG(
      "",
      """
      /* Offsets and counts are computed in long. */
      typedef char polyad_long_must_have_64_bits[sizeof(long) == 8 ? 1 : -1];
      """),
  CLASSES_IN_CUDA(
      "math.h string.h",
      """
      /* The tests of C++ are inline functions, which the host's -Ofast has already made constant. */
      #if __FINITE_MATH_ONLY__ && !defined(__CUDA_ARCH__)
      static inline unsigned long polyad_magnitude(double x) {
        unsigned long bits;
        memcpy(&bits, &x, sizeof bits);
        return bits << 1;
      }
      #define isnan(x) (polyad_magnitude(x) > 0x7ffUL << 53)
      #define isinf(x) (polyad_magnitude(x) == 0x7ffUL << 53)
      #define isfinite(x) (polyad_magnitude(x) < 0x7ffUL << 53)
      #endif
      """),
  CLASSES(
      "math.h",
      """
      /* Clang still takes the results of calls for finite there, so these go by the bits. */
      #if defined(__clang__) && __FINITE_MATH_ONLY__
      #undef isnan
      #undef isinf
      #undef isfinite
      #define isnan(x) (((union { double real; unsigned long bits; }){x}.bits << 1) > 0x7ffUL << 53)
      #define isinf(x) (!isfinite(x) && !isnan(x))
      #define isfinite(x) (!isnan((x) * 0))
      #endif
      """),
  FAIL(
      "stdio.h stdlib.h",
      """
      #ifndef POLYAD_FAIL
      #define POLYAD_FAIL(message) (fprintf(stderr, "%s\\n", message), abort())
      #endif
      """),
  MIN_PARALLEL_WORK(
      "",
      """
      /* A loop with fewer operations than this stays on one thread. */
      #ifndef POLYAD_MIN_PARALLEL_WORK
      #define POLYAD_MIN_PARALLEL_WORK 50000
      #endif
      """),
  PRAGMAS(
      "",
      """
      /* OpenMP is optional, and a loop that the compiler cannot vectorise is no fault. */
      #if defined(__GNUC__) && !defined(_OPENMP)
      #pragma GCC diagnostic ignored "-Wunknown-pragmas"
      #endif
      #ifdef __clang__
      #pragma clang diagnostic ignored "-Wpass-failed"
      #endif
      """),
  BRANCHES_IN_LANES(
      "",
      """
      /* Lets gcc compute both arms of a branch in a vector loop, as clang does unasked. */
      #if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__)
      #pragma GCC optimize("no-trapping-math")
      #endif
      """),
  POINTER_PARAMETERS(
      "",
      """
      /* The header's arrays are pointers here, since gcc 12 can crash if so many are declared twice. */
      #if defined(__GNUC__) && __GNUC__ >= 11 && !defined(__clang__)
      #pragma GCC diagnostic ignored "-Warray-parameter"
      #pragma GCC diagnostic ignored "-Wvla-parameter"
      #elif defined(__clang__) && __clang_major__ >= 15
      #pragma clang diagnostic ignored "-Wunknown-warning-option"
      #pragma clang diagnostic ignored "-Warray-parameter"
      #endif
      """),
  MIN(
      "",
      """
      static inline $T polyad_min$N($T a, $T b) { return a < b ? a : b; }
      """),
  MAX(
      "",
      """
      static inline $T polyad_max$N($T a, $T b) { return a > b ? a : b; }
      """),
  DIV(
      "",
      """
      /* The quotient, rounded down. */
      static inline $T polyad_div$N($T a, $T b) {
        return a / b - (a % b != 0 && (a < 0) != (b < 0));
      }
      """),
  MOD(
      "",
      """
      /* The remainder, with the sign of the divisor. */
      static inline $T polyad_mod$N($T a, $T b) {
        const $T rest = a % b;
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
      }
      """),
  // gcc vectorises neither a product that is computed only under a condition, nor both tests in
  // one.
  SCALE(
      "math.h",
      """
      /* A product in which zero wins: a discarded value adds nothing, whatever its slope. */
      static inline $T polyad_scale$N($T derivative, $T slope) {
        const $T product = derivative * slope, safe = derivative == 0 ? 0 : product;
        return isnan(product) ? safe : product;
      }
      """,
      CLASSES),
  // gcc computes both choices of SCALE even in a scalar loop, which costs a scatter a third more.
  SCALE_ONE(
      "math.h",
      """
      /* A product in which zero wins, for a loop that has no vector form. */
      static inline $T polyad_scale_one$N($T derivative, $T slope) {
        const $T product = derivative * slope;
        return isnan(product) && derivative == 0 ? 0 : product;
      }
      """,
      CLASSES),
  OVER(
      "math.h",
      """
      /* A quotient in which zero wins: a discarded value adds nothing, whatever its divisor. */
      static inline $T polyad_over$N($T derivative, $T divisor) {
        const $T quotient = derivative / divisor, safe = derivative == 0 ? 0 : quotient;
        return isnan(quotient) ? safe : quotient;
      }
      """,
      CLASSES),
  FMIN(
      "math.h",
      """
      /* fmin, in a form that compilers can vectorise. */
      static inline $T polyad_fmin$N($T a, $T b) { return a <= b || isnan(b) ? a : b; }
      """,
      CLASSES),
  FMAX(
      "math.h",
      """
      /* fmax, in a form that compilers can vectorise. */
      static inline $T polyad_fmax$N($T a, $T b) { return a >= b || isnan(b) ? a : b; }
      """,
      CLASSES),
  FMINIMUM(
      "math.h",
      """
      /* Java's minimum: a NaN wins, and -0 is below 0. */
      static inline $T polyad_fminimum$N($T a, $T b) {
        return a < b || isnan(a) || (a == b && signbit(a)) ? a : b;
      }
      """,
      CLASSES),
  FMAXIMUM(
      "math.h",
      """
      /* Java's maximum: a NaN wins, and 0 is above -0. */
      static inline $T polyad_fmaximum$N($T a, $T b) {
        return a > b || isnan(a) || (a == b && signbit(b)) ? a : b;
      }
      """,
      CLASSES),
  LGAMMA(
      "math.h",
      """
      /* lgamma, without its write to the global signgam, on which threads would race. */
      static inline $T polyad_lgamma$N($T x) {
      #if defined(__unix__) || defined(__APPLE__)
        extern $T lgamma$F_r($T, int *);
        int sign;
        return lgamma$F_r(x, &sign);
      #else
        return lgamma$F(x);
      #endif
      }
      """),
  DIGAMMA(
      "math.h",
      """
      /* The slope of lgamma: reflect to x > 0, step up to x >= 12, and sum the asymptotic series. */
      static inline $T polyad_digamma$N($T x) {
        const $T pi = 3.14159265358979323846$L;
        $T sum = 0;
        if (x < 0) {
          sum = -pi / tan$F(pi * (x - round$F(x)));
          x = 1 - x;
        }
        for (; x < 12; x += 1) {
          sum -= 1 / x;
        }
        const $T w = 1 / (x * x);
        const $T tail = 1.0$L / 240 - w * (1.0$L / 132 - w * (691.0$L / 32760 - w / 12));
        const $T series = w * (1.0$L / 12 - w * (1.0$L / 120 - w * (1.0$L / 252 - w * tail)));
        return sum + log$F(x) - 1 / (2 * x) - series;
      }
      """),
  TRIGAMMA(
      "math.h",
      """
      /* The slope of digamma, by the same three steps. */
      static inline $T polyad_trigamma$N($T x) {
        const $T pi = 3.14159265358979323846$L;
        $T reflection = 0, sign = 1, sum = 0;
        if (x < 0) {
          const $T sine = sin$F(pi * (x - round$F(x)));
          reflection = pi * pi / (sine * sine);
          sign = -1;
          x = 1 - x;
        }
        for (; x < 12; x += 1) {
          sum += 1 / (x * x);
        }
        const $T w = 1 / (x * x);
        const $T tail = 1.0$L / 30 - w * (5.0$L / 66 - w * (691.0$L / 2730 - w * 7 / 6));
        const $T series = w * (1.0$L / 6 - w * (1.0$L / 30 - w * (1.0$L / 42 - w * tail)));
        return reflection + sign * (sum + (1 + series) / x + w / 2);
      }
      """),
  COUNT(
      "stddef.h stdint.h",
      """
      /* The product of two extents: zero if either is negative, and PTRDIFF_MAX if it overflows. */
      static inline ptrdiff_t polyad_count(ptrdiff_t a, ptrdiff_t b) {
        return a <= 0 || b <= 0 ? 0 : a > PTRDIFF_MAX / b ? PTRDIFF_MAX : a * b;
      }
      """),
  ARRAY(
      "stddef.h stdint.h",
      """
      /* The elements of an array that are used, from begin to just before end. */
      #define POLYAD_UNKNOWN PTRDIFF_MIN
      typedef struct {
        const void *address;
        size_t size;
        ptrdiff_t begin, end;
        const char *complaint; /* NULL if it is only read */
        int sum; /* Derivatives that are only added to may overlap, if this is equal and not 0. */
      } polyad_array;
      """),
  MEET(
      "",
      """
      static inline int polyad_meet(const polyad_array *a, const polyad_array *b) {
        const int a_known = a->end != POLYAD_UNKNOWN, b_known = b->end != POLYAD_UNKNOWN;
        if (!a->address || !a->size || (a_known && a->begin >= a->end)) return 0;
        if (!b->address || !b->size || (b_known && b->begin >= b->end)) return 0;
        if (!a_known || !b_known) return a->address == b->address;
        const uintptr_t p = (uintptr_t)a->address, q = (uintptr_t)b->address;
        return p + a->begin * a->size < q + b->end * b->size
            && q + b->begin * b->size < p + a->end * a->size;
      }
      """,
      ARRAY),
  OVERLAP(
      "",
      """
      /* The complaint of the first written array that overlaps another, or NULL. */
      static inline const char *polyad_overlap(const polyad_array *arrays, int count) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < count && arrays[i].complaint; j++) {
            if (j == i || !polyad_meet(&arrays[i], &arrays[j])) continue;
            if (!arrays[i].sum || arrays[i].sum != arrays[j].sum) return arrays[i].complaint;
          }
        }
        return NULL;
      }
      """,
      MEET),
  SHARED(
      "",
      """
      /* Whether one derivative serves two inputs. Loops that add to both must then run in order. */
      static inline int polyad_shared(const polyad_array *arrays, int count) {
        for (int i = 0; i < count; i++) {
          for (int j = 0; j < i && arrays[i].sum; j++) {
            if (arrays[i].sum == arrays[j].sum && polyad_meet(&arrays[i], &arrays[j])) return 1;
          }
        }
        return 0;
      }
      """,
      MEET),
  UNSHARE(
      "",
      """
      static inline void polyad_unshare(polyad_array *arrays, int count) {
        for (int i = 0; i < count; i++) arrays[i].sum = 0;
      }
      """,
      ARRAY),
  FOUND(
      "",
      """
      static inline void polyad_found(polyad_array *array, ptrdiff_t begin, ptrdiff_t end) {
        array->begin = begin;
        array->end = end;
      }
      """,
      ARRAY),
  ROW(
      "stddef.h",
      """
      static inline size_t polyad_row(size_t plane, size_t row) {
        return plane * (size_t)0x9e3779b97f4a7c15 + row;
      }
      """),
  SPANS("stddef.h stdint.h stdlib.h", CSpans.SPANS),
  USE("", CSpans.USE, SPANS),
  FORGET(
      "",
      """
      static inline void polyad_forget(polyad_spans *used, int count) {
        for (int i = 0; i < count; i++) {
          free(used[i].spans);
          free(used[i].latest);
        }
      }
      """,
      SPANS),
  COLLISION("", CSpans.COLLISION, ARRAY, SPANS),
  APART(
      "",
      """
      /* Whether each array lies wholly above or below all those before it, as a vector's elements do. */
      static inline int polyad_apart(const polyad_array *arrays, int count) {
        uintptr_t lowest = UINTPTR_MAX, highest = 0;
        for (const polyad_array *a = arrays; a < arrays + count; a++) {
          if (a->end == POLYAD_UNKNOWN) return 0;
          const uintptr_t low = (uintptr_t)a->address + a->begin * a->size;
          const uintptr_t high = (uintptr_t)a->address + a->end * a->size;
          if (low < highest && lowest < high) return 0;
          if (low < lowest) lowest = low;
          if (high > highest) highest = high;
        }
        return 1;
      }
      """,
      ARRAY),
  ZEROS(
      "stddef.h stdint.h stdlib.h",
      """
      /* A zeroed array, or NULL if memory has run out. */
      static inline void *polyad_zeros(ptrdiff_t count, size_t size) {
        const size_t length = count > 0 ? (size_t)count : 1;
        return length < PTRDIFF_MAX / size ? calloc(length, size) : NULL;
      }
      """),
  CLEAR(
      "stddef.h stdint.h string.h",
      """
      static inline void polyad_clear(void *array, ptrdiff_t count, size_t size) {
        if (count > 0 && (size_t)count < PTRDIFF_MAX / size) memset(array, 0, count * size);
      }
      """),
  TAPE(
      "stddef.h stdint.h stdlib.h",
      """
      /* A stack that grows. */
      typedef struct {
        void *data;
        size_t length, capacity;
      } polyad_tape;

      static inline int polyad_grow(polyad_tape *tape, size_t size) {
        const size_t capacity = tape->capacity ? 2 * tape->capacity : 256;
        void *data = capacity < PTRDIFF_MAX / size ? realloc(tape->data, capacity * size) : NULL;
        if (!data) return 0;
        tape->data = data;
        tape->capacity = capacity;
        return 1;
      }
      """),
  PUSH(
      "",
      """
      static inline int polyad_push$N(polyad_tape *tape, $T value) {
        if (tape->length == tape->capacity && !polyad_grow(tape, sizeof value)) return 0;
        (($T *)tape->data)[tape->length++] = value;
        return 1;
      }
      """,
      TAPE),
  POP(
      "",
      """
      static inline $T polyad_pop$N(polyad_tape *tape) {
        return (($T *)tape->data)[--tape->length];
      }
      """,
      TAPE),
  TEAM(
      "",
      """
      #ifdef _OPENMP
      #include <omp.h>
      #define POLYAD_THREAD omp_get_thread_num()
      #define POLYAD_TEAM omp_get_num_threads()
      #define POLYAD_MAX_THREADS omp_get_max_threads()
      #else
      #define POLYAD_THREAD 0
      #define POLYAD_TEAM 1
      #define POLYAD_MAX_THREADS 1
      #endif
      """),
  SHARE(
      "",
      """
      /* The calling thread's share of the iterations from first to last. Some compilers lose part
       * of a sum where one directive gives a loop both threads and lanes. */
      typedef struct {
        long first, last;
      } polyad_range;

      static inline polyad_range polyad_share(long first, long last, long step) {
        const polyad_range all = {first, last}, none = {step > 0, step < 0};
        const long team = POLYAD_TEAM;
        if (team == 1 || (step > 0 ? first > last : first < last)) return all;
        const long thread = POLYAD_THREAD, count = (last - first) / step + 1;
        const long each = count / team, rest = count % team, length = each + (thread < rest);
        if (length == 0) return none;
        first += (thread * each + (thread < rest ? thread : rest)) * step;
        const polyad_range own = {first, first + (length - 1) * step};
        return own;
      }
      """,
      TEAM),
  THREADS(
      "",
      """
      static inline int polyad_threads(double work) {
        return work >= POLYAD_MIN_PARALLEL_WORK ? POLYAD_MAX_THREADS : 1;
      }
      """,
      TEAM,
      MIN_PARALLEL_WORK),
  REPLICATE(
      "",
      """
      /* Zeroed copies of an array for several threads, far enough apart to share no cache line. */
      typedef struct {
        char *data; /* NULL if memory has run out */
        int count;
        ptrdiff_t length, stride;
      } polyad_copies;

      static inline polyad_copies polyad_replicate(int count, ptrdiff_t length, size_t size) {
        const ptrdiff_t gap = 128, lines = polyad_count(length, size) / gap + 2;
        void *data = polyad_zeros(polyad_count(count, lines), gap);
        const polyad_copies copies = {data, count, length, polyad_count(lines, gap)};
        return copies;
      }
      """,
      COUNT,
      ZEROS),
  OWN(
      "",
      """
      static inline void *polyad_own(polyad_copies copies) {
        return copies.data + POLYAD_THREAD * copies.stride;
      }
      """,
      THREADS,
      REPLICATE),
  OWN_SUM(
      "string.h",
      """
      /* The first thread adds to the sum itself, and each other to its copy. Writing the zeros
       * again maps each fresh page once, where reading it first would map it twice. */
      static inline void *polyad_own_sum(void *sum, polyad_copies copies) {
        if (POLYAD_THREAD == 0) return sum;
        return memset(copies.data + (POLYAD_THREAD - 1) * copies.stride, 0, copies.stride);
      }
      """,
      THREADS,
      REPLICATE),
  ADD_COPIES(
      "",
      """
      static inline void polyad_add_copies$N(void *sum, polyad_copies copies) {
        if (copies.count == 0) return;
        #pragma omp parallel if ((double)copies.count * copies.length >= POLYAD_MIN_PARALLEL_WORK)
        for (int k = 0; k < copies.count; k++) {
          const $T *copy = (const $T *)(copies.data + k * copies.stride);
          #pragma omp for schedule(static) nowait
          for (ptrdiff_t i = 0; i < copies.length; i++) {
            if (copy[i] != 0) (($T *)sum)[i] += copy[i];
          }
        }
      }
      """,
      PRAGMAS,
      THREADS,
      REPLICATE);

  private static final String PREFIX = "polyad_";

  private final String includes;
  private final String text;
  private final List<CHelper> needs;

  CHelper(String includes, String text, CHelper... needs) {
    this.includes = includes;
    this.text = text;
    this.needs = List.of(needs);
  }

  /** Whether a helper, in any of its variants, might define this name. */
  static boolean owns(String name) {
    return name.startsWith(PREFIX)
        && Arrays.stream(values())
            .anyMatch(
                helper ->
                    helper.text.contains("$N")
                        ? Arrays.stream(Type.values())
                            .anyMatch(type -> helper.function(type).equals(name))
                        : helper.text.contains(name + "(") || helper.text.contains(name + ";"));
  }

  List<String> includes() {
    return includes.isEmpty() ? List.of() : List.of(includes.split(" "));
  }

  List<CHelper> needs() {
    return needs;
  }

  /** The name of the function that it defines for a type. */
  String function(Type type) {
    return PREFIX + name().toLowerCase(Locale.ROOT) + (text.contains("$N") ? ending(type) : "");
  }

  String definition(Type type) {
    return text.replace("$T", CTypes.name(type))
        .replace("$N", ending(type))
        .replace("$F", CTypes.suffix(type))
        .replace("$L", type == Type.FLOAT ? "f" : type == Type.LONG_DOUBLE ? "L" : "");
  }

  private String ending(Type type) {
    Type usual = compareTo(MOD) <= 0 ? Type.INT : Type.DOUBLE;
    return type == usual ? "" : "_" + type.name().toLowerCase(Locale.ROOT);
  }
}
