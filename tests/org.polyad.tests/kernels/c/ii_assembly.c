/* Under Tapenade's comment, iterations may add to one element, as in the assembly of a residual.
 * sizes: n=41 m=5 | n=1 m=1
 * fill: node=(k*k)%m
 * expect: parallel
 */
void ii_assembly(int n, int m, const int node[n][2], const double u[m], double residual[m])
{
    /* $AD II-LOOP */
    for (int e = 0; e < n; e++) {
        double flux = u[node[e][0]] * u[node[e][1]];
        residual[node[e][0]] = residual[node[e][0]] + flux;
        residual[node[e][1]] -= flux * flux;
    }
}
