/* What C11, GNU C and the less common headers add. */
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__extension__ typedef unsigned __int128 wide;
__extension__ typedef __int128 signed_wide;

typedef struct { double from, to; } span;
static float halved(float t) { return t / 2; }
static double cubed(double t) { return t * t * t; }
static double length(const span *s) { return s->to - s->from; }
#define BY_TYPE(v) (__extension__ _Generic((v), float: halved, span *: length, const span *: length, default: cubed))(v)
#define ROOT(v) (__extension__ _Generic((v), float: sqrtf, long double: sqrtl, default: sqrt))(v)
#define RANK(v) (__extension__ _Generic((v), char: 1, int: 2, const int: 9, unsigned: 3, long: 4, unsigned long: 5, double *: 6, default: 7))
double chosen_by_type(double *x)
{
    span s = {x[0], x[1] * x[2]};
    const int k = 3;
    int calls = 0;
    double row[2] = {0, 0};
    char letter = 'a';
    double ranks = RANK(k) + RANK(letter) * x[4] + RANK(letter + letter) * x[5] + RANK(calls + 1u) * x[6] + RANK((long)k) * x[7]
        + RANK(row) * x[8] + RANK(x[0]) * x[9] + RANK(calls++) * x[10] + RANK(sizeof k) * x[11];
    return BY_TYPE(&s) * BY_TYPE(x[3]) + BY_TYPE(3.0f) * ROOT(x[0] * x[0] + 1) + ranks + calls * x[0];
}

static uint64_t below(wide *state, uint64_t bound)
{
    *state = *state * (((wide)2549297995355413924u << 64) + 4865540595714422341u) + 1;
    return (uint64_t)((*state >> 64) * bound >> 64);
}
double wide_random_numbers(double *x)
{
    static const wide seed = 12345;
    wide state = seed;
    double s = x[0];
    for (int t = 0; t < 9; t++) {
        state ^= ~state >> 100;
        s = sin(s) * x[below(&state, 12)];
        s += x[state % 12];
    }
    return s;
}

double wide_arithmetic(double *x)
{
    signed_wide big = -((signed_wide)1 << 100), small = 7;
    struct { wide count; double weight; } both = {3, x[1]};
    double s = big / small < 0 ? x[0] : x[2];
    both.count++;
    if (big && !(big >= small)) s *= (double)(big >> 99) + x[3] * both.count;
    return s * both.weight + (x[4] > 0 ? small : -1) * x[5] + (1 << (small - 5)) * x[6] + ((wide)big > 1u) * x[7];
}

double flags_that_only_report(double *x)
{
    feclearexcept(FE_ALL_EXCEPT);
    double s = x[0] * exp(x[1]);
    if (fetestexcept(FE_INVALID | FE_OVERFLOW) != 0) {
        fprintf(stderr, "not a number\n");
        exit(1);
    }
    return fegetround() == FE_TONEAREST ? s : 0;
}

static int within(const void *key, const void *element)
{
    const double t = *(const double *)key;
    const span *s = element;
    return t < s->from ? -1 : t >= s->to;
}
static int between(const void *key, const void *element)
{
    const double t = *(const double *)key, *knot = element;
    return t < knot[0] ? -1 : t >= knot[1];
}
double searched_tables(double *x)
{
    double knots[7], at = 2.5 + 0.1 * sin(x[7]), far = 99;
    span spans[6];
    for (int k = 0; k < 7; k++) knots[k] = k + 0.1 * sin(x[k]);
    for (int k = 0; k < 6; k++) spans[k] = (span){knots[k], knots[k + 1]};
    const double *knot = bsearch(&at, knots, 6, sizeof *knots, between);
    const span *s = bsearch(&at, spans, 6, sizeof *spans, within);
    return (at - knot[0]) / (knot[1] - knot[0]) * s->to + (bsearch(&far, spans, 6, sizeof *spans, within) ? x[8] : x[9]);
}
