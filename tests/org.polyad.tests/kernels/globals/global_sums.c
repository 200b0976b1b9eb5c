/* Threads add to a global, to a member of one and to a thread-local one, and a flat global is a table.
 * sizes: n=5 m=4 | n=1 m=1
 * globals: energy tally own_sum own_work cells
 * expect: parallel no-tape
 * modes: bv h
 */
#include <math.h>

double energy, cells[64];
struct totals { double mass, bins[2]; } tally;
__thread double own_sum, own_work[8];

double global_sums(int n, int m, const double x[n], const double y[m])
{
    energy = tally.mass = own_sum = tally.bins[0] = tally.bins[1] = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            cells[i * m + j] = sin(x[i] * y[j]);
    for (int i = 0; i < n; i++)
        own_work[i] = x[i] * x[i];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            energy += cells[i * m + j] * cells[i * m + j];
            tally.mass += cells[i * m + j] * own_work[i];
            tally.bins[j % 2] += cells[i * m + j];
            own_sum += x[i] * y[j];
        }
    return energy * tally.mass + own_sum * tally.bins[0] * tally.bins[1];
}
