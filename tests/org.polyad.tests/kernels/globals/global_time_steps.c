/* The state of a time loop lives in a global struct, and its work array behind a global pointer.
 * sizes: n=6 steps=9 | n=1 steps=2 | n=3 steps=0
 * globals: wave room spare
 * flags: --checkpoints 2
 * modes: dv bv h hv
 */
#include <math.h>

struct state {
    int steps_done;
    double time, height[8];
} wave;

double room[8], *spare = room;

static void step(int n, double speed)
{
    for (int i = 0; i < n; i++)
        spare[i] = sin(wave.height[(i + 1) % n]) - wave.height[i] * cos(wave.time);
    for (int i = 0; i < n; i++)
        wave.height[i] += 0.1 * speed * spare[i];
    wave.time += 0.1 * speed;
    wave.steps_done++;
}

double global_time_steps(int n, int steps, double speed, const double start[n])
{
    wave.time = 0;
    wave.steps_done = 0;
    for (int i = 0; i < n; i++)
        wave.height[i] = start[i];
    for (int t = 0; t < steps; t++)
        step(n, speed);
    double sum = wave.time * wave.steps_done;
    for (int i = 0; i < n; i++)
        sum += wave.height[i] * wave.height[i];
    return sum;
}
