/* Each member of an ensemble takes its own number of steps, and may stop before the first.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=1 steps=3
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

static void advance(int n, double end, const double *c, double *u)
{
    double next[n], t = 0;
    for (;;) {
        if (t > end)
            break;
        double dt = 0.1 / (1 + 0.1 * u[1] * u[1]);
        step(n, dt, c, u, next);
        t += dt;
    }
}

double members_adaptive(int n, int m, int steps, double *u, const double *c)
{
    for (int member = 0; member < m; member++)
        advance(n, 0.1 * steps - 0.013, c, u + member * n);
    return u[0] * u[n * m - 1];
}
