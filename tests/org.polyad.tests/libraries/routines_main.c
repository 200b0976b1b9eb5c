/* Holds the derivatives of routines.c against differences of `reference`, which is that file in double precision.
 * Built with the macros of routines.c, and with HESSIAN and VECTOR for those modes.
 * Bit i of WRT says whether array i varies. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include "routines.h"

#ifdef SINGLE
typedef float real;
#define TOLERANCE 2e-4
#else
typedef double real;
#define TOLERANCE 2e-7
#endif
#ifndef WRT
#define WRT 31
#endif
#define ALL (5 * SIZE)
#define STEP 1e-6
#define EACH for (int i = 0; i < ALL; i++)
#define ARRAYS(f, x, y, z, w) f(0, x, y, z, w), f(1, x, y, z, w), f(2, x, y, z, w), f(3, x, y, z, w), f(4, x, y, z, w)
#define ONE(i, x, y, z, w) x + i * SIZE
#define TWO(i, x, y, z, w) x + i * SIZE, y + i * SIZE
#define FOUR(i, x, y, z, w) TWO(i, x, y, , ), TWO(i, z, w, , )

#include "routines_b.h"
#include "routines_d.h"
#ifdef HESSIAN
#include "routines_h.h"
#endif
#ifdef VECTOR
#include "routines_bv.h"
#include "routines_dv.h"
#define WIDE(i, x, y, z, w) x + i * SIZE, y + i * SIZE * 2
#endif
void reference(PARAMETERS, double *, double *, double *, double *, double *);

static int which, rows, right, upper, ta, tb, unit, m, n, k, ld = 5, incx, incy, failures, cases;
static const int pivots[] = {3, 3, 4, 4}, few_pivots[] = {1};
static double x[ALL], direction[ALL], seed[ALL];

static double draw(void) { return (float)(rand() / (double)RAND_MAX - 0.5); }

static void expect(const char *what, int at, double found, double wanted, double scale)
{
    if (isnan(wanted) ? isnan(found) : fabs(found - wanted) <= TOLERANCE * (1 + scale + fabs(wanted)))
        return;
    if (failures++ < 20)
        printf("%s[%d] is %g, not %g: routine %d, options %d%d%d%d%d%d, sizes %d %d %d, strides %d %d, factors %g %g\n",
               what, at, found, wanted, which, rows, right, upper, ta, tb, unit, m, n, k, incx, incy, x[0], x[1]);
}

#define pivots (n == 1 ? few_pivots : pivots)

static void run(const double *from, double step, double *to)
{
    EACH to[i] = from[i] + step * direction[i];
    reference(ARGUMENTS, ARRAYS(ONE, to, , , ));
}

/* An element that the routine neither changes nor reads. LAPACKE refuses NaN, so it is not asked. */
static int is_unused(int at, const double *after)
{
#if defined OVERWRITE || !defined FORTRAN
    return (void)at, (void)after, 0;
#else
    double probe[ALL], changed[ALL];
    EACH probe[i] = i == at ? NAN : x[i];
    run(probe, 0, changed);
    EACH if (i != at && changed[i] != after[i]) return 0;
    return at >= SIZE && after[at] == x[at];
#endif
}

