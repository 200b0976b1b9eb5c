/* Pointers to functions in a struct, in a variable that a later line of its loop sets, and chosen by a helper.
 * sizes: n=6 kind=0 | n=3 kind=1 | n=1 kind=2
 * expect: parallel
 */
#include <math.h>

typedef double curve(double);

static double cube(double v) { return v * v * v; }
static double wave(double v) { return sin(v); }
static double late(double v) { return v / (1 + v * v); }
static double fade(double v) { return exp(-v); }
static void scale(double *v, double by) { *v *= by; }
static void shift(double *v, double by) { *v += by * by; }

static curve *pick(int kind)
{
    switch (kind) {
    case 0: return cube;
    case 1: return wave;
    default: return late;
    }
}

double function_pointers(int n, int kind, double x[n])
{
    struct { void (*apply)(double *, double); double by; } rules[2] = {{scale, x[0]}, {shift, 0.5}};
    curve *chosen = pick(kind), *next = cube;
    double sum = 0;
    for (int i = 0; i < n; i++)
        x[i] = chosen(x[i]);
    for (int i = 0; i < n; i++) {
        rules[i % 2].apply(&x[i], rules[i % 2].by);
        sum += (*next)(x[i]) * pick(i)(x[0]);
        next = x[i] > 0.7 ? fade : chosen;
    }
    return sum;
}
