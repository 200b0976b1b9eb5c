/* Steps are halved until their error is small, and the last one is cut to fit.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 3
 * modes: h hv j again cuda
 */
#include <math.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

double adaptive(int n, int m, int steps, double *u, const double *c)
{
    double trial[n], next[n], t = 0, dt = 0.05, end = 0.1 * steps, energy = 0;
    while (t < end - 1e-9) {
        if (t + dt > end)
            dt = end - t;
        for (int i = 0; i < n; i++)
            trial[i] = u[i];
        step(n, dt, c, trial, next);
        double error = 0;
        for (int i = 0; i < n; i++)
            error = fmax(error, fabs(trial[i] - u[i]));
        if (error < 0.05 * (m + 1)) {
            for (int i = 0; i < n; i++)
                u[i] = trial[i];
            t += dt;
            energy += dt * u[1] * u[1];
            dt = fmin(1.3 * dt, 0.11 + 0.01 * sin(u[1]));
        } else {
            dt *= 0.5;
        }
    }
    return energy;
}
