/* A solver that keeps everything in globals, with a main of its own.
 * passes: --function advance --setup initialise --wrt u,rate --of u => the data of initialise | slopes: 13 elements
 * passes: --function advance --setup main --wrt rate,forcing --of u,energy => slopes: 13 elements
 * passes: --function advance --setup initialise --wrt u --of energy --size steps=2 --fill u=k => steps=2
 * passes: --function residual --setup initialise --wrt scale,u --of return => and otherwise positive data | slopes: 13 elements
 * fails: --function advance --setup missing --wrt u --of u => --setup names missing, which no source defines
 * fails: --function advance --setup broken --wrt u --of u => its set-up crashes with signal 11
 * fails: --function advance --setup nothing --wrt u --of u => there is no number to vary in u; let nothing give it some
 * fails: --function advance --setup restless --wrt u --of u => other results each time
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int n, steps = 3;
double *u, *forcing, rate, energy;
static double *before;
static int taken;

static void initialise(void)
{
    n = 12, rate = 0.2;
    u = malloc(n * sizeof *u), forcing = calloc(n, sizeof *forcing), before = malloc(n * sizeof *before);
    for (int i = 0; i < n; i++) u[i] = sin(i + 1.0), forcing[i] = 0.1 * i + 0.3;
}

void broken(void) { *(volatile double *)u = 1; }
void nothing(void) {}
void restless(void) { initialise(), rate = 0.1 + getpid() % 1000 * 1e-3; }

/* A second call would do nothing, so each must start from what the set-up left. */
void advance(void)
{
    for (; taken < steps; taken++) {
        for (int i = 0; i < n; i++) before[i] = u[i];
        for (int i = 1; i < n - 1; i++) u[i] += rate * sin(before[i - 1] - 2 * before[i] + before[i + 1]) * forcing[i];
    }
    for (int i = 0; i < n; i++) energy += u[i] * u[i];
}

double residual(double scale)
{
    double sum = 0;
    for (int i = 0; i < n; i++) sum += cos(scale * u[i]) * forcing[i];
    return sum;
}

int main(int argc, char **argv)
{
    initialise();
    printf("%s\n", argv[argc - 1]);
    return 0;
}
