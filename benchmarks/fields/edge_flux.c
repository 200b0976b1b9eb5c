/* Explicit steps of a conservation law on the edges of a graph.
 * level: general
 * sizes: steps=3 nodes=9 edges=20 | steps=1 nodes=2 edges=1
 * extent: ends=2*edges area=edges u=nodes
 * fill: ends=k%2?(k/2*nodes/edges+1+k/2%3*7)%nodes:k/2*nodes/edges
 * bench: steps=20 nodes=100000 edges=300000
 */
#include <math.h>
#include <stdlib.h>

void edge_flux(int steps, int nodes, int edges, const int *ends, const double *area, double *u)
{
    double *change = malloc(nodes * sizeof(double));
    for (int t = 0; t < steps; t++) {
        for (int i = 0; i < nodes; i++)
            change[i] = 0;
        for (int e = 0; e < edges; e++) {
            int a = ends[2 * e], b = ends[2 * e + 1];
            double mean = 0.5 * (u[a] + u[b]);
            double flux = area[e] * (0.5 * mean * mean - sqrt(mean * mean + 0.1) * (u[b] - u[a]));
            change[a] -= flux;
            change[b] += flux;
        }
        for (int i = 0; i < nodes; i++)
            u[i] += 0.01 * change[i];
    }
    free(change);
}
