/* Members, tables, globals and scalars in the other modes, and a long run in little memory. */
#include "modes.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

double gain = 2;
static double power(int n, double t) { return n ? t * power(n - 1, t) : 1; }

double evolve(model *m, double dt, double **rows)
{
    for (int i = 0; i < m->n; i++) m->u[i] *= m->rate * dt + m->offsets[1];
    return gain * power(2, m->u[0]) * rows[1][0];
}
double total(int n, const double *x, const double *y, float s) { return n ? s * x[n - 1] * y[n - 1] + total(n - 1, x, y, s) : gain; }
double chain(const link *p, double t) { return p ? p->w * t * chain(p->next, t) : 1; }
double radius(double x) { return power(2, sqrt(x * x)); }

static void diffuse(double *u) { for (int i = 1; i < 200; i++) u[i] += 0.25 * (power(1, u[i - 1]) - u[i]); }
double run_long(double *u, int steps)
{
    while (steps--) diffuse(u);
    return u[199];
}

void ring(int n, const float *x, double *y)
{
    for (int i = 0; i < n; i++) y[i] += x[(i + 1) % n] * power(2, x[i]);
}

/* Each float gets many terms, which the function itself sums in double. */
static double term(int depth, const float *w, float a) { return depth ? term(depth - 1, w, a) : 0.1 * *w * a; }
double many_terms(const float *w, float a, float b, int n)
{
    double sum = 0;
    for (int i = 0; i < n; i++) sum += term(1, w, a) + 0.1 * b;
    return sum;
}

/* Only the run shows whether the integers lie over the reals. */
struct words { unsigned low, high; };
double flipped(double x, int at)
{
    double w[2] = {x, 0};
    long *bits = (long *)(w + at);
    if (at) *bits = 0;
    *bits ^= 1;
    return power(2, w[0]);
}
double overwritten(double x, int at)
{
    double w[2] = {x, 0};
    long *bits = (long *)(w + at);
    *bits = 0;
    w[0] += 1;
    return power(2, w[0]);
}
static void halve(void *number, int depth)
{
    struct words *parts = number, copy = *parts;
    copy.high -= 1 << 20;
    *parts = copy;
    if (depth) halve(number, depth - 1);
}
double halved(double x) { return halve(&x, 0), x; }

typedef struct { int is_real; union { long whole; double real; } as; } slot;
double regrown(double x)
{
    slot *slots = malloc(sizeof *slots);
    slots->as.real = x;
    slots = realloc(slots, 1 << 20);
    slots[1].as.whole = slots->as.whole;
    slots = realloc(slots, 1 << 24);
    const double result = power(2, slots[1].as.real);
    free(slots);
    return result;
}

static void *box(double x) { void *item; memcpy(&item, &x, sizeof x); return item; }
static double unbox(void *item) { double x; memcpy(&x, &item, sizeof x); return x; }
double boxed(double x) { return x * power(2, unbox(box(x))); }

typedef struct { char bytes[sizeof(double)]; } chunk;
static void exchange(chunk *a, chunk *b) { const chunk old = *a; *a = *b, *b = old; }
double exchanged(double x)
{
    double pair[2] = {x, 2};
    exchange((chunk *)pair, (chunk *)(pair + 1));
    return pair[0] * power(2, pair[1]);
}

struct real { double value; };
struct bits { long value; };
static void toggle(void *object, int depth)
{
    if (depth) toggle(object, depth - 1);
    else ((struct bits *)object)->value ^= 1;
}
double toggled(double x)
{
    struct real own = {x};
    toggle(&own, 1);
    return own.value;
}
