/* Running maxima that their loop reads, or whose values it overwrites, stay in it.
 * level: general
 * sizes: n=9 | n=1
 */
#include <math.h>

double extremes_that_stay(int n, double x[n], double y[n])
{
    double top = 0, old = 0;
    for (int i = 0; i < n; i++) {
        top = fmax(top, x[i]);
        y[i] = top * x[i];
    }
    for (int i = 0; i < n; i++) {
        old = fmax(old, x[i]);
        x[i] = 2 - x[i];
    }
    return top * old;
}
