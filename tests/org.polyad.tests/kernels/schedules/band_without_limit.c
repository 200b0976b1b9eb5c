/* A band whose width may be INT_MAX must not become a bound, and a test on data stays.
 * level: general
 * sizes: n=7 band=2147483647 | n=7 band=1
 */
void band_without_limit(int n, int band, const double a[n][n], const double x[n], double y[n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (j - i <= band && j >= i - 2 && x[j] > 0.7)
                y[i] += a[i][j] * x[j];
}
