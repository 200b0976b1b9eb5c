/* One causal attention head.
 * level: affine
 * sizes: n=6 d=3 | n=1 d=1
 * fill: q=r-1 key=r-1
 * bench: n=900 d=48
 */
#include <math.h>

void attention_head(int n, int d, const double q[n][d], const double key[n][d], const double value[n][d], double out[n][d])
{
    double score[n];
    for (int i = 0; i < n; i++) {
        double top = -1e30, sum = 0;
        for (int j = 0; j <= i; j++) {
            double dot = 0;
            for (int c = 0; c < d; c++)
                dot += q[i][c] * key[j][c];
            score[j] = dot / sqrt(d);
            top = fmax(top, score[j]);
        }
        for (int j = 0; j <= i; j++) {
            score[j] = exp(score[j] - top);
            sum += score[j];
        }
        for (int c = 0; c < d; c++)
            out[i][c] = 0;
        for (int j = 0; j <= i; j++)
            for (int c = 0; c < d; c++)
                out[i][c] += score[j] / sum * value[j][c];
    }
}
