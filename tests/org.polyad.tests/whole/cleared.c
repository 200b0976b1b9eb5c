/* Memory that starts as zeros again, when only the kernels of nests have used its place. */
#include <math.h>

enum { CELLS = 60 };

static double sweep(const double *x, int fills)
{
    double u[CELLS] = {0}, sum = 0;
    if (fills)
        for (int i = 0; i < CELLS; i++) u[i] = x[1] * cos(i * x[2]);
    for (int i = 0; i < CELLS; i++) sum += sin(u[i] + x[0]);
    return sum;
}

double cleared_after_a_nest(double *x)
{
    double first = sweep(x, x[0] > 0);
    return first + sweep(x, x[0] < 0);
}