static void check(double alpha, double beta)
{
    double after[ALL], ahead[ALL], behind[ALL], slope = 0, back = 0, size = 0;
    real v[ALL], vd[ALL];
    int unused[ALL];
    cases++;
    EACH x[i] = draw(), direction[i] = WRT >> i / SIZE & 1 ? draw() : 0, seed[i] = draw();
    for (int i = 0; i < 4; i++) {
        int order = which == GETRF && m < n ? m : n;
        x[SIZE + i * (ld + 1)] += 2;
        x[3 * SIZE + i * ld + (which == POTRF || !order ? i : (i + 1) % order)] += 3;
    }
    run(x, 0, after);
    EACH unused[i] = is_unused(i, after);
    x[0] = alpha, x[1] = beta;
    run(x, 0, after), run(x, STEP, ahead), run(x, -STEP, behind);

    /* NaN in what is not used must neither spread nor be overwritten. */
    EACH v[i] = unused[i] ? NAN : x[i], vd[i] = unused[i] ? NAN : direction[i];
    routines_d(ARGUMENTS, ARRAYS(TWO, v, vd, , ));
    EACH {
        double difference = unused[i] ? NAN : (ahead[i] - behind[i]) / (2 * STEP);
        expect("value of the tangent", i, v[i], unused[i] ? NAN : after[i], 0);
        expect("tangent", i, vd[i], difference, 0);
        if (!unused[i])
            slope += seed[i] * difference, size += fabs(seed[i] * difference);
    }
    EACH v[i] = unused[i] ? NAN : x[i], vd[i] = unused[i] ? NAN : seed[i];
    routines_b(ARGUMENTS, ARRAYS(TWO, v, vd, , ));
    EACH {
        expect("value of the adjoint", i, v[i], unused[i] ? NAN : after[i], 0);
        if (unused[i])
            expect("adjoint", i, vd[i], NAN, 0);
        else
            back += vd[i] * direction[i];
    }
    expect("adjoint along a direction", 0, back, slope, size);
#ifdef VECTOR
    for (int back = 0; back < 2; back++) {
        real both[2 * ALL];
        EACH v[i] = x[i], both[2 * i] = direction[i], both[2 * i + 1] = seed[i];
        (back ? routines_bv : routines_dv)(ARGUMENTS, ARRAYS(WIDE, v, both, , ), 2);
        for (int one = 0; one < 2; one++) {
            EACH v[i] = x[i], vd[i] = one ? seed[i] : direction[i];
            (back ? routines_b : routines_d)(ARGUMENTS, ARRAYS(TWO, v, vd, , ));
            EACH expect(back ? "vector adjoint" : "vector tangent", i, both[2 * i + one], vd[i], 0);
        }
    }
#endif
#ifdef HESSIAN
    real gradient[2][ALL], vb[ALL], product[ALL];
    for (int side = 0; side < 2; side++) {
        EACH v[i] = x[i] + (side ? STEP : -STEP) * direction[i], gradient[side][i] = seed[i];
        routines_b(ARGUMENTS, ARRAYS(TWO, v, gradient[side], , ));
    }
    EACH v[i] = x[i], vd[i] = direction[i], vb[i] = seed[i], product[i] = 0;
    routines_h(ARGUMENTS, ARRAYS(FOUR, v, vd, vb, product));
    EACH expect("Hessian", i, product[i], (gradient[1][i] - gradient[0][i]) / (2 * STEP), 0);
#endif
}

int main(void)
{
    /* For each routine, what it takes: r by rows, s side, u upper, t and b transposed, d unit, x and y strides. */
    static const char *takes[ROUTINES] = {"xy", "x", "xy", "x", "xy", "xy", "rtxy", "rxy", "ruxy", "rutdx", "rutdx",
                                          "rtb", "rsu", "rut", "rut", "rsutd", "rsutd", "ru", "ru", "r", "rt", "r"};
    static const int sizes[][3] = {{3, 4, 2}, {4, 1, 3}, {0, 4, 1}, {4, 4, 0}, {3, 0, 2}, {4, 4, 4}};
    static const int strides[] = {1, -2, 3, 0};
    for (which = 0; which < ROUTINES; which++)
        for (int code = 0; code < 1 << 10; code++) {
            int allowed = 0;
            for (const char *letter = takes[which]; *letter; letter++)
                for (int bit = 0; bit < 10; bit++)
                    allowed |= ("rsutbdxxyy"[bit] == *letter) << bit;
#ifdef FORTRAN
            allowed &= ~1;
#endif
            rows = code & 1, right = code >> 1 & 1, upper = code >> 2 & 1, ta = code >> 3 & 1, tb = code >> 4 & 1;
            unit = code >> 5 & 1, incx = strides[code >> 6 & 3], incy = strides[code >> 8];
            if (code & ~allowed || (which >= GEMV && incx * incy == 0) || (which == NRM2 && incx <= 0))
                continue;
            for (int at = 0; at < 6; at++) {
                m = sizes[at][0], n = sizes[at][1], k = sizes[at][2];
                /* Libraries differ on whether gesv factorises for no right-hand side. */
                if (which == GESV && k == 0)
                    continue;
                check(0.75, -1.25);
                if (at == 0)
                    check(0, 1), check(1, 0), check(0, 0);
            }
        }
    printf("%d cases, %d failures\n", cases, failures);
    return failures > 0;
}
