/* Holds the derivatives of each case in CASES against central differences, in one direction.
   Each experiment has a process of its own, so that all start from the same statics. */
#define _DEFAULT_SOURCE 1
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 12 };
typedef enum { NOTHING, ORIGINAL, ADJOINT, TANGENT } kind;
typedef struct { double value, slope; } outcome;

/* A case that takes a struct builds it, and its derivative, from the numbers. */
static double *pack_double(double *x) { return x; }
static void unpack_double(double *packed, double *x) { (void)packed, (void)x; }

#include "cases.h"

#define CASE(name, type) \
    static double call_##name(kind which, double *x, double *slopes, double *slope) \
    { \
        type *data = pack_##type(x), *other = pack_##type(slopes); \
        double value; \
        if (which == ORIGINAL) value = name(data); \
        else if (which == ADJOINT) value = name##_b(data, other, 1.0); \
        else *slope = name##_d(data, other, &value); \
        unpack_##type(data, x), unpack_##type(other, slopes); \
        return value; \
    }
CASES
#undef CASE

typedef double call(kind, double *, double *, double *);

/* Each of the other modes as a case of its own. The middle one of three directions is the one that is asked for. */
static void spread(const double *slopes, double *many) { for (int k = 0; k < 3 * N; k++) many[k] = k % 3 == 1 ? slopes[k / 3] : k; }
static void pick(double *slopes, const double *many) { for (int k = 0; k < N; k++) slopes[k] = many[3 * k + 1]; }
static void multiply(kind which, double matrix[N + 1][N], double *slopes, double *slope)
{
    double product[N + 1] = {0};
    for (int row = 0; row <= N; row++) {
        for (int k = 0; k < N; k++) product[which == ADJOINT ? k : row] += matrix[row][k] * (which != ADJOINT ? slopes[k] : row < N ? slopes[row] : 1);
    }
    memcpy(slopes, product, N * sizeof *slopes);
    *slope = product[N];
}
#define WIDE(name) \
    static double wide_##name(kind which, double *x, double *slopes, double *slope) \
    { \
        double many[3 * N], results[3] = {5, 1, 7}, value; \
        if (which == ORIGINAL) return name(x); \
        spread(slopes, many); \
        if (which == ADJOINT) value = name##_bv(x, many, results, 3); \
        else name##_dv(x, many, &value, results, 3), *slope = results[1]; \
        pick(slopes, many); \
        return value; \
    } \
    static double matrix_##name(kind which, double *x, double *slopes, double *slope) \
    { \
        double matrix[N + 1][N], value = which == ORIGINAL ? name(x) : name##_j(x, matrix[0]); \
        if (which != ORIGINAL) multiply(which, matrix, slopes, slope); \
        return value; \
    }
WIDE_CASES
#undef WIDE

