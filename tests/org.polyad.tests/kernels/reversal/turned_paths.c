/* Independent paths run forward and straight back, side by side. So do draws whose generator is carried along.
 * level: affine
 * sizes: paths=19 steps=4 | paths=16 steps=1 | paths=1 steps=0 | paths=0 steps=2
 * fill: noise=r-1 rate=0.3
 * expect: parallel
 * modes: h
 */
#include <math.h>

double turned_paths(int paths, int steps, double rate, double noise[paths][steps], double last[paths])
{
    double total = 0;
    for (int p = 0; p < paths; p++) {
        double level = last[p];
        for (int t = 0; t < steps; t++) {
            level *= exp(rate * sin(level) * noise[p][t] / steps);
            noise[p][t] *= level;
        }
        last[p] = level;
        total += log(1 + level * level);
    }
    int state = 7;
    for (int draw = 0; draw < steps; draw++) {
        state = (5 * state + 3) % 16;
        total += cos(rate * state);
    }
    return exp(-rate) * total;
}
