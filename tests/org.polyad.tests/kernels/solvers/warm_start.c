/* A bisection that is not marked finds a first guess, which has no derivative and has converged already.
 * A marked bisection follows. The reference has more digits, and so a tighter tolerance.
 * sizes: n=5 | n=1
 * modes: cuda
 * check: --size n=5
 */
#include <math.h>

#define TOLERANCE (sizeof(double) > 8 ? 1e-31 : 1e-14)

void warm_start(int n, const double a[n], double x[n])
{
    for (int i = 0; i < n; i++) {
        double step = 1;
        x[i] = 0;
        for (int k = 0; k < 60; k++, step /= 2)
            x[i] += x[i] < a[i] * cos(x[i]) ? step : -step;
    }
    double change;
#pragma polyad fixpoint
    do {
        change = 0;
        for (int i = 0; i < n; i++) {
            double move = 0.5 * (a[i] * cos(x[i]) - x[i]);
            change = fmax(change, fabs(move));
            x[i] += move;
        }
    } while (change > TOLERANCE);
    for (int i = 0; i < n; i++) {
        double lo = 0, hi = 2;
#pragma polyad fixpoint
        while (hi - lo > TOLERANCE) {
            double mid = 0.5 * (lo + hi);
            if (mid * mid + mid > x[i])
                hi = mid;
            else
                lo = mid;
        }
        x[i] = lo;
    }
}
