/* Programs as users write them: constant options, panels of one matrix, work arrays and loops. */
#include <cblas.h>
#include <math.h>
#include <stdlib.h>

void dgemm_(char *, char *, int *, int *, int *, double *, double *, int *, double *, int *, double *, double *, int *);
void dsyrk_(char *, char *, int *, int *, double *, double *, int *, double *, double *, int *);
void dtrsm_(char *, char *, char *, char *, int *, int *, double *, double *, int *, double *, int *);
void dpotrf_(const char *, const int *, double *, const int *, int *);
void dpotrs_(const char *, const int *, const int *, const double *, const int *, double *, const int *, int *);
void dgesv_(const int *, const int *, double *, const int *, int *, double *, const int *, int *);

/* Cholesky's factorisation by panels, in place. */
void blocked(int n, double *a)
{
    double one = 1, minus = -1;
    int info;
    for (int i = 0; i < n; i++)
        a[i + i * n] += 2 * n;
    for (int j = 0; j < n; j += 2) {
        int width = n - j < 2 ? n - j : 2, rest = n - j - width;
        dsyrk_("Lower", "No transpose", &width, &j, &minus, a + j, &n, &one, a + j + j * n, &n);
        dpotrf_("L", &width, a + j + j * n, &n, &info);
        if (info != 0)
            return;
        if (rest > 0) {
            dgemm_("N", "T", &rest, &width, &j, &minus, a + j + width, &n, a + j, &n, &one, a + j + width + j * n, &n);
            dtrsm_("R", "L", "T", "N", &rest, &width, &one, a + j + j * n, &n, a + j + width + j * n, &n);
        }
    }
}

/* Elimination whose factors are elements of the matrix that the calls write. */
void eliminate(int n, double a[n][n])
{
    for (int i = 0; i < n; i++)
        a[i][i] += 2 * n;
    for (int k = 0; k < n - 1; k++) {
        cblas_dscal(n - k - 1, 1 / a[k][k], &a[k + 1][k], n);
        cblas_dger(CblasRowMajor, n - k - 1, n - k - 1, -1, &a[k + 1][k], n, &a[k][k + 1], 1, &a[k + 1][k + 1], n);
    }
}

/* The likelihood of a Gaussian process. */
double likelihood(int n, double length, const double *t, const double *y)
{
    static const int one = 1;
    double *k = malloc(sizeof(double) * n * n), *w = malloc(sizeof(double) * n), sum = 1e10;
    int info;
    for (int j = 0; j < n; j++)
        for (int i = 0; i <= j; i++)
            k[i + j * n] = exp(-pow((t[i] - t[j]) / length, 2)) + (i == j);
    dpotrf_("U", &n, k, &n, &info);
    if (info == 0) {
        cblas_dcopy(n, y, 1, w, 1);
        dpotrs_("U", &n, &one, k, &n, w, &n, &info);
        sum = cblas_ddot(n, y, 1, w, 1) / 2;
        for (int i = 0; i < n; i++)
            sum += log(k[i + i * n]);
    }
    free(k);
    free(w);
    return sum;
}

/* Implicit steps, with a work array of the caller's. */
double stepping(int n, int steps, const double *a, double *u, double *work)
{
    int *pivots = malloc(sizeof(int) * n), one = 1, info;
    for (int step = 0; step < steps; step++) {
        cblas_dcopy(n * n, a, 1, work, 1);
        for (int i = 0; i < n; i++)
            work[i * n + (i + 1) % n] += 2 * n + u[i];
        dgesv_(&n, &one, work, &n, pivots, u, &n, &info);
        cblas_dscal(n, 1 / cblas_dnrm2(n, u, 1), u, 1);
    }
    free(pivots);
    return u[0];
}

/* A loop that ends on data, with buffers that change places. */
double power(int n, const double *a, const double *start)
{
    double first[n], second[n], *x = first, *y = second, value = 0, last = -1;
    cblas_dcopy(n, start, 1, x, 1);
    while (fabs(value - last) > 1e-13) {
        last = value;
        cblas_dsymv(CblasColMajor, CblasUpper, n, 1 / cblas_dnrm2(n, x, 1), a, n, x, 1, 0, y, 1);
        value = cblas_dnrm2(n, y, 1);
        double *other = x;
        x = y;
        y = other;
    }
    return value;
}

/* One array for two arguments, scalars for vectors, and strides of zero. */
double doubled(int n, double s, double *x, double *a)
{
    double one = 1, sum = 0, *square = calloc(n * n, sizeof(double));
    cblas_daxpy(n, s * x[0], x, 1, x, 1);
    cblas_daxpy(n, s, x, 1, &sum, 0);
    cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, n, n, n, 0.5, a, n, a, n, 0, square, n);
    cblas_dswap(n - 1, a + 1, 1, a + n, n);
    cblas_dcopy(n - 1, &s, 0, a + n + 1, n + 1);
    cblas_dcopy(n / 2, x, 1, x + n - n / 2, -1);
    sum *= cblas_ddot(n * n, square, 1, &one, 0) + cblas_ddot(n, x, 1, x, -1);
    free(square);
    return sum;
}

/* Independent products on threads. */
void batch(int count, int n, const double *a, const double *x, double *y)
{
#pragma omp parallel for
    for (int i = 0; i < count; i++) {
        double hidden[n];
        cblas_dgemv(CblasRowMajor, CblasNoTrans, n, n, 0.1, a, n, x + i * n, 1, 0, hidden, 1);
        for (int j = 0; j < n; j++)
            hidden[j] = tanh(hidden[j]);
        y[i] = cblas_ddot(n, hidden, 1, x + i * n, 1);
    }
}

/* A marked solver whose step calls the library. */
void settle(int n, const double *a, const double *b, double *x)
{
    double next[n], change = 1;
#pragma polyad fixpoint
    while (change > 1e-13) {
        cblas_dcopy(n, b, 1, next, 1);
        cblas_dgemv(CblasColMajor, CblasNoTrans, n, n, 0.2 / n, a, n, x, 1, 1, next, 1);
        cblas_daxpy(n, -1, next, 1, x, 1);
        change = cblas_dnrm2(n, x, 1);
        cblas_dcopy(n, next, 1, x, 1);
    }
}
