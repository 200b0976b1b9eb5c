/* Programs that are not inlined, and need no set-up.
 * passes: --function scaled --wrt x,gain,tuning.rate --of return,history => With n=6 tuning.order=5 and | n=60 | slopes: 8 elements
 * passes: --function mesh_energy => m.n=6
 * passes: --function pairs --size n=3 => slopes: 9 elements
 * passes: --function centre => slopes: 8 elements
 * passes: --function rotate --size n=2 => slopes: 4 elements
 * passes: --function noisy --size n=4 => slopes: 4 elements
 * passes: --function buffered => n=6
 * fails: --function sorted => found no arguments that suit sorted | --setup
 */
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double total(int n, const double *x) { return n > 0 ? sin(x[n - 1]) + 0.5 * total(n - 1, x) : 0; }

int last = 1;
double gain = 2, history[2];
struct { double rate; int order; } tuning;

double scaled(int n, const double *x)
{
    history[last] = gain * x[0];
    return tuning.rate * tuning.order * total(n, x);
}

struct material { double stiffness; };
typedef struct { int n; double *at; struct material *of; FILE *log; void (*unused)(void); } mesh;

double mesh_energy(const mesh *m) { return m->of->stiffness * total(m->n, m->at); }

typedef struct { double x[2], mass; } body;

double pairs(int n, const body *b) { return n > 0 ? b->mass * total(2, b->x) + pairs(n - 1, b + 1) : 0; }

typedef struct { double x, y; } point;

point centre(int n, const double *x, point shift) { return (point){total(n, x) * shift.x, x[0] + shift.y}; }

void rotate(int n, double complex *z) { for (int k = 0; k < n; k++) z[k] *= z[0] + I; }

/* The derivative borrows the seed, and every call must start from the same one. */
static unsigned seed = 7;
static int is_ready;
static double *table;
static double draw(void) { return (seed = seed * 1664525 + 1013904223) / 4294967296.0; }

double noisy(int n, const double *x)
{
    if (!is_ready) table = calloc(n, sizeof *table), is_ready = 1;
    for (int k = 0; k < n; k++) table[k] += x[k] * draw();
    return total(n, table);
}

/* Larger sizes would overrun its buffer. */
double buffered(int n, const double *x)
{
    double squares[16];
    for (int k = 0; k < n; k++) squares[k] = x[k] * x[k];
    return total(n, squares);
}

double sorted(int n, const double *x)
{
    if (x[0] != 42) abort();
    return total(n, x);
}
