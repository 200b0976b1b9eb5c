/* Full-waveform misfit: fourth-order acoustic waves from one source, recorded by a line of receivers.
 * level: general
 * sizes: steps=6 nz=8 nx=9 receivers=3 | steps=1 nz=5 nx=5 receivers=1
 * extent: velocity=nz*nx damping=nz*nx
 * fill: velocity=0.3+0.1*r damping=0.002*r station=2*nx+2+k*(nx-4)/receivers wavelet=sin(0.2*k) observed=r-1
 * bench: steps=400 nz=200 nx=300 receivers=100
 */
#include <stdlib.h>

double acoustic_misfit(int steps, int nz, int nx, int receivers, const double *velocity, const double *damping,
                       const double wavelet[steps], const int station[receivers], const double observed[steps][receivers])
{
    double *old = calloc(nz * nx, sizeof(double)), *now = calloc(nz * nx, sizeof(double));
    double *next = calloc(nz * nx, sizeof(double)), misfit = 0;
    for (int t = 0; t < steps; t++) {
        for (int z = 2; z < nz - 2; z++)
            for (int x = 2; x < nx - 2; x++) {
                int c = z * nx + x;
                double laplacian = -5 * now[c] + 4.0 / 3 * (now[c - 1] + now[c + 1] + now[c - nx] + now[c + nx]) -
                                   1.0 / 12 * (now[c - 2] + now[c + 2] + now[c - 2 * nx] + now[c + 2 * nx]);
                next[c] = (2 - damping[c]) * now[c] - (1 - damping[c]) * old[c] + velocity[c] * velocity[c] * laplacian;
            }
        next[2 * nx + nx / 2] += wavelet[t];
        for (int s = 0; s < receivers; s++) {
            double miss = next[station[s]] - observed[t][s];
            misfit += 0.5 * miss * miss;
        }
        double *spare = old;
        old = now;
        now = next;
        next = spare;
    }
    free(old);
    free(now);
    free(next);
    return misfit;
}
