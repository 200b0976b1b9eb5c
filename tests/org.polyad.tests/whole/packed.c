/* Globals that the generated code must lay out as their header does. */
#include "packed.h"

slot slots[2] = {{'a', IDLE, {1}, 0.5}, {'b', BUSY, {2}, 1.5}};
wide_pair pair = {'c', 2, 3};

double aligned_struct(double *x)
{
    tally own = slots[1].calls;
    struct spare other = {x[2]};
    slots[0].now = BUSY;
    slots[0].now--;
    return other.share * x[1] * slots[1].weight * own.count * (1 + slots[0].now);
}

double aligned_by_a_typedef(double *x) { return x[0] * x[1] * pair.second; }
