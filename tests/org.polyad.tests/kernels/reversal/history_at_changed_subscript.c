/* A history serves a read only if the reverse sweep has its subscript: not the first here, which is overwritten.
 * The step's own sum is needed again, so the subscripts are also computed in a repeat of the whole step.
 * level: general
 * sizes: steps=3 nodes=5 edges=9 | steps=1 nodes=1 edges=1
 * extent: ends=2*edges u=nodes
 * fill: ends=(k*k+k/2)%nodes
 */
#include <math.h>

void history_at_changed_subscript(int steps, int nodes, int edges, const int *ends, double *u)
{
    for (int t = 0; t < steps; t++) {
        double change[nodes];
        for (int i = 0; i < nodes; i++)
            change[i] = 0;
        for (int e = 0; e < edges; e++) {
            int a = ends[2 * e];
            double left = sin(u[a]);
            a = ends[2 * e + 1];
            double right = cos(u[a]);
            change[e % nodes] += left * right;
        }
        for (int i = 0; i < nodes; i++)
            u[i] += 0.1 * change[i] * change[i];
    }
}
