/* Running counters over a lower and an upper triangle, and over rows that end before they start.
 * level: general
 * sizes: n=6 cut=2 | n=5 cut=0 | n=1 cut=3 | n=0 cut=0
 * extent: packed=2*n*n+n+1 x=n+1 y=n+1
 */
void packed_triangles(int n, int cut, const double *packed, const double *x, double *y)
{
    int at = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            y[i] += packed[at++] * x[j];
    for (int i = n - 1; i >= 0; i -= 2)
        for (int j = i; j < n; j++)
            y[j] += packed[at++] * x[i];
    for (int i = 0; i < n; i++)
        for (int j = cut; j < i; j++)
            y[i] += packed[at++] * x[j];
    y[0] *= packed[at];
    for (int i = 0, length = 0, start = 0; i < n; i++) {
        length++;
        y[i] += packed[start] * x[length];
        start += length;
    }
}
