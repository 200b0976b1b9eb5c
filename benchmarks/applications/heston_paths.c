/* Monte Carlo price of a smoothed Asian call under Heston's model, from given normals.
 * level: affine
 * sizes: paths=20 steps=6 | paths=2 steps=2 | paths=1 steps=1
 * fill: z=3.4*(r-1) spot=1 v0=0.09 kappa=1.5 theta=0.08 xi=0.2 rho=-0.6 rate=0.02 strike=1
 * bench: paths=20000 steps=100
 */
#include <math.h>

double heston_paths(int paths, int steps, double spot, double v0, double kappa, double theta, double xi, double rho,
                    double rate, double strike, const double z[paths][steps][2])
{
    double dt = 1.0 / steps, total = 0;
    for (int p = 0; p < paths; p++) {
        double s = spot, v = v0, average = 0;
        for (int t = 0; t < steps; t++) {
            double w1 = z[p][t][0], w2 = rho * z[p][t][0] + sqrt(1 - rho * rho) * z[p][t][1];
            double vplus = fmax(v, 1e-8), vol = sqrt(vplus * dt);
            s *= exp((rate - 0.5 * vplus) * dt + vol * w1);
            v += kappa * (theta - vplus) * dt + xi * vol * w2;
            average += s;
        }
        total += 0.02 * log(1 + exp((average / steps - strike) / 0.02));
    }
    return exp(-rate) * total / paths;
}
