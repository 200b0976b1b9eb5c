/* Data decide which elements a marked loop writes, in each of its runs and between them.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 */
#include <math.h>

double unforeseen_writes(int n, int m, int steps, double *u, const double *c)
{
    double total = 0;
    for (int run = 0; run < m; run++) {
        /* $AD BINOMIAL-CKP steps+1 2 1 */
        for (int t = 0; t < steps; t++)
            for (int i = 1; i < n; i++)
                if (sin(7 * c[i] + 3 * run + t / 4) > 0.3)
                    u[i] = sin(u[i] + c[i] * u[i - 1]);
        if (c[0] + run > 2) {
            total += u[0] * u[0];
            u[0] *= u[0];
        }
    }
    return total;
}
