/* An adaptive loop swaps two buffers, in an outer loop that is left early.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 * flags: --checkpoints 3
 */
#include <math.h>
#include <stdlib.h>

double swapped_buffers(int n, int m, int steps, double *u, const double *c)
{
    double *now = malloc(n * sizeof *now), *next = malloc(n * sizeof *next), total = 0;
    for (int i = 0; i < n; i++)
        now[i] = next[i] = u[i];
    for (int stage = 0; stage < m; stage++) {
        for (double t = 0; t < 0.1 * steps - 0.013; t += 0.1 + 0.01 * sin(now[1])) {
            for (int i = 1; i < n - 1; i++)
                next[i] = now[i] + 0.1 * c[i] * sin(now[i - 1] - now[i] * now[i + 1]);
            double *old = now;
            now = next;
            next = old;
        }
        total += now[1] * now[0];
        if (stage == 3 && total > 0)
            break;
    }
    free(now);
    free(next);
    return total;
}
