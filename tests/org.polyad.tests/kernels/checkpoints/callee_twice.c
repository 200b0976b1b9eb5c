/* A time loop in a callee that runs twice, once under a branch and with a work array on the heap.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 3
 */
#include <math.h>
#include <stdlib.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

static void advance(int n, int steps, const double *c, double *u)
{
    double *next = malloc(n * sizeof *next);
    for (int t = 0; t < steps; t++)
        step(n, 0.1, c, u, next);
    free(next);
}

double callee_twice(int n, int m, int steps, double *u, const double *c)
{
    double work[n];
    for (int i = 0; i < n; i++)
        work[i] = c[i];
    advance(n, steps, work, u);
    for (int i = 0; i < n; i++)
        work[i] *= cos(u[i]);
    if (u[0] < 1.4 && m > 1)
        advance(n, steps + m, work, u);
    return u[1] * work[1];
}
