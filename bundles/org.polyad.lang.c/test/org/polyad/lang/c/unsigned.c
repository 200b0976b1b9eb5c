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
