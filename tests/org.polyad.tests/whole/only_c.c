/* What C takes, and C++ or CUDA's headers do not. */
#define _DEFAULT_SOURCE 1
#include "only_c.h"
#include <complex.h>
#include <math.h>
#include <string.h>
#include <time.h>

int warpSize = 3;
double norm(int n, const double a[restrict n]) { double s = 0; while (n--) s += a[n] * a[n]; return s; }

double keywords(spring *x)
{
    struct float3 { double x; } operator = {x->this[0]};
    struct size { int virtual; } dim3 = {warpSize};
    double *delete = zeros(2), threadIdx = norm(3, x->this);
    x->private = HARD;
    x->new++;
    delete[1] = operator.x * threadIdx * dim3.virtual * (x->private + x->new);
    threadIdx = delete[1];
    free(delete);
    return threadIdx;
}

static double corner(int n, int m, double a[n][m]) { return n == 1 ? a[0][m - 1] : a[n - 1][0] * corner(n - 1, m, a); }
static void square(int n, int m, double (*to)[m], double from[n][m])
{
    for (int i = 0; i < n; i++) for (int j = 1; j < m - 1; j++) to[i][j] = from[i][j - 1] * from[n - 1 - i][j + 1];
}
double rows_of_any_length(double *x)
{
    int m = 3 + (x[0] > 0);
    double (*pick)(int, int, double (*)[*]) = corner, a[3][m], fixed[3][4] = {{0}};
    for (int k = 0; k < 12; k++) a[k / m][k % m] = x[k];
    square(3, m, fixed, a);
    return pick(3, m, a) * corner(3, 4, (void *)x) + fixed[0][1] * fixed[2][2];
}

struct node { int : 3; int depth : 5; union { int count; double weight; }; const char *name; struct node *next; };
static struct node second;
static struct node first = {.next = &second, .weight = 1.5, .depth = -2};
static struct node second = {.name = "second", .next = &first, .count = 3};
static const double sparse[2][5] = {[1][3] = 2, [0] = {[4] = 3, [1] = 5}};
static const double complex turn = 0.5 + 2 * I;
static const union { int whole; float part; } either = {.part = 0.25f};
double designators(double *x)
{
    const double complex z = (x[2] + x[3] * I) * turn;
    const int k = x[0] > 0;
    return x[0] * x[1] * (first.weight + first.depth + first.next->count + strlen(second.name) + either.part) +
           creal(z * z) * (sparse[k][3] + sparse[0][k] + sparse[0][4] + sparse[k][k]);
}

static int length(char *text) { return (int)strlen(text); }
double strings_and_overloads(double *x)
{
    const char *fixed = "a=b";
    char *value = strchr(fixed, '='), *end, *words[] = {"12", "three"};
    void *place = &end, *found = memchr(fixed, 'b', 3), *stamp = malloc(sizeof(struct timespec));
    double (*wave)(double) = x[0] > 0 ? sin : cos;
    const long number = strtol(words[0], place, 10);
    clock_gettime(CLOCK_MONOTONIC, stamp);
    free(stamp);
    return wave(x[0]) * lgamma(x[1]) * (length(value) + length("four") + number + (end - words[0]) + *(char *)found + (wave == sin));
}

typedef double law(double);
static double cubic(double t) { return t * t * t; }
double function_among_the_data(spring *x)
{
    static union { law *bend; double *stretch; } hook;
    hook.stretch = x->this;
    const double t = *hook.stretch;
    hook.bend = cubic;
    return hook.bend(t);
}
