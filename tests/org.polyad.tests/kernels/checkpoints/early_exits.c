/* A counted loop with a break at its top, a continue, a return, and a do loop after it.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 2
 */
#include <math.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

double early_exits(int n, int m, int steps, double *u, const double *c)
{
    double next[n], t = 0, total = 0;
    for (int k = 0; k < 2 * steps; k++) {
        if (t > 0.1 * steps + 0.013)
            break;
        double dt = 0.1 + 0.01 * sin(u[1]);
        step(n, dt, c, u, next);
        t += dt;
        if (k % 3 == 1)
            continue;
        if (m == 5 && t > 0.05) {
            u[0] *= u[1];
            return total * t;
        }
        total += u[1] * u[0];
    }
    do {
        step(n, 0.05, c, u, next);
        t -= 0.1 + 0.01 * u[1];
    } while (t > 0);
    return total + t;
}
