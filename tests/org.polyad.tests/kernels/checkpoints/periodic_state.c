/* A marked time loop in a solver, which finds the state that a period leaves as it is.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 */
#include <math.h>

double periodic_state(int n, int m, int steps, double *u, const double *c)
{
    double v[n], old[n], change = 1;
    for (int i = 0; i < n; i++)
        v[i] = u[i];
    /* $AD FP-LOOP v */
    for (int round = 0; round < 500 && change > 1e-15; round++) {
        for (int i = 0; i < n; i++)
            old[i] = v[i];
        /* $AD BINOMIAL-CKP steps+2 2 1 */
        for (int t = 0; t <= steps; t++)
            for (int i = 0; i < n; i++)
                v[i] = 0.4 * sin(v[i] + m) + 0.1 * c[i] * cos(t + v[(i + 1) % n]);
        change = 0;
        for (int i = 0; i < n; i++)
            change = fmax(change, fabs(v[i] - old[i]));
    }
    return v[0] * v[1];
}
