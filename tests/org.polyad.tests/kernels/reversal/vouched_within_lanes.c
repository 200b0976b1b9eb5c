/* The author's word on the inner loop holds for one c, and not for a block of them.
 * level: general
 * sizes: m=40 q=3
 * extent: y=m+32
 * fill: idx=(k*7)%m
 */
#include <math.h>

void vouched_within_lanes(int m, int q, const int idx[m], const double a[m][q], double *y)
{
    for (int c = 0; c < 32; c++) {
#pragma omp parallel for
        for (int j = 0; j < m; j++) {
            int k = idx[j];
            double r = c;
            for (int l = 0; l < q; l++)
                r = sin(r) * a[j][l];
            y[k + c] += r;
        }
    }
}
