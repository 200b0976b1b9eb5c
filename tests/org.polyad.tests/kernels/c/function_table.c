/* A constant table of functions, indexed by a loop counter: every possible target is in the file.
 * expect: no-tape
 */
#include <math.h>

static double soft(double v) { return log1p(exp(v)); }
static double bump(double v) { return exp(-v * v); }
static double (*const shapes[3])(double) = {soft, bump, tanh};

double function_table(int n, const double w[n])
{
    double h = 0.3;
    for (int i = 0; i < n; i++)
        h = shapes[i % 3](w[i] * h + 0.1);
    return h;
}
