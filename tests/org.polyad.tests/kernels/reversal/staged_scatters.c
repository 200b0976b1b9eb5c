/* Scatters wait for the end of a block: under tests, at a subscript that changes, and at one that a real chooses.
 * level: general
 * sizes: n=37 m=5 | n=16 m=1 | n=0 m=2
 * extent: at=n x=m y=m bins=4
 * fill: at=k%7==3?-1:(k*k)%m
 * expect: parallel
 */
#include <math.h>

void staged_scatters(int n, int m, const int *at, const double weight[n], const double *x, double *y, double *bins)
{
    for (int e = 0; e < n; e++) {
        int i = at[e];
        if (i >= 0) {
            double value = exp(-weight[e] * x[i]);
            y[i] += value;
            i = (i + 1) % m;
            if (value > 0.4)
                y[i] -= sin(value) * x[i];
        }
    }
    for (int e = 0; e < n; e++)
        bins[(int)(2 * weight[e])] += log(weight[e]) * x[0];
}
