/* The slope of the root divides by zero where the original does not.
 * refuse: line 10: slopes raise flags
 * says: slopes raise flags
 */
#include <fenv.h>
#include <math.h>
double steered_by_flags(double x)
{
    double y = sqrt(x);
    if (fetestexcept(FE_DIVBYZERO)) return 0;
    return y;
}
