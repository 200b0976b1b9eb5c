/* A width that may be INT_MAX must not overflow in the bounds of a gather.
 * level: affine
 * sizes: n=7 width=2147483647 | n=7 width=1
 */
void window_without_limit(int n, int width, const double x[2 * n], double y[n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            if (j - i <= width)
                y[i] += x[i + j] * x[j];
}
