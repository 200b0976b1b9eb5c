/* The root mean square error of a network with two hidden layers.
 * level: affine
 * sizes: samples=5 inputs=3 hidden=4 | samples=1 inputs=1 hidden=1
 * fill: w1=(r-1)/2 w2=(r-1)/2 w3=r-1
 * bench: samples=8000 inputs=24 hidden=48
 */
#include <math.h>

static void layer(int rows, int columns, const double *w, const double *in, double *out)
{
    for (int i = 0; i < rows; i++) {
        double sum = 0;
        for (int j = 0; j < columns; j++)
            sum += w[i * columns + j] * in[j];
        out[i] = tanh(sum);
    }
}

double mlp_rmse(int samples, int inputs, int hidden, const double x[samples][inputs], const double y[samples],
                const double w1[hidden * inputs], const double w2[hidden * hidden], const double w3[hidden])
{
    double a[hidden], b[hidden], squares = 0;
    for (int s = 0; s < samples; s++) {
        layer(hidden, inputs, w1, x[s], a);
        layer(hidden, hidden, w2, a, b);
        double miss = -y[s];
        for (int i = 0; i < hidden; i++)
            miss += w3[i] * b[i];
        squares += miss * miss;
    }
    return sqrt(squares / samples);
}
