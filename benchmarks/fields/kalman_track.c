/* The likelihood of a track under a Kalman filter with four states and one sensor.
 * level: affine
 * sizes: steps=5 | steps=1
 * fill: f=k%5?0.05*r:0.8 noise=0.1*r
 * bench: steps=300000
 */
#include <math.h>

double kalman_track(int steps, const double f[4][4], const double h[4], const double noise[4], double sensor, const double z[steps])
{
    double x[4] = {0}, p[4][4] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}, total = 0;
    for (int t = 0; t < steps; t++) {
        double fx[4], fp[4][4], gain[4], s = sensor, miss = z[t];
        for (int i = 0; i < 4; i++) {
            fx[i] = 0;
            for (int j = 0; j < 4; j++) {
                fx[i] += f[i][j] * x[j];
                fp[i][j] = 0;
                for (int k = 0; k < 4; k++)
                    fp[i][j] += f[i][k] * p[k][j];
            }
        }
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++) {
                p[i][j] = i == j ? noise[i] : 0;
                for (int k = 0; k < 4; k++)
                    p[i][j] += fp[i][k] * f[j][k];
            }
        for (int i = 0; i < 4; i++) {
            gain[i] = 0;
            for (int j = 0; j < 4; j++)
                gain[i] += p[i][j] * h[j];
            s += h[i] * gain[i];
            miss -= h[i] * fx[i];
        }
        for (int i = 0; i < 4; i++) {
            x[i] = fx[i] + gain[i] * miss / s;
            for (int j = 0; j < 4; j++)
                p[i][j] -= gain[i] * gain[j] / s;
        }
        total += miss * miss / s + log(s);
    }
    return total;
}
