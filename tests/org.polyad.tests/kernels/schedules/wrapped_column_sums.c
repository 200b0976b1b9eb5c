/* A remainder's range is wider than a row of the flat table f, whose adjoint threads sum in copies.
 * level: general
 * sizes: n=7 m=5 | n=1 m=2 | n=3 m=0
 * extent: f=m*n
 * options: --extent f=m*n
 */
#include <math.h>

void wrapped_column_sums(int n, int m, const double *f, double a[n][m])
{
    for (int t = 2; t < n; t++)
        for (int i = t; i >= 0; i--)
            for (int j = 1; j < m; j++)
                a[i][j] = sin(a[i][j] * f[(j - 1) * n + (t + n - 1) % n]) + f[j * n + i] * f[j * n + t - 1];
}
