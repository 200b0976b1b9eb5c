/* Each step sets one element and then gathers from anywhere, so the others still come from the step before.
 * sizes: n=4 steps=7 | n=2 steps=3
 * fill: from=(k+1)%n
 * flags: --checkpoints 2
 */
#include <math.h>

double gather_from_partly_set_state(int n, int steps, const int from[n], double rate, double w[n])
{
    double sum = 0;
    for (int t = 0; t < steps; t++) {
        w[0] = rate * t;
        for (int i = 0; i < n; i++)
            sum += sin(w[from[i]]);
        for (int i = 1; i < n; i++)
            w[i] = cos(sum + i);
    }
    return sum;
}
