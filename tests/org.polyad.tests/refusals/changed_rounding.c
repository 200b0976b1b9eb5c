/* The reverse sweep would round in another way.
 * refuse: line 8: may change the rounding
 * says: may change the rounding
 */
#include <fenv.h>
double changed_rounding(double x)
{
    fesetround(FE_UPWARD);
    return x * x;
}
