/* Only the inner loop is marked. Its coefficients change between its runs, and its state is local to one.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 */
#include <math.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

double marked_inner(int n, int m, int steps, double *u, const double *c)
{
    double k[n], cost = 0;
    for (int i = 0; i < n; i++)
        k[i] = c[i];
    for (int cycle = 0; cycle < m; cycle++) {
        double v[n], next[n];
        for (int i = 0; i < n; i++)
            v[i] = u[i];
        /* $AD BINOMIAL-CKP steps+1 2 1 */
        for (int t = cycle; t < steps; t += 2)
            step(n, 0.1, k, v, next);
        for (int i = 0; i < n; i++) {
            cost += v[i] * v[i];
            k[i] = 0.9 * k[i] + 0.1 * cos(v[i]);
        }
    }
    return cost;
}
