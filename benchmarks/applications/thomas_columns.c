/* Implicit vertical diffusion: one tridiagonal solve in each column of an atmosphere.
 * level: affine
 * sizes: columns=12 levels=7 | columns=2 levels=2 | columns=1 levels=3
 * bench: columns=40000 levels=64
 */
void thomas_columns(int columns, int levels, double dt, const double thickness[levels],
                    const double diffusivity[columns][levels], double temperature[columns][levels])
{
    double lower[levels], diagonal[levels], upper[levels];
    for (int c = 0; c < columns; c++) {
        for (int l = 0; l < levels; l++) {
            lower[l] = l > 0 ? -dt * diffusivity[c][l - 1] / thickness[l] : 0;
            upper[l] = l < levels - 1 ? -dt * diffusivity[c][l] / thickness[l] : 0;
            diagonal[l] = 1 - lower[l] - upper[l];
        }
        for (int l = 1; l < levels; l++) {
            double factor = lower[l] / diagonal[l - 1];
            diagonal[l] -= factor * upper[l - 1];
            temperature[c][l] -= factor * temperature[c][l - 1];
        }
        temperature[c][levels - 1] /= diagonal[levels - 1];
        for (int l = levels - 2; l >= 0; l--)
            temperature[c][l] = (temperature[c][l] - upper[l] * temperature[c][l + 1]) / diagonal[l];
    }
}
