/* Each cycle of an optimisation runs the model from its start, and then changes its coefficients.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 3
 * modes: h bv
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

double cycles(int n, int m, int steps, double *u, const double *c)
{
    double k[n], cost = 0;
    for (int i = 0; i < n; i++)
        k[i] = c[i];
    for (int cycle = 0; cycle < m; cycle++) {
        double v[n];
        for (int i = 0; i < n; i++)
            v[i] = u[i];
        march(n, steps, k, v);
        for (int i = 0; i < n; i++) {
            cost += v[i] * v[i];
            k[i] = 0.9 * k[i] + 0.1 * cos(v[i]);
        }
    }
    return cost;
}
