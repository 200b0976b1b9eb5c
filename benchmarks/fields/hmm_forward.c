/* The scaled forward algorithm of a hidden Markov model, over many sequences.
 * level: affine
 * sizes: runs=3 length=5 states=4 | runs=1 length=1 states=1
 * bench: runs=200 length=300 states=16
 */
#include <math.h>

double hmm_forward(int runs, int length, int states, const double move[states][states], const double mean[states],
                   const double seen[runs][length])
{
    double total = 0, now[states], next[states];
    for (int r = 0; r < runs; r++) {
        for (int s = 0; s < states; s++)
            now[s] = 1.0 / states;
        for (int t = 0; t < length; t++) {
            double scale = 0;
            for (int s = 0; s < states; s++) {
                double sum = 0, miss = seen[r][t] - mean[s];
                for (int from = 0; from < states; from++)
                    sum += now[from] * move[from][s];
                next[s] = sum * exp(-0.5 * miss * miss);
                scale += next[s];
            }
            for (int s = 0; s < states; s++)
                now[s] = next[s] / scale;
            total += log(scale);
        }
    }
    return total;
}
