/* Maxima and minima in each spelling, beside other work, over a triangle and over no element at all.
 * level: general
 * sizes: n=6 m=7 | n=1 m=1 | n=0 m=0
 * extent: x=n*m y=n*m out=n+4
 * expect: parallel no-storage
 */
#include <math.h>

void running_extremes(int n, int m, const double *x, double *y, double *out)
{
    double fastest = 0, least = 1.2, never = 9;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            double speed = x[i * m + j] * x[i * m + j];
            y[i * m + j] = 2 * speed;
            fastest = fmax(fastest, speed);
            if (never < x[i * m + j]) never = x[i * m + j];
        }
    for (int i = n - 1; i >= 0; i--)
        for (int j = 0; j < i; j++)
            least = fmin(x[i] - x[j], least);
    for (int i = 0; i < n; i++) {
        double top = x[i * m];
        for (int j = 1; j < m; j++)
            top = x[i * m + j] > top ? x[i * m + j] : top;
        out[i] = top * top;
    }
    out[n] = fastest * least + never;
}
