/* Pointers to rows that data chooses, which stay in their row unless the count is larger.
 * level: general
 * sizes: n=6 m=5 count=4 | n=6 m=3 count=5 | n=2 m=1 count=0
 * fill: which=(k*k)%(n-1)
 */
void rows_through_pointers(int n, int m, int count, const int which[n], const double a[n][m], double y[n])
{
    for (int i = 0; i < n; i++) {
        const double *row = a[which[i]];
        for (int j = 0; j < count; j++)
            y[i] += row[j] * row[j];
    }
}
