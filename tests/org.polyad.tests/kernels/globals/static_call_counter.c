/* A static counter of calls, kept for statistics, on which no output depends.
 * sizes: n=5 | n=1
 * extent: strain=n
 * expect: parallel
 */
double static_call_counter(int n, const double *strain)
{
    static long evaluations = 0;
    double stored = 0.0;
    for (int i = 0; i < n; i++)
        stored += strain[i] * strain[i] * (1.0 + strain[i]);
    evaluations++;
    return stored;
}
