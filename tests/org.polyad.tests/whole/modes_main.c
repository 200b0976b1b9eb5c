#include <sys/resource.h>

#include "boxed_d.h"
#include "chain_h.h"
#include "evolve_bv.h"
#include "evolve_dv.h"
#include "evolve_hv.h"
#include "evolve_j.h"
#include "exchanged_b.h"
#include "flipped_b.h"
#include "halved_b.h"
#include "many_terms_b.h"
#include "overwritten_d.h"
#include "radius_h.h"
#include "regrown_b.h"
#include "ring_js.h"
#include "run_long_b.h"
#include "toggled_b.h"
#include "total_j.h"

const char *complaint;

/* u[0] becomes 3 * (2 * 0.5 + 4) = 15, and the result is 2 * 225 * 7. */
#define START \
    double u[2] = {3, 1}, row[1] = {7}, *rows[2] = {NULL, row}; \
    model m = {2, 2, {0, 4}, u, 0}

static void seeds(void)
{
    START;
    double rateb[2] = {1, 0}, offsetsb[4] = {0}, ub[4] = {0, 1, 0, 0}, dtb[2] = {0}, rowb[2] = {0}, *rowsb[2] = {NULL, rowb};
    double gainb[2] = {0}, resultb[2] = {1, 0};
    NEAR(evolve_bv(&m, rateb, offsetsb, ub, 0.5, dtb, rows, rowsb, gainb, resultb, 2), 3150);
    NEAR(rateb[0], 1 + 420 * 1.5), NEAR(rateb[1], 1.5), NEAR(offsetsb[2], 420 * 3), NEAR(offsetsb[3], 3), NEAR(offsetsb[1], 0);
    NEAR(ub[0], 420 * 5), NEAR(ub[1], 5), NEAR(dtb[0], 420 * 6), NEAR(dtb[1], 6), NEAR(rowb[0], 450), NEAR(gainb[0], 1575), NEAR(gainb[1], 0);
    u[0] = 3;
    NEAR(evolve_bv(&m, NULL, NULL, NULL, 0.5, NULL, rows, NULL, NULL, NULL, 0), 3150);
}

static void directions(void)
{
    START;
    double rated[2] = {1, 0}, offsetsd[4] = {0}, ud[4] = {0}, dtd[2] = {0, 1}, rowd[2] = {0, 1}, *rowsd[2] = {NULL, rowd};
    double gaind[2] = {1, 0}, value, slopes[2];
    RUNS(evolve_dv(&m, rated, offsetsd, ud, 0.5, dtd, rows, rowsd, gaind, &value, slopes, 2));
    NEAR(value, 3150), NEAR(slopes[0], 630 + 1575), NEAR(slopes[1], 2520 + 450), NEAR(ud[2], 0.5), NEAR(ud[3], 2);
}

static void matrices(void)
{
    START;
    double x[2] = {2, 3}, y[2] = {5, 7}, gradient[6], matrix[3][3];
    NEAR(total_j(2, x, y, 0.5f, gradient), 17.5);
    NEAR(gradient[1], 3.5), NEAR(gradient[2], 1), NEAR(gradient[4], 31), NEAR(gradient[5], 1);
    OVERLAPS(total_j(2, x, x, 0.5f, gradient));
    NEAR(evolve_j(&m, 0.5, rows, matrix[0]), 3150);
    NEAR(matrix[0][0], 5), NEAR(matrix[0][1], 0), NEAR(matrix[1][2], 2), NEAR(matrix[2][0], 2100), NEAR(matrix[2][2], 2520);
}

static void curvature(void)
{
    link last = {3, NULL}, first = {2, &last}, lastd = {1, NULL}, firstd = {0, &lastd};
    link lastb = {0, NULL}, firstb = {0, &lastb}, lastbd = {0, NULL}, firstbd = {0, &lastbd};
    double tb = 0, tbd = 0;
    NEAR(chain_h(&first, &firstd, &firstb, &firstbd, 5, 1, &tb, &tbd, 1), 150);
    NEAR(tb, 60), NEAR(tbd, 20 + 12), NEAR(firstbd.w, 25 + 30), NEAR(lastbd.w, 20), NEAR(lastb.w, 50);
    OVERLAPS(chain_h(&first, &firstd, &firstb, &firstb, 5, 1, &tb, &tbd, 1));
    FAILS(radius_h(0, 1, &tb, &tbd, 1), "second derivatives are not known");
}

