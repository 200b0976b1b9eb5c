/* A row's factor is an element that its sweep changes, and its sum is squared, so neither may enter the inner loop.
 * level: affine
 * sizes: n=19 | n=3
 */
void row_factor_from_sweep(int n, double u[n][n], double v[n][n], double y[n])
{
    for (int i = 1; i < n - 1; i++) {
        double c = 0.1 * u[i][1];
        for (int j = 1; j < n - 1; j++)
            u[i][j] = c * (u[i - 1][j] + u[i][j - 1]);
    }
    for (int i = 1; i < n - 1; i++) {
        double sum = 0;
        for (int j = 1; j < n - 1; j++) {
            v[i][j] = 0.4 * (v[i - 1][j] + v[i][j - 1]);
            sum += v[i][j];
        }
        y[i] += sum * sum;
    }
}
