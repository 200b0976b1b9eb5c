/* Both arms of a branch add to the sums of a loop in lanes.
 * level: general
 * sizes: n=37 | n=1
 * fill: put=k%3==0
 */
#include <math.h>

double sums_under_tests(int n, double spot, const int put[n], const double strike[n])
{
    double total = 0;
    for (int i = 0; i < n; i++)
        if (put[i])
            total += exp(-spot * strike[i]);
        else
            total -= spot * log(strike[i]);
    return total;
}
