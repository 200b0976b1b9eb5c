/* The data choose between two library functions.
 * expect: parallel no-tape
 */
#include <math.h>

void function_by_data(int n, double x[n])
{
    for (int i = 0; i < n; i++)
        x[i] = (x[i] > 1.0 ? &sin : &exp)(x[i]);
}
