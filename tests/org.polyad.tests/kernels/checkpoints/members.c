/* The members of an ensemble are rows of one array, advance in place, and are declared parallel.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n*m c=n
 * flags: --checkpoints 3
 */
#include <math.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

static void march(int n, int steps, const double *c, double *u)
{
    double next[n];
    for (int t = 0; t < steps; t++)
        step(n, 0.1, c, u, next);
}

double members(int n, int m, int steps, double *u, const double *c)
{
    double total = 0;
#pragma omp parallel for
    for (int member = 0; member < m; member++)
        march(n, steps, c, u + member * n);
    for (int i = 0; i < n * m; i++)
        total += u[i] * u[i];
    return total;
}
