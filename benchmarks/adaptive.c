/* A reaction-diffusion front, by the Bogacki-Shampine pair with control of the error. */
#include <math.h>

static void slope(int n, const double *rate, const double *u, double *k)
{
    k[0] = k[n - 1] = 0;
    for (int i = 1; i < n - 1; i++)
        k[i] = u[i - 1] - 2 * u[i] + u[i + 1] + rate[i] * u[i] * (1 - u[i]) * (u[i] - 0.3);
}

/* Counts its attempts. With COUNTED it makes as many as it is told to. */
double front(int n, double end, int *attempts, const double *rate, double *u)
{
    double k1[n], k2[n], k3[n], k4[n], v[n], t = 0, dt = 0.01;
    const int known = *attempts;
    int made = 0;
#ifdef COUNTED
    for (int attempt = 0; attempt < known; attempt++) {
#else
    while (t < end) {
#endif
        dt = fmin(dt, end - t);
        slope(n, rate, u, k1);
        for (int i = 0; i < n; i++)
            v[i] = u[i] + 0.5 * dt * k1[i];
        slope(n, rate, v, k2);
        for (int i = 0; i < n; i++)
            v[i] = u[i] + 0.75 * dt * k2[i];
        slope(n, rate, v, k3);
        for (int i = 0; i < n; i++)
            v[i] = u[i] + dt * (2 * k1[i] + 3 * k2[i] + 4 * k3[i]) / 9;
        slope(n, rate, v, k4);
        double squares = 1e-30;
        for (int i = 0; i < n; i++) {
            double miss = dt * (-5 * k1[i] / 72 + k2[i] / 12 + k3[i] / 9 - k4[i] / 8);
            squares += miss * miss;
        }
        double error = sqrt(squares / n) / 1e-10;
        if (error <= 1) {
            for (int i = 0; i < n; i++)
                u[i] = v[i];
            t += dt;
        }
        dt *= fmin(2, fmax(0.2, 0.9 / cbrt(error)));
        made++;
    }
    *attempts = made;
    double mass = 0;
    for (int i = 0; i < n; i++)
        mass += u[i] * u[i];
    return mass / n;
}
