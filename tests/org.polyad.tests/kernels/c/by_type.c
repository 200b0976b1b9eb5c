/* _Generic chooses a function, or a number, and the loop stays a kernel.
 * level: affine
 * sizes: n=7 | n=0
 * extent: x=n y=n
 * expect: parallel
 */
#include <math.h>

static double sine(double t) { return sin(t); }
#define SINE(v) (__extension__ _Generic((v), float: sinf, default: sine))(v)
#define WEIGHT(v) (__extension__ _Generic((v), int: 2, double: 3, default: 5))

void by_type(int n, const double *x, double *y)
{
    for (int i = 0; i < n; i++)
        y[i] = WEIGHT(i) * SINE(x[i]) + WEIGHT(x[i] * i) * x[i] * x[i];
}
