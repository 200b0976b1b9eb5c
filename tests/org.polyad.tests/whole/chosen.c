/* Chosen globals and members, results that are structs, overlaps, and a second source. */
#include "chosen.h"
#include <stdlib.h>

double gravity = 2, *field, history[2];
range limits = {3, 5};

double weight(item *i)
{
    if (!i) return 0;
    double own = (i->at[1] *= gravity * i->mass) * i->load[1];
    return own + weight(i->next);
}
static void record(double t) { history[1] = history[0], history[0] = t; }
void observe(double t) { record(t * field[1] * limits.high); }
range widen(range r, double by) { return (range){r.low * by, r.high * r.low}; }
void shift(int n, const double *from, double *to) { if (n) to[0] = from[0] * from[1], shift(n - 1, from + 1, to + 1); }
void advance(buffers *b) { double *t = b->now; b->next[0] = t[0] * t[0], b->now = b->next, b->next = t; }
double spring(const model *m, double t) { return t * model_force(m, t); }
double apply(double (*f)(double, void *), void *data, double t) { return t * f(t, data); }
double scaled(double t, void *data) { return t * *(double *)data; }
void make(double t, double **made) { *made = malloc(sizeof **made), **made = t * t; }
double peek(const double *x, int *count) { return ++*count * x[0] * field[0]; }
