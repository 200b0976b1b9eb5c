/* Marked loops in marked loops, with months of different lengths and an adaptive loop in each day.
 * sizes: n=5 m=3 steps=11 | n=3 m=5 steps=2 | n=4 m=1 steps=1 | n=4 m=2 steps=0 | n=2 m=0 steps=3
 * extent: u=n c=n
 */
#include <math.h>

static void step(int n, double dt, const double *c, double *u, double *next)
{
    for (int i = 1; i < n - 1; i++)
        next[i] = u[i] + dt * (c[i] * (u[i - 1] - 2 * u[i] + u[i + 1]) - sin(u[i] * u[i - 1]));
    for (int i = 1; i < n - 1; i++)
        u[i] = next[i];
}

double months(int n, int m, int steps, double *u, const double *c)
{
    double next[n], total = 0;
    /* $AD BINOMIAL-CKP m+1 2 1 */
    for (int month = 0; month < m; month++) {
        int days = steps + month % 2;
        /* $AD BINOMIAL-CKP days+1 3 1 */
        for (int day = days; day > 0; day--) {
            double hour = 0;
            /* $AD BINOMIAL-CKP 9 1 1 */
            while (hour < 0.1) {
                double dt = 0.031 + 0.01 * sin(u[1]);
                step(n, dt, c, u, next);
                hour += dt;
            }
        }
        total += u[1] * u[0];
        u[0] = cos(u[1]);
    }
    return total;
}
