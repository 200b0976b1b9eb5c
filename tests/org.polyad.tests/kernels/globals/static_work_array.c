/* A static work array that every call writes before it reads.
 * sizes: n=6 | n=1
 * expect: parallel no-tape
 * modes: h
 */
double static_work_array(int n, const double x[n])
{
    static double work[16];
    for (int i = 0; i < n; i++)
        work[i] = x[i] * x[n - 1 - i];
    double s = 0.0;
    for (int i = 0; i < n; i++)
        s += work[i] * work[i / 2];
    return s;
}
