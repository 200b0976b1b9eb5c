/* Particles deposit their charge on a periodic line with quadratic weights, and the field pushes them.
 * level: general
 * sizes: steps=2 count=12 cells=8 | steps=1 count=1 cells=4
 * extent: x=count v=count
 * fill: x=cells*(k+r)/(count+2) v=0.1*(r-1)
 * bench: steps=10 count=300000 cells=512
 */
#include <math.h>
#include <stdlib.h>

double cloud_in_cell(int steps, int count, int cells, double charge, double *x, double *v)
{
    double *rho = malloc(cells * sizeof(double)), energy = 0;
    for (int t = 0; t < steps; t++) {
        for (int c = 0; c < cells; c++)
            rho[c] = 0;
        for (int p = 0; p < count; p++) {
            int c = (int)floor(x[p] + 0.5);
            double f = x[p] - c;
            rho[(c + cells - 1) % cells] += 0.5 * (0.5 - f) * (0.5 - f) * charge / count;
            rho[(c + cells) % cells] += (0.75 - f * f) * charge / count;
            rho[(c + cells + 1) % cells] += 0.5 * (0.5 + f) * (0.5 + f) * charge / count;
        }
        for (int p = 0; p < count; p++) {
            int c = (int)floor(x[p] + 0.5);
            double f = x[p] - c;
            v[p] += 0.01 * (0.5 * (0.5 - f) * (0.5 - f) * rho[(c + cells - 1) % cells] + (0.75 - f * f) * rho[(c + cells) % cells] +
                            0.5 * (0.5 + f) * (0.5 + f) * rho[(c + cells + 1) % cells]);
            x[p] += 0.01 * v[p];
        }
        for (int c = 0; c < cells; c++)
            energy += rho[c] * rho[c];
    }
    free(rho);
    return energy;
}