/* The first call has no room, and must leave all as it was. */
#define SPARSE(name) \
    static double sparse_##name(kind which, double *x, double *slopes, double *slope) \
    { \
        double matrix[N + 1][N] = {{0}}, entries[(N + 1) * N], value; \
        int start[N + 2], column[(N + 1) * N], colour[N], colours = 0; \
        if (which == ORIGINAL) return name(x); \
        if (name##_js(x, 0, start, NULL, NULL, colour, &colours) != 0) return NAN; \
        value = name##_js(x, (N + 1) * N, start, column, entries, colour, &colours); \
        for (int row = 0; row <= N; row++) { \
            for (int k = start[row]; k < start[row + 1]; k++) matrix[row][column[k]] = entries[k]; \
        } \
        multiply(which, matrix, slopes, slope); \
        return value; \
    }
SPARSE_CASES
#undef SPARSE

/* The gradient in a fixed direction, as a function whose tangent is the Hessian's product. */
#define CURVED(name) PRODUCT(curved_##name, name, name##_h(y, yd, yb, ybd, 0.5)) \
    PRODUCT(curves_##name, name, (spread(yd, many), name##_hv(y, many, yb, products, 0.5, 3), pick(ybd, products)))
#define PRODUCT(own, name, product) \
    static double own(kind which, double *x, double *slopes, double *slope) \
    { \
        double y[N], yd[N], yb[N], ybd[N] = {0}, many[3 * N], products[3 * N] = {0}, value = 0; \
        for (int k = 0; k < N; k++) y[k] = x[k], yd[k] = which == TANGENT ? slopes[k] : cos(k), yb[k] = 1 + k % 3; \
        if (which == ORIGINAL) name##_b(y, yb, 0.5); \
        else product; \
        for (int k = 0; k < N; k++) value += cos(k) * yb[k]; \
        for (int k = 0; k < N; k++) which == TANGENT ? (*slope += cos(k) * ybd[k]) : (slopes[k] += ybd[k]); \
        return value; \
    }
CURVED_CASES
#undef CURVED

static double direction(int k) { return cos(1.0 + 2.3 * k); }
static double weight(int k) { return sin(0.4 + 1.7 * k); }

/* The result plus the weighted outputs, and the slope of that. */
static outcome measure(call *f, kind which, double step)
{
    double x[N], slopes[N];
    outcome got = {0, 0};
    for (int k = 0; k < N; k++) {
        x[k] = 1 + 0.45 * sin(3.1 * k * k + 0.3) + step * direction(k);
        slopes[k] = which == ADJOINT ? weight(k) : direction(k);
    }
    got.value = f(which, x, slopes, &got.slope);
    for (int k = 0; k < N; k++) {
        got.value += weight(k) * x[k];
        got.slope += slopes[k] * (which == ADJOINT ? direction(k) : weight(k));
    }
    return got;
}

static outcome experiment(call *f, kind before, kind which, double step)
{
    outcome *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int status;
    fflush(stdout);
    if (!fork()) {
        if (before != NOTHING) measure(f, before, 0.125);
        *shared = measure(f, which, step);
        /* Only exit looks for leaks, which is slow. */
        if (before == which && which != ORIGINAL) exit(0);
        _exit(0);
    }
    wait(&status);
    return status ? (outcome){NAN, NAN} : *shared;
}

static int check(const char *name, call *f)
{
    static const char *const names[] = {"nothing", "the original", "the adjoint", "the tangent"};
    const double step = strstr(name, "float") ? 1e-3 : 1e-6, tolerance = strstr(name, "float") ? 1e-2 : 1e-6;
    for (kind past = NOTHING; past <= ORIGINAL; past++) {
        const outcome up = experiment(f, past, ORIGINAL, step), down = experiment(f, past, ORIGINAL, -step);
        const double value = (up.value + down.value) / 2, slope = (up.value - down.value) / (2 * step);
        for (int k = 0; k < (past == NOTHING ? 2 : 4); k++) {
            const kind which = k % 2 ? TANGENT : ADJOINT, before = k < 2 ? past : which;
            const outcome got = experiment(f, before, which, 0);
            if (fabs(got.value - value) <= tolerance * (1 + fabs(value)) &&
                fabs(got.slope - slope) <= tolerance * (1 + fabs(slope)))
                continue;
            fprintf(stderr, "%s: %s after %s gives %.9g with the slope %.9g, not %.9g with %.9g\n", name,
                    names[which], names[before], got.value, got.slope, value, slope);
            return 1;
        }
    }
    return 0;
}

int main(void)
{
    int failures = 0;
#define CASE(name, type) failures += check(#name, call_##name);
    CASES
#define WIDE(name) failures += check("in directions, " #name, wide_##name) + check("as a matrix, " #name, matrix_##name);
    WIDE_CASES
#define CURVED(name) failures += check("its Hessian, " #name, curved_##name) + check("its Hessian in directions, " #name, curves_##name);
    CURVED_CASES
#define SPARSE(name) failures += check("in sparse rows, " #name, sparse_##name);
    SPARSE_CASES
    return failures != 0;
}
