/* Locals that are all static, as a translator from Fortran writes them. Each is set before it is read.
 * sizes: n=6 | n=1
 * extent: dose=n effect=n
 * expect: parallel no-tape
 */
#include <math.h>

void static_local_scratch(int n, const double *dose, double *effect)
{
    static int i;
    static double total, ratio;
    total = 0.0;
    for (i = 0; i < n; i++)
        total += dose[i] * dose[i];
    for (i = 0; i < n; i++) {
        ratio = dose[i] / sqrt(total);
        effect[i] = ratio / (1.0 + ratio);
    }
}
