/* A fixed number of conjugate-gradient iterations on a diffusion operator with a varying coefficient.
 * level: affine
 * sizes: iterations=4 n=6 | iterations=1 n=3 | iterations=0 n=3
 * extent: kappa=n*n b=n*n x=n*n
 * bench: iterations=60 n=360
 */
#include <stdlib.h>

static double dot(int n, const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static void apply(int n, const double *kappa, const double *v, double *out)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++) {
            int c = i * n + j;
            out[c] = 0.01 * v[c] + (kappa[c] + kappa[c - 1]) * (v[c] - v[c - 1]) + (kappa[c] + kappa[c + 1]) * (v[c] - v[c + 1]) +
                     (kappa[c] + kappa[c - n]) * (v[c] - v[c - n]) + (kappa[c] + kappa[c + n]) * (v[c] - v[c + n]);
        }
}

void conjugate_gradient(int iterations, int n, const double *kappa, const double *b, double *x)
{
    int size = n * n;
    double *res = calloc(size, sizeof(double)), *p = calloc(size, sizeof(double)), *ap = calloc(size, sizeof(double));
    for (int i = 0; i < size; i++)
        x[i] = 0;
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            p[i * n + j] = res[i * n + j] = b[i * n + j];
    double rho = dot(size, res, res);
    for (int it = 0; it < iterations; it++) {
        apply(n, kappa, p, ap);
        double alpha = rho / dot(size, p, ap);
        for (int i = 0; i < size; i++) {
            x[i] += alpha * p[i];
            res[i] -= alpha * ap[i];
        }
        double next = dot(size, res, res), beta = next / rho;
        for (int i = 0; i < size; i++)
            p[i] = res[i] + beta * p[i];
        rho = next;
    }
    free(res);
    free(p);
    free(ap);
}
