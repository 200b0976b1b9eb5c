/* The loop around the steps starts at a number that changes afterwards, so a history's slot cannot be found from it.
 * level: general
 * sizes: n=6 m=2
 * extent: idx=n w=n+2 u=n v=n
 * fill: idx=(k*5+3)%n w=k?1.2+0.1*r:0.7
 */
#include <math.h>

void history_under_a_moved_start(int n, int m, const int *idx, const double *w, double *u, double *v)
{
    int k = 0;
    while (k < n - 1 && w[k] < 1)
        k++;
    for (int r = k; r < k + 2; r++)
        for (int t = 0; t < m; t++) {
            for (int i = 0; i < n; i++)
                v[i] = w[r] * sin(u[idx[i]]);
            for (int i = 0; i < n; i++)
                u[i] = v[i] + 0.5;
        }
    while (k < n - 1 && w[k] > 0)
        k++;
    v[k] *= 2;
}
