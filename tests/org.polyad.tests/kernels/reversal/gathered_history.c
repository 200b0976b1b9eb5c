/* The state is stored once a step, however many edges read it. The last node is read, but no step writes it.
 * level: general
 * sizes: steps=3 nodes=7 edges=35 | steps=1 nodes=1 edges=2 | steps=0 nodes=2 edges=1
 * extent: ends=2*edges u=nodes+1
 * fill: ends=(k*k+k/2)%(nodes+1)
 * expect: parallel no-atomics
 */
#include <math.h>

double gathered_history(int steps, int nodes, int edges, const int *ends, double *u)
{
    double change[nodes + 1], total = 0;
    for (int t = 0; t < steps; t++) {
        for (int i = 0; i <= nodes; i++)
            change[i] = 0;
        for (int e = 0; e < edges; e++) {
            int a = ends[2 * e], b = ends[2 * e + 1];
            double mean = 0.5 * (u[a] + u[b]);
            double flux = sqrt(mean * mean + 1) * (u[b] - u[a]);
            change[a] += flux;
            change[b] -= flux;
        }
        for (int i = 0; i < nodes; i++)
            u[i] += 0.02 * change[i];
        for (int i = 0; i < nodes; i++)
            total += u[i] * u[i];
    }
    return total;
}
