/* A filter of any radius that tests for the ends of its signal.
 * level: affine
 * sizes: n=11 radius=2 | n=2 radius=3 | n=1 radius=0
 * extent: x=n taps=2*radius+1 y=n
 * expect: parallel
 */
void padded_filter(int n, int radius, const double *x, const double *taps, double *y)
{
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int k = -radius; k <= radius; k++)
            if (i + k >= 0 && i + k < n)
                sum += taps[k + radius] * x[i + k];
        y[i] = sum * sum;
    }
}
