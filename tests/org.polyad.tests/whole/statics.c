/* Statics that generated code must share with the original. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double previous = 0.5;
double remembered_step(double *x)
{
    double r = x[0] * previous;
    previous = floor(x[1] * 64);
    return r;
}

static int started;
double first_call_differs(double *x)
{
    if (started) return x[0] * x[1];
    started = 1;
    return x[0];
}

static double slots[2];
double partly_written(double *x)
{
    slots[x[0] > 1.17] = x[1] * x[2];
    return slots[0] * x[3] + slots[1] * x[4];
}

typedef struct { double mean; } filter;
static filter running;
double same_type_as_a_local(double *x)
{
    filter now = {x[0]};
    running.mean = 0.5 * running.mean + now.mean;
    return running.mean * x[1];
}

static unsigned long seed = 7;
static double uniform(void) { seed = seed * 6364136223846793005u + 1; return (seed >> 40) / 16777216.0; }
double generator(double *x)
{
    double s = 0;
    for (int k = 0; k < 4; k++) s += x[k] * x[k] * uniform();
    return s;
}

static double *scratch;
static int room;
static double *reserve(int count)
{
    if (count > room) scratch = realloc(scratch, (room = count) * sizeof *scratch);
    return scratch;
}
double grown_scratch(double *x)
{
    double s = 0;
    for (int n = 2; n < 5; n++) {
        double *w = reserve(n);
        for (int k = 0; k < n; k++) w[k] = x[k] * x[n];
        s += w[0] * w[n - 1];
    }
    return s;
}

static void skip(int count, double *x) { for (int k = 0; k < count; k++) previous = floor(x[k] * 64); }
static double level;
static void settle(int count, double *x) { for (int k = 0; k < count; k++) level = x[k]; }
double loop_that_may_not_run(double *x)
{
    settle(x[0] > 1.17, x), skip(0, x);
    return level * x[1];
}

static double taps[3];
static double filtered(double *h, double input)
{
    double s = 0;
    h[0] = input;
    for (int k = 0; k < 3; k++) s += h[k] * (k + 1);
    for (int k = 2; k > 0; k--) h[k] = h[k - 1];
    return s;
}
double delay_line(double *x) { return filtered(taps, x[0]) * x[1]; }

static double *sums;
double state_behind_a_pointer(double *x)
{
    if (!sums) sums = calloc(2, sizeof *sums);
    sums[1] += x[0];
    return sums[1] * x[1];
}

static double origin, last;
static int anchored, primed;
double taken_from_the_first_call(double *x)
{
    double t = floor(64 * x[0]);
    if (!anchored) origin = t, anchored = 1;
    return (t - origin + 1) * x[1];
}

double set_once_and_then_changed(double *x)
{
    if (!primed) last = 1, primed = 1;
    double r = last * x[0];
    last = 2;
    return r;
}

static int most;
double running_maximum(double *x)
{
    int n = (int)(64 * x[0]);
    if (n > most) most = n;
    return most * x[1];
}

/* A constant table leads to functions and data that the source must lend. */
static double stiffness = 2;
static double soft_law(double t, int n) { return n * sin(t); }
static double hard_law(double t, int n) { return n * t * t; }
static double (*usual_law[1])(double, int) = {soft_law};
static const struct { double (*law)(double, int), *factor; } materials[2] = {{hard_law, &stiffness}, {soft_law, &stiffness}};
void stiffen(void) { stiffness++, usual_law[0] = hard_law; }
double lent_through_a_table(double *x)
{
    int k = x[0] > 9;
    return *materials[k].factor * materials[k].law(x[1], 2) + usual_law[0](x[2], 3);
}

/* One that nothing assigns is still the source's own. */
static struct { double (*law)(double, int); } defaults = {hard_law};
void *default_laws(void) { return &defaults; }
double unassigned_table(double *x) { return defaults.law(x[0], 2); }
