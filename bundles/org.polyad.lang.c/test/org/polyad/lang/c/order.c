/* Operands with effects, in an order that cannot matter. */
#include <math.h>

static double next(int *state) { *state = (*state * 37 + 11) % 101; return *state / 101.0; }
static double counted(double value, int *calls) { (*calls)++; return value * value; }
static double tallied(double value, double *total) { *total = *total + value; return value; }
static double flagged(double value, int *failed) { if (value < 0) *failed = 1; return value; }
static double doubled(double *value) { return *value *= 2; }
static double both(double left, double right) { return left - 2 * right; }
static int bump(int *k) { return ++*k; }
static double scaled(int n, double *x) { double s = 0; for (int i = 0; i < n; i++) s += x[i] *= 3; return s; }
typedef struct { double x, y; } pair;
static double moved(pair *p) { return p->x += 1; }
static double dot(pair p, double t) { return p.x * t + p.y; }

#define DRAW(s) (next(&s) - 0.5)

double own_states(int n, double *x) { int s = n, t = 2 * n + 1; return x[0] * both(next(&s), next(&t)); }
double equal_terms(int n, double *x) { int s = n; return x[1] + next(&s) + x[2] + next(&s) - 1.5 + next(&s); }
double equal_subtrahends(int n, double *x) { int s = n; return x[1] - next(&s) - next(&s); }
double equal_factors(int n, double *x) { int s = n; return DRAW(s) * x[0] * DRAW(s); }
double symmetric_call(int n, double *x) { int s = n; return x[0] * fmax(next(&s), next(&s)); }
double increments(int n, double *x) { int calls = n; double r = counted(x[0], &calls) / counted(x[1], &calls); return r + calls; }
double sums(int n, double *x) { double r = both(tallied(x[0], &x[9]), tallied(x[1], &x[9])); return r + n; }
double flags(int n, double *x) { int failed = 0; double r = flagged(x[n], &failed) - flagged(x[3], &failed); return r + failed; }
double other_elements(int n, double *x) { return x[n + 1] - doubled(&x[n]); }
double other_ranges(int n, double *x) { return scaled(n, x) - scaled(n, x + n); }
double other_members(int n, double *x) { pair p = {x[0], x[n]}; return p.y - moved(&p); }
double other_structs(int n, double *x) { pair p = {x[0], x[n]}, q = p; return dot(q, moved(&p)); }
double stored_afterwards(int n, double *x) { int k = n; k = bump(&k); x[0] += doubled(&x[0]); return k; }
double in_a_list(int n, double *x) { int s = n, t = 3; pair p = {next(&s), next(&t)}; return dot(p, x[0]); }

double through_pointers(int n, double *x)
{
    double a[2] = {x[0], x[1]}, b[2] = {x[2], x[3]};
    double *p = a, *q = b;
    if (n > 2) p++, q++;
    return *p - doubled(q);
}

static int grow(int *size) { return ++*size; }

double extents_that_share_nothing(int n, double *x)
{
    int rows = n, columns = 2;
    double a[grow(&rows)][grow(&columns)][2];
    a[n][2][1] = x[0];
    return a[n][2][1] * sizeof a + sizeof a[0] + rows - columns;
}
