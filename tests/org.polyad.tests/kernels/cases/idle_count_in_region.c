/* Every thread steps a count that nothing reads.
 * sizes: n=7
 * extent: x=n
 */
void idle_count_in_region(int n, double *x)
{
    static int calls = 0;
#pragma omp parallel
    {
#pragma omp for
        for (int i = 0; i < n; i++) x[i] *= x[i];
        calls++;
    }
}
