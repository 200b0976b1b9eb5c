/* Over-relaxation with a factor for each row and a sum of its changes runs as a wavefront.
 * level: affine
 * sizes: n=19 | n=3 | n=1
 * fill: w=0.25*r
 * expect: parallel
 */
double relaxation_with_sums(int n, double omega, double u[n][n], const double w[n])
{
    double change = 0;
    for (int i = 1; i < n - 1; i++) {
        double c = omega * w[i];
        for (int j = 1; j < n - 1; j++) {
            double step = c * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1] - 4 * u[i][j]);
            u[i][j] += 0.5 * step;
            change += step * step;
        }
    }
    return change;
}