/* The result is 14 * (u[0] * (rate * dt + offsets[1]))^2. The directions are those of u[0] and of dt. */
static void curvatures(void)
{
    START;
    double ub[2] = {0}, rated[2] = {0}, ud[4] = {1, 0, 0, 0}, ratebd[2] = {0}, ubd[4] = {0}, dtd[2] = {0, 1}, dtb = 0, dtbd[2] = {0};
    model mb = {0, 0, {0, 0}, ub, 0};
    NEAR(evolve_hv(&m, rated, ud, &mb, ratebd, ubd, 0.5, dtd, &dtb, dtbd, rows, 1, 2), 3150);
    NEAR(ub[0], 2100), NEAR(mb.rate, 630), NEAR(dtb, 2520);
    NEAR(ubd[0], 700), NEAR(ubd[1], 1680), NEAR(dtbd[0], 1680), NEAR(dtbd[1], 1008), NEAR(ratebd[0], 420), NEAR(ratebd[1], 1260 + 252);
}

static void rows(void)
{
    enum { N = 6 };
    float x[N] = {1, 2, 3, 4, 5, 0};
    double y[N] = {7}, value[2 * N];
    int start[N + 1], column[2 * N], colour[N], colours = 0;
    RUNS(ring_js(N, x, y, 0, start, NULL, NULL, colour, &colours));
    EXPECT(start[N] == 2 * N && colours == 0 && y[0] == 7);
    RUNS(ring_js(N, x, y, 2 * N, start, column, value, colour, &colours));
    EXPECT(colours == 2 && colour[2] == 0 && colour[3] == 1 && y[0] == 9);
    EXPECT(start[2] == 4 && column[4] == 2 && column[5] == 3 && column[10] == 0 && column[11] == 5);
    NEAR(value[4], 24), NEAR(value[5], 9), NEAR(value[10], 0), NEAR(value[11], 0);
    FAILS(ring_js(N, x, y, N, start, column, value, colour, &colours), "more entries than capacity");
}

static void precision(void)
{
    float w = 1, wb = 0, ab = 0, bb = 0;
    RUNS(many_terms_b(&w, &wb, 1, &ab, 1, &bb, 100000, 1));
    EXPECT(wb == 10000 && ab == 10000 && bb == 10000);
}

static void punning(void)
{
    double xb = 0, value;
    NEAR(flipped_b(3, &xb, 1, 1), 9), NEAR(xb, 6), NEAR(overwritten_d(3, 1, 1, &value), 8);
    FAILS(flipped_b(3, &xb, 0, 1), "another type");
    FAILS(overwritten_d(3, 1, 0, &value), "another type");
    FAILS(halved_b(3, &xb, 1), "another type");
    FAILS(toggled_b(3, &xb, 1), "another type");
    FAILS(regrown_b(3, &xb, 1), "another type");
    FAILS(boxed_d(3, 1, &value), "another type");
    FAILS(exchanged_b(3, &xb, 1), "another type");
}

/* A tape of all steps would take more than 100 MB. */
static void memory(void)
{
    struct rusage before, after;
    double u[200] = {1}, ub[200] = {0};
    getrusage(RUSAGE_SELF, &before);
    NEAR(run_long_b(u, ub, 10000, 1), 1);
    getrusage(RUSAGE_SELF, &after);
    NEAR(ub[0], 1), EXPECT(after.ru_maxrss - before.ru_maxrss < 10000);
}

int main(void)
{
    seeds(), directions(), matrices(), curvature(), curvatures(), rows(), memory(), precision(), punning();
    return 0;
}
