/* Maxima and minima in each spelling, beside other work, over a triangle and over no element at all.
 * level: general
 * sizes: n=6 m=7 | n=1 m=1 | n=0 m=1
 * extent: out=n+4
 * expect: parallel no-storage
 */
#include <math.h>

void running_extremes(int n, int m, const double x[n][m], double y[n][m], double *out)
{
    double fastest = 0, least = 1.2, never = 9;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            double speed = x[i][j] * x[i][j];
            y[i][j] = 2 * speed;
            fastest = fmax(fastest, speed);
            if (never < x[i][j]) never = x[i][j];
        }
    for (int i = n - 1; i >= 0; i--)
        for (int j = 0; j < i; j++)
            least = fmin(x[i][0] - x[j][0], least);
    for (int i = 0; i < n; i++) {
        double top = x[i][0];
        for (int j = 1; j < m; j++)
            top = x[i][j] > top ? x[i][j] : top;
        out[i] = top * top;
    }
    out[n] = fastest * least + never;
}
