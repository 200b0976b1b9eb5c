/* Three buffers take turns, and one of them is the caller's. Their ends are never written, and stay as they were.
 * level: general
 * sizes: steps=7 n=6 | steps=3 n=3 | steps=2 n=5 | steps=1 n=4 | steps=0 n=3
 * extent: u=n
 * fill: probe=(3*k)%n u=0.5*r
 */
#include <stdlib.h>

double rotating_buffers(int steps, int n, const int probe[2], double *u)
{
    double *first = malloc(n * sizeof(double)), *second = malloc(n * sizeof(double)), misfit = 0;
    double *old = first, *now = u, *next = second;
    for (int i = 0; i < n; i++) {
        first[i] = 0.5 * u[i];
        second[i] = u[i] * u[i];
    }
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < n - 1; i++)
            next[i] = 0.5 * now[i - 1] * now[i + 1] + old[i] * old[i] / (2 + t);
        for (int s = 0; s < 2; s++)
            misfit += next[probe[s]] * next[probe[s]];
        double *spare = old;
        old = now;
        now = next;
        next = spare;
    }
    misfit += now[1] * old[0];
    free(first);
    free(second);
    return misfit;
}
