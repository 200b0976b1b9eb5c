/* Only the repeat of an iteration reads the history, so it must compute the subscript as well.
 * level: general
 * sizes: n=6 m=3
 * extent: at=n w=n u=n v=n
 * fill: at=(k*5+3)%n
 * select: wrt=w of=return
 */
#include <math.h>

double history_for_a_repeat(int n, int m, const int *at, const double *w, double *u, double *v)
{
    double s = 0;
    for (int t = 0; t < m; t++) {
        for (int i = 0; i < n; i++) {
            int k = at[i];
            double a = 2 * u[k] + 1;
            v[i] = 0.3 * a;
            s = sin(s + a * w[i]);
        }
        for (int i = 0; i < n; i++)
            u[i] = v[i];
    }
    return s;
}
