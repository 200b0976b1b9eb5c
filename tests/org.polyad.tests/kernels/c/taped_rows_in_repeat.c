/* A repeated iteration holds a while loop that puts a whole row of values on its tape.
 * level: general
 * modes: again
 * sizes: steps=2 n=4 m=5 | steps=1 n=1 m=3
 * fill: idx=(k*k+2)%n
 */
#include <math.h>

double taped_rows_in_repeat(int steps, int n, int m, const int idx[m], const double a[n][n], double q[m], double u[n])
{
    double total = 0;
    for (int t = 0; t < steps; t++)
        for (int i = 2; i < m; i++) {
            int j = -1;
            while (++j < n && j == 0)
                for (int k = 0; k < n; k++) {
                    if (2 * j >= m)
                        u[k] -= 0.1 * (a[k][j] - a[idx[i - 2]][j]);
                    q[i] += 0.2 * atan(a[idx[i]][k]);
                }
            total += 0.1 * j;
        }
    return total;
}
