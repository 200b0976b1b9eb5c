/* Coefficients are put in globals by one helper and read by another.
 * sizes: n=5 | n=1
 * globals: stiffness damping
 * expect: parallel no-tape
 * modes: dv bv h hv j js
 */
#include <math.h>

double stiffness, damping;

static void set_material(double e) { stiffness = e * e; damping = 0.1 * sqrt(e); }
static double force(double x) { return -stiffness * x - damping * x * x * x; }

void global_scratch(int n, double e, const double x[n], double f[n])
{
    set_material(e);
    for (int i = 0; i < n; i++)
        f[i] = force(x[i]);
}
