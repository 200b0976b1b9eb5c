#include "callers.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double through(const layer *l, double t) { return l ? through(l->next, tanh(l->bias + t * l->weights[0]) * l->weights[l->width - 1]) : t; }
double linked(layer *x) { x->next->bias *= x->weights[1]; return through(x, 0.5); }

double local_copy(layer *x)
{
    layer copy = *x->next, pair[2];
    memcpy(pair, x, sizeof *x);
    pair[1] = copy;
    copy.weights[0] *= pair[0].bias, copy.bias = 0;
    return through(pair, copy.weights[0]) + pair[1].bias;
}

double relinked(layer *x)
{
    layer *before = NULL;
    for (int round = 0; round < 2; round++) {
        for (before = NULL; x;) { layer *next = x->next; x->next = before; x->bias *= before ? before->weights[0] : 2; before = x; x = next; }
        x = before;
    }
    return through(x, 1);
}

double burgers(double u) { return u * u / 2; }
static void step(solver *s)
{
    for (int i = 0; i < s->n; i++) s->next[i] = s->now[i] - s->dt * s->flux(s->now[(i + 1) % s->n]) / 4;
    double *t = s->now;
    s->now = s->next, s->next = t;
}
double swapped_twice(solver *x) { step(x), step(x); return x->now[1] * x->next[2]; }

double work_on_first_use(solver *x)
{
    if (!x->work) x->work = malloc(x->n * sizeof *x->work);
    for (int i = 0; i < x->n; i++) x->work[i] = x->now[i] * x->dt;
    return x->work[0] * x->work[2];
}

double cursor_member(solver *x)
{
    double s = 0;
    for (x->cursor = x->now; x->cursor < x->now + x->n; x->cursor++) s += *x->cursor *= x->dt;
    return s;
}

double tables(mesh *x)
{
    double *extra = x->extra;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) x->rows[i][j] *= x->springs[i].k[j] * x->rows[j][2] + extra[i];
    memset(x->springs, 0, sizeof x->springs[0]);
    return x->rows[1][0];
}
