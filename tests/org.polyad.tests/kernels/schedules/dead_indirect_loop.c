/* The only indirect subscript is in a loop that never runs, so no element is listed for overlap.
 * level: general
 * sizes: n=7 | n=1
 * fill: at=(3*k+1)%n
 */
void dead_indirect_loop(int n, const int at[n], const double x[n], double y[n])
{
    for (int t = 2; t < 1; t++)
        for (int i = 0; i < n; i++)
            y[at[i]] *= x[i];
}
