/* Two chemicals react and diffuse on a periodic grid, in buffers that trade places.
 * level: affine
 * sizes: steps=3 n=5 | steps=2 n=3 | steps=0 n=2
 * extent: u=n*n v=n*n
 * fill: v=0.3*r feed=0.04 kill=0.06
 * bench: steps=150 n=200
 */
#include <stdlib.h>
#include <string.h>

void gray_scott(int steps, int n, double feed, double kill, double *u, double *v)
{
    double *spare_u = malloc(n * n * sizeof(double)), *spare_v = malloc(n * n * sizeof(double));
    double *a = u, *b = v, *next_a = spare_u, *next_b = spare_v;
    for (int t = 0; t < steps; t++) {
        for (int i = 0; i < n; i++) {
            int up = (i + n - 1) % n, down = (i + 1) % n;
            for (int j = 0; j < n; j++) {
                int left = (j + n - 1) % n, right = (j + 1) % n, c = i * n + j;
                double rate = a[c] * b[c] * b[c];
                next_a[c] = a[c] + 0.16 * (a[up * n + j] + a[down * n + j] + a[i * n + left] + a[i * n + right] - 4 * a[c]) - rate + feed * (1 - a[c]);
                next_b[c] = b[c] + 0.08 * (b[up * n + j] + b[down * n + j] + b[i * n + left] + b[i * n + right] - 4 * b[c]) + rate - (feed + kill) * b[c];
            }
        }
        double *swap = a;
        a = next_a;
        next_a = swap;
        swap = b;
        b = next_b;
        next_b = swap;
    }
    if (a != u) {
        memcpy(u, a, n * n * sizeof(double));
        memcpy(v, b, n * n * sizeof(double));
    }
    free(spare_u);
    free(spare_v);
}
