/* Jacobi's method on a sparse matrix, with swapped buffers that are parameters, in a time loop.
 * sizes: n=6 steps=2 | n=0 steps=1
 * extent: col=2*n x=n y=n b=n
 * fill: col=(k*k)%n
 * options: --of return
 * modes: dv h
 * expect: no-tape
 */
#include <math.h>

double swapped_rows(int n, int steps, const int *col, double *x, double *y, const double *b)
{
    double sum = 0;
    for (int t = 0; t < steps; t++) {
        double change;
#pragma polyad fixpoint
        do {
            change = 0;
            for (int i = 0; i < n; i++) {
                y[i] = b[i] + 0.1 * sin(x[col[2 * i]] + x[col[2 * i + 1]] + t + 0.1 * sum);
                change += fabs(y[i] - x[i]);
            }
            double *old = x;
            x = y;
            y = old;
        } while (change > 1e-14);
        for (int i = 0; i < n; i++)
            sum += x[i] * y[i];
    }
    return sum;
}
