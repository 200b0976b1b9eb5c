/* Unsigned values that are negative numbers in disguise, and steps of either sign. */
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#define ROWS(counter, type, stop) \
    type start[6] = {0, 3, (type)-1, 5, 7, (type)-3}; \
    double s = 0; \
    for (int i = 0; i < 5; i += 2) \
        for (counter k = start[i]; k < start[i + 1] && (stop); k++) { if (k > 8) break; s += x[k] * (i + 1); } \
    return s + n

double none_as_a_start(int n, double *x) { ROWS(size_t, size_t, 1); }
double none_as_a_narrow_start(int n, double *x) { ROWS(unsigned, unsigned, 1); }

#define RANGES(counter, type) \
    type lo[4] = {(type)-1, (type)-5, 2, (type)-2}, hi[4] = {4, (type)-2, 2 + n, (type)-7}; \
    double s = 0; \
    for (int i = 0; i < 4; i++) \
        for (counter k = lo[i]; k < hi[i]; k++) { \
            s += x[k + 10] * (i + 1); \
            for (type j = k; j < 3; j++) s += x[j]; \
            if (hi[i] > 20) s += 1; \
        } \
    return s

double ranges(int n, double *x) { RANGES(size_t, size_t); }
double narrow_ranges(int n, double *x) { RANGES(unsigned, unsigned); }
double ranges_with_int(int n, double *x) { RANGES(int, size_t); }
double narrow_ranges_with_int(int n, double *x) { RANGES(int, unsigned); }

double ranges_downwards(int n, double *x)
{
    size_t lo[3] = {SIZE_MAX, -5, 2}, hi[3] = {4, -2, 2 + n};
    double s = 0;
    for (int i = 0; i < 3; i++)
        for (size_t k = hi[i]; k-- > lo[i];) s = 0.5 * s + x[k + 10];
    return s;
}

double ranges_left_early(int n, double *x)
{
    size_t lo[3] = {SIZE_MAX, -5, 2}, hi[3] = {4, -2, SIZE_MAX};
    double s = 0;
    for (int i = 0; i < 3; i++)
        for (size_t k = lo[i]; k < hi[i]; k++) { if (k == n + 3) break; s = 0.5 * s + x[k + 10]; }
    return s;
}

double neighbours(int n, double *x)
{
    unsigned step[2] = {-1, 1};
    double s = 0;
    for (unsigned i = 1; i <= n; i++)
        for (int d = 0; d < 2; d++) s += x[i + step[d]] * (d + 1) + (x + 5)[(int)step[d]];
    return s;
}

double shifted_bound(int n, double *x)
{
    unsigned change = 1;
    if (n > 1) change = -1;
    double s = 0;
    for (unsigned i = 0; i < n + change; i++) s += x[i];
    return s;
}

double either_direction(int n, double *x)
{
    int direction = n % 2 ? 1 : -1;
    double s = 0;
    for (int i = 20; i != 20 + n * direction; i += direction) s = 0.5 * s + x[i];
    return s;
}

double large_factors(int n, double *x)
{
    double s = 0;
    for (unsigned i = 0; i < n; i++) s += x[i * 0x80000000u * 2 + i] + x[(i + 0x80000000u) + 0x80000000u];
    return s;
}

/* Each of the rest counts from or to a value of 32 bits that may have wrapped. */
#define MARKS unsigned mark[3] = {UINT_MAX, UINT_MAX - 4, n}; double s = 0

double down_to_a_sum_that_wraps(int n, double *x)
{
    MARKS;
    for (int k = 0; k < 3; k += 2) {
        for (unsigned i = mark[k]; i + 1 > 0; i--) s = 0.5 * s + x[i];
        for (unsigned i = mark[k]; i + 1 > 1; i--) { if (i == 3) break; s = 0.5 * s + x[i]; }
    }
    for (unsigned i = n - 1; i + 1 > 0; i--) s = 0.5 * s + x[i];
    return s;
}

double down_past_zero(int n, double *x)
{
    double s = 0;
    for (size_t i = n; i + 3 > 0; i--)
        for (size_t j = i; j < 4; j++) s = 0.5 * s + x[j];
    return s;
}

double down_from_the_top(int n, double *x)
{
    MARKS;
    for (unsigned i = mark[0]; i > mark[1]; i--) s = 0.5 * s + x[i & 63];
    for (unsigned i = n - 1; i > 0; i--) { if (i % 4 == 0) break; s = 0.5 * s + x[i & 63]; }
    for (unsigned i = n - 1; i != UINT_MAX; i--) s = 0.5 * s + x[i];
    for (int k = 0; k < 3; k += 2)
        for (unsigned i = mark[k]; i != UINT_MAX; i--) s = 0.5 * s + x[i];
    return s;
}

double tested_in_64_bits(int n, double *x)
{
    MARKS;
    int start = -1 - n;
    size_t wide[2] = {UINT_MAX - 12, UINT_MAX};
    for (unsigned i = start; i > wide[0]; i--) s = 0.5 * s + x[i & 63];
    for (unsigned i = start; i < (size_t)mark[0]; i++) s = 0.5 * s + x[i & 63];
    for (unsigned i = n; i != (size_t)mark[0]; i--) s = 0.5 * s + x[i];
    for (unsigned i = mark[1]; i < wide[1] + 9; i++) { if (i == n) break; s = 0.5 * s + x[i & 63]; }
    return s;
}

double constants_at_the_top(int n, double *x)
{
    double s = 0;
    for (unsigned i = UINT_MAX; i != UINT_MAX; i--) s = 0.5 * s + x[i];
    for (unsigned i = UINT_MAX - 2; i + 3 > n; i--) s = 0.5 * s + x[i];
    for (int i = -n; i < UINT_MAX; i++) { if (i == 3) break; s = 0.5 * s + x[i + 8]; }
    return s;
}

double product_that_wraps(int n, double *x)
{
    unsigned half[1] = {0x80000000u + n};
    double s = 0;
    for (unsigned i = half[0]; 2 * i > 1; i--) { if (s > 9) break; s += 1 + x[i & 63]; }
    return s;
}

double short_that_overflows(int n, double *x)
{
    size_t size[1] = {40000};
    double s = 0;
    for (short i = SHRT_MAX - n; i < size[0]; i++) s = 0.5 * s + x[SHRT_MAX - i];
    return s;
}

double no_limit(int n, double *x)
{
    int most[2] = {INT_MAX, INT_MIN};
    double s = 0;
    for (int i = 0; i - 1 <= most[0]; i++) { if (i > n) break; s = 0.5 * s + x[i]; }
    for (int i = n; i + 1 >= most[1]; i--) { if (i < 0) break; s = 0.5 * s + x[i]; }
    for (long i = n; i > most[0]; i--) s += x[i];
    return s;
}

double empty_box(int n, double *x)
{
    int lo = INT_MAX, hi = INT_MIN;
    for (int k = 0; k < n; k++)
        if (x[k] > 0) { lo = k < lo ? k : lo; hi = k + 1; }
    double s = 0;
    for (int i = lo; i < hi; i++) s = 0.5 * s + x[i - lo];
    for (int i = hi; i > lo; i--) s = 0.5 * s + x[0];
    return s;
}

double rows_until_one_is_found(int n, double *x)
{
    size_t rows[1] = {n};
    double s = 0;
    for (unsigned i = 0; i < rows[0]; i++) { if (i == 5) break; s += x[i * n]; }
    return s;
}
