/* Shallow water on a grid, by finite volumes with a Rusanov flux whose wave speed is smooth.
 * level: affine
 * sizes: steps=3 ny=6 nx=7 | steps=1 ny=3 nx=3 | steps=0 ny=3 nx=4
 * fill: h=1+0.1*r hu=0.1*r hv=0.1*(r-1)
 * bench: steps=50 ny=200 nx=200
 */
#include <math.h>
#include <stdlib.h>

static void rusanov(double hl, double nl, double tl, double hr, double nr, double tr, double *mass, double *normal,
                    double *along)
{
    const double g = 9.81;
    double ul = nl / hl, ur = nr / hr, u = 0.5 * (ul + ur);
    double speed = sqrt(u * u + 1e-4) + sqrt(0.5 * g * (hl + hr));
    *mass = 0.5 * (nl + nr - speed * (hr - hl));
    *normal = 0.5 * (nl * ul + nr * ur + 0.5 * g * (hl * hl + hr * hr) - speed * (nr - nl));
    *along = 0.5 * (tl * ul + tr * ur - speed * (tr - tl));
}

void shallow_water(int steps, int ny, int nx, double h[ny][nx], double hu[ny][nx], double hv[ny][nx])
{
    const double ratio = 0.05;
    int cells = nx * ny;
    double *fh = malloc(cells * sizeof(double)), *fu = malloc(cells * sizeof(double)), *fv = malloc(cells * sizeof(double));
    double *gh = malloc(cells * sizeof(double)), *gu = malloc(cells * sizeof(double)), *gv = malloc(cells * sizeof(double));
    for (int t = 0; t < steps; t++) {
        for (int j = 1; j < ny - 1; j++)
            for (int i = 0; i < nx - 1; i++)
                rusanov(h[j][i], hu[j][i], hv[j][i], h[j][i + 1], hu[j][i + 1], hv[j][i + 1], &fh[j * nx + i],
                        &fu[j * nx + i], &fv[j * nx + i]);
        for (int j = 0; j < ny - 1; j++)
            for (int i = 1; i < nx - 1; i++)
                rusanov(h[j][i], hv[j][i], hu[j][i], h[j + 1][i], hv[j + 1][i], hu[j + 1][i], &gh[j * nx + i],
                        &gv[j * nx + i], &gu[j * nx + i]);
        for (int j = 1; j < ny - 1; j++)
            for (int i = 1; i < nx - 1; i++) {
                int c = j * nx + i;
                h[j][i] -= ratio * (fh[c] - fh[c - 1] + gh[c] - gh[c - nx]);
                hu[j][i] -= ratio * (fu[c] - fu[c - 1] + gu[c] - gu[c - nx]);
                hv[j][i] -= ratio * (fv[c] - fv[c - 1] + gv[c] - gv[c - nx]);
            }
    }
    free(fh);
    free(fu);
    free(fv);
    free(gh);
    free(gu);
    free(gv);
}
