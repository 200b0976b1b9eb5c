/* One LSTM layer run over a sequence, with a squared error on its hidden state.
 * level: affine
 * sizes: steps=6 nx=4 nh=5 | steps=2 nx=1 nh=2 | steps=0 nx=1 nh=1
 * fill: wx=(r-1)/4 wh=(r-1)/4 bias=r-1 x=r-1 target=r-1
 * bench: steps=1500 nx=32 nh=64
 */
#include <math.h>

static double sigmoid(double v) { return 1 / (1 + exp(-v)); }

double lstm_sequence(int steps, int nx, int nh, const double x[steps][nx], const double wx[4 * nh][nx],
                     const double wh[4 * nh][nh], const double bias[4 * nh], const double target[steps][nh],
                     double h[nh], double cell[nh])
{
    double gate[4 * nh], loss = 0;
    for (int t = 0; t < steps; t++) {
        for (int g = 0; g < 4 * nh; g++) {
            double sum = bias[g];
            for (int j = 0; j < nx; j++)
                sum += wx[g][j] * x[t][j];
            for (int j = 0; j < nh; j++)
                sum += wh[g][j] * h[j];
            gate[g] = sum;
        }
        for (int j = 0; j < nh; j++) {
            double in = sigmoid(gate[j]), forget = sigmoid(gate[nh + j]), out = sigmoid(gate[2 * nh + j]);
            cell[j] = forget * cell[j] + in * tanh(gate[3 * nh + j]);
            h[j] = out * tanh(cell[j]);
            double miss = h[j] - target[t][j];
            loss += miss * miss;
        }
    }
    return loss;
}
