/* Set-ups that meet threads, swapped buffers, solvers and settings.
 * passes: --function relax --setup prepare --cflags=-fopenmp --wrt s.now --of return => slopes: 6 elements
 * passes: --function relax --setup prepare --cflags=-fopenmp --wrt s.now --of return --gradient-only => inputs unchanged
 * passes: --function root --setup prepare_root --cflags=-fopenmp --wrt p --of return --size config.terms=3 => config.terms=3 | slopes: 3 elements
 * passes: --function project --setup keep --cflags=-fopenmp --size n=4 => slopes: 5 elements
 */
#include <math.h>
#include <stdlib.h>

typedef struct { int n; double *now, *next, limit; } state;

double relax(state *s)
{
    for (int t = 0; t < 2; t++) {
        for (int i = 0; i < s->n; i++) s->next[i] = fmin(sin(s->now[i] * s->now[(i + 1) % s->n]), s->limit);
        double *old = s->now;
        s->now = s->next, s->next = old;
    }
    return s->now[0] + s->now[3];
}

void prepare(state *s)
{
    *s = (state){6, malloc(6 * sizeof(double)), malloc(6 * sizeof(double)), INFINITY};
#pragma omp parallel for
    for (int i = 0; i < 6; i++) s->now[i] = 0.5 + 0.1 * i;
}

struct options { int terms; double *scale; } config;
typedef struct { const double *c; } polynomial;

double root(polynomial p)
{
    double x = 0, last;
#pragma polyad fixpoint
    do {
        last = x, x = 0;
        for (int k = 0; k < config.terms; k++) x += config.scale[k] * p.c[k] * cos(last + k);
    } while (fabs(x - last) > 1e-14);
    return x;
}

void prepare_root(polynomial *p)
{
    double *c = malloc(config.terms * sizeof *c);
    config.scale = malloc(config.terms * sizeof *c);
    for (int k = 0; k < config.terms; k++) c[k] = 1 + k, config.scale[k] = 0.05;
    p->c = c;
}

typedef struct { const double *data; double gain; } view;

double project(int n, const double *x, const view *v) { return n ? v->gain * v->data[0] * x[n - 1] + project(n - 1, x, v) : 0; }

/* The struct refers to an array that the trial allocates. */
void keep(int n, double *x, view *v)
{
    for (int i = 0; i < n; i++) x[i] = i + 1;
    *v = (view){x + 1, 2};
}
