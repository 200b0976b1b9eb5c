/* A marked solver whose unknowns and coefficients are globals.
 * sizes: n=4 | n=1
 * globals: level inflow change
 * modes: dv bv h
 */
#include <math.h>

double level[4], inflow[4], change;

static void sweep(int n)
{
    change = 0;
    for (int i = 0; i < n; i++) {
        double next = 0.25 * sin(level[(i + 1) % n]) + inflow[i];
        change = fmax(change, fabs(next - level[i]));
        level[i] = next;
    }
}

double global_solver(int n, const double rain[n])
{
    for (int i = 0; i < n; i++) {
        inflow[i] = rain[i] * rain[i];
        level[i] = 0;
    }
#pragma polyad fixpoint
    do
        sweep(n);
    while (change > 1e-14);
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += level[i] * level[i];
    return sum;
}
