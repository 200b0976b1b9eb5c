/* Two solvers whose marks are declined, in a checkpointed time loop. Each runs enough iterations.
 * sizes: n=5 steps=3 | n=0 steps=1
 * extent: u=n b=n
 * options: --extent u=n
 * flags: --checkpoints 2
 * modes: bv
 */
#include <math.h>

void declined_steps(int n, int steps, double c, double *u, const double *b)
{
    for (int t = 0; t < steps; t++) {
        double term = 1, series = 1;
#pragma polyad fixpoint
        for (int k = 1; fabs(term) > 1e-18; k++) {
            term *= c / k;
            series += term;
        }
#pragma polyad fixpoint
        for (int k = 0; k < 60; k++)
            for (int i = 0; i < n; i++)
                if (i != k)
                    u[i] = b[i] + 0.2 * sin(u[n - 1 - i] + series + t);
    }
}
