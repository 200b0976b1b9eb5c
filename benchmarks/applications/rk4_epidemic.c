/* An SEIR model with waning immunity by classical Runge-Kutta, fitted to reported cases.
 * level: affine
 * sizes: days=4 substeps=3 | days=1 substeps=1 | days=0 substeps=2
 * fill: y=k?0.05*r:0.85 p=k?0.1*r:0.4 cases=0.02*r
 * bench: days=5000 substeps=100
 */
static void slope(const double *p, const double *y, double *dy)
{
    double infection = p[0] * y[0] * y[2] / (y[0] + y[1] + y[2] + y[3]);
    dy[0] = p[3] * y[3] - infection;
    dy[1] = infection - p[1] * y[1];
    dy[2] = p[1] * y[1] - p[2] * y[2];
    dy[3] = p[2] * y[2] - p[3] * y[3];
}

double rk4_epidemic(int days, int substeps, const double p[4], const double cases[days], double y[4])
{
    double h = 1.0 / substeps, misfit = 0, k1[4], k2[4], k3[4], k4[4], stage[4];
    for (int day = 0; day < days; day++) {
        for (int s = 0; s < substeps; s++) {
            slope(p, y, k1);
            for (int i = 0; i < 4; i++)
                stage[i] = y[i] + 0.5 * h * k1[i];
            slope(p, stage, k2);
            for (int i = 0; i < 4; i++)
                stage[i] = y[i] + 0.5 * h * k2[i];
            slope(p, stage, k3);
            for (int i = 0; i < 4; i++)
                stage[i] = y[i] + h * k3[i];
            slope(p, stage, k4);
            for (int i = 0; i < 4; i++)
                y[i] += h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
        }
        double miss = p[1] * y[1] - cases[day];
        misfit += miss * miss;
    }
    return misfit;
}
