/* Loops whose calls are inlined, so that they become kernels. */
#include <math.h>
#include <stdlib.h>

enum { CELLS = 50 };
typedef struct { double x, y; } vec;
typedef struct { int n; double rate, *u, *v; } grid;
static double limiter(double a, double b) { if (a * b <= 0) return 0; return fabs(a) < fabs(b) ? a : b; }
static double slope(const grid *g, int i) { return g->rate * limiter(g->u[i] - g->u[i - 1], g->u[i + 1] - g->u[i]); }
static void spread(const double *x, double *u, int n) { for (int i = 0; i < n; i++) u[i] = x[i % 12] * sin(i * x[i % 7]); }
static double total(const double *u, int n) { double s = 0; for (int i = 0; i < n; i++) s += u[i] * cos(i); return s; }
double through_a_record(double *x)
{
    double u[CELLS], v[CELLS] = {0};
    grid g = {CELLS, x[3], u, v};
    spread(x, u, CELLS);
    for (int i = 1; i < g.n - 1; i++) v[i] = u[i] + slope(&g, i);
    return total(v, CELLS);
}

static vec turn(vec a, double by) { vec r = {a.x * cos(by) - a.y * sin(by), a.y}; a.y = by; r.y *= a.y; return r; }
static void both(double t, double *first, double *second) { *first = t * t; t += 1; *second = *first * t; }
double locals_by_address(double *x)
{
    double u[CELLS], sum = 0;
    spread(x, u, CELLS);
    for (int i = 0; i < CELLS; i++) {
        double a, b;
        both(u[i], &a, &b);
        vec v = turn((vec){a, b}, u[i]);
        both(v.x, &a, &a);
        sum += a * v.y;
    }
    return sum;
}

static void scale(int n, double *row, double by) { for (int k = 0; k < n; k++) row[k] *= by + row[0]; }
static int next(int *at) { return ++*at; }
double rows_and_beyond(double *x)
{
    double a[CELLS][3], b[CELLS] = {0};
    int at = -1;
    spread(x, a[0], 3 * CELLS);
    for (int i = 0; i < CELLS; i++) scale(3, a[i], x[2]);
    for (int i = 0; i < CELLS - 1; i++) scale(5, a[i], 0.1 * sin(a[i + 1][0]));
    for (int i = 0; i < CELLS; i++) b[next(&at)] = tanh(a[i][1]);
    return total(b, CELLS);
}

double shared_scratch;
static double twice(double t) { shared_scratch = 2 * t; return shared_scratch * t; }
static void shift(const double *from, double *to, int i) { to[i] = from[i - 1] * from[i]; }
double effects_keep_their_order(double *x)
{
    double u[CELLS];
    int i;
    spread(x, u, CELLS);
    for (i = 0; i < CELLS; i++) u[i] = sin(twice(u[i]));
    for (i = 1; i < CELLS - 2; i++) shift(u, u, i);
    return total(u, 4) * shared_scratch * u[i];
}

double rows_of_a_table(double *x)
{
    double **a = malloc(3 * sizeof *a), s = 0;
    int n = 3;
    for (int i = 0; i < n; i++) spread(x, a[i] = malloc(CELLS * sizeof **a), CELLS);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < (i + 1 < n ? CELLS : 0); j++) a[i + 1][j] += sin(a[i][j] * a[0][j]);
    }
    for (int i = 0; i < n; i++) s += total(a[i], CELLS), free(a[i]);
    free(a);
    return s;
}

double unsigned_ends(double *x)
{
    double u[CELLS], s = 0;
    size_t n = CELLS;
    for (size_t i = 0; i != n; i++) u[i] = x[i % 12];
    for (size_t i = 0; i + 1 < n; i++)
        for (size_t j = i - 1; j < n; j++) s += u[j + 1 < n ? j + 1 : 0] * u[i] * 1e-2; /* Not at all for the first i. */
    for (size_t i = n; i > 0; i--) s += u[i - 1] * u[i - 1] * i;
    return s;
}
