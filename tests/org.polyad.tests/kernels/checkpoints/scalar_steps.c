/* Recurrences in a few numbers: one for each member, and one that follows an array's time loop.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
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

double scalar_steps(int n, int m, int steps, double *u, const double *c)
{
    double total = 0;
    for (int member = 0; member < m; member++) {
        double x = c[0] + member, v = c[1];
        for (int t = 0; t < steps; t++) {
            v -= 0.1 * sin(x);
            x += 0.1 * v;
        }
        total += x * v;
    }
    march(n, steps, c, u);
    double y = u[1];
    for (double t = 0; t < steps - 0.13; t += 1 + 0.1 * y)
        y = cos(y * c[0]);
    return total + y;
}
