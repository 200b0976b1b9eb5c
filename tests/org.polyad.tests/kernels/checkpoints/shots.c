/* Independent shots, each with a state of its own.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 3
 * modes: cuda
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

double shots(int n, int m, int steps, double *u, const double *c)
{
    double misfit = 0;
    for (int shot = 0; shot < m; shot++) {
        double v[n];
        for (int i = 0; i < n; i++)
            v[i] = u[i] * cos(shot + i);
        march(n, steps, c, v);
        for (int i = 0; i < n; i++)
            misfit += v[i] * v[i];
    }
    return misfit;
}
