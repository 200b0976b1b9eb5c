/* Each iteration of a parallel loop solves for the element that a table picks.
 * sizes: n=7 | n=1
 * fill: at=(3*k+1)%n
 * check: --size n=7
 * expect: no-tape
 */
#include <math.h>

void picked_elements(int n, const int at[n], const double a[n], double x[n])
{
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma polyad fixpoint
        while (fabs(x[at[i]] * x[at[i]] - a[i]) > 1e-14)
            x[at[i]] = 0.5 * (x[at[i]] + a[i] / x[at[i]]);
    }
}
