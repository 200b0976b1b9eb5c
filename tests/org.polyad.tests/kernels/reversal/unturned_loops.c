/* A loop cannot turn if its seeds wait for its results, or if one iteration reads what another wrote.
 * level: affine
 * sizes: n=18 m=3 | n=2 m=11 | n=0 m=1
 */
#include <math.h>

double unturned_loops(int n, int m, const double w[n][m], double x[n], double y[n])
{
    double squares = 1;
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++)
            sum += w[i][j] * x[i];
        y[i] = sin(sum);
        squares += sum * sum;
    }
    for (int i = 0; i + 1 < n; i++)
        x[i] *= x[i + 1];
    return sqrt(squares);
}
