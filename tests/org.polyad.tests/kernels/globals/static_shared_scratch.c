/* Other functions use the statics too, but each writes them before it reads them. One array is filled anew in a while loop.
 * sizes: n=5 | n=1
 * globals: length_of other_entry
 */
#include <math.h>

static double squares[16];
static struct { int count; double sum; } totals;
static long calls;

static void square(int n, const double *x)
{
    for (int i = 0; i < n; i++)
        squares[i] = x[i] * x[i];
    totals.count = n;
    calls++;
}

static double add_up(void)
{
    totals.sum = 0;
    for (int i = 0; i < totals.count; i++)
        totals.sum += squares[i];
    return totals.sum;
}

double length_of(int n, const double *x)
{
    static double root;
    root = 0;
    for (int i = 0; i < n; i++)
        root += x[i] * x[i];
    return sqrt(root);
}

double other_entry(const double *x)
{
    square(3, x);
    return add_up();
}

double static_shared_scratch(int n, double x[n])
{
    double sum = 0;
    while (length_of(n, x) > 0.2) {
        square(n, x);
        sum += add_up();
        for (int i = 0; i < n; i++)
            x[i] *= 0.5;
    }
    return sum;
}
