/* Calls whose derivatives come from a library's rule or from a pragma. */
#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct layer { int in, out; double *weights; struct layer *next; } layer;
static double forward(const layer *l, const double *v)
{
    double w[4] = {0};
    if (!l) return cblas_dnrm2(2, v, 1);
    cblas_dgemv(CblasRowMajor, CblasNoTrans, l->out, l->in, v[0], l->weights, l->in, v, 1, 0, w, 1);
    for (int k = 0; k < l->out; k++) w[k] = tanh(w[k] / 4);
    return forward(l->next, w);
}
double network(double *x)
{
    layer second = {3, 2, x + 5, NULL}, first = {2, 3, x + 2, &second};
    return forward(&first, x);
}

void dswap_(const int *n, double *x, const int *incx, double *y, const int *incy);
void dger_(const int *m, const int *n, const double *alpha, const double *x, const int *incx, const double *y, const int *incy, double *a, const int *lda);
static double eliminate(int n, double *a, int lda)
{
    int one = 1, rest = n - 1, pivot = 0;
    if (!n) return 1;
    for (int k = 1; k < n; k++) if (fabs(a[k]) > fabs(a[pivot])) pivot = k;
    dswap_(&n, a, &lda, a + pivot, &lda);
    double factor = -1 / a[0], first = a[0];
    dger_(&rest, &rest, &factor, a + 1, &one, a + lda, &lda, a + lda + 1, &lda);
    return first * eliminate(rest, a + lda + 1, lda);
}
double panels_of_the_caller(double *x) { return eliminate(3, x, 4); }
double panels_on_the_heap(double *x)
{
    double *a = malloc(12 * sizeof *a);
    cblas_dcopy(12, x, 1, a, -1);
    cblas_daxpy(5, x[0], a, 2, a, 2);
    double d = eliminate(3, a, 3);
    free(a);
    return d;
}

double augmented(double *x)
{
    int pivots[3];
    for (int k = 0; k < 3; k++) x[5 * k] += 2;
    return LAPACKE_dgesv(LAPACK_ROW_MAJOR, 3, 1, x, 4, pivots, x + 3, 4) ? 0 : x[3] * x[7];
}

static void step(double *u, const double *a, double *work)
{
    static const double zeros[3];
    cblas_dcopy(3, zeros, 1, work, 1);
    cblas_dgemv(CblasColMajor, CblasTrans, 3, 3, 0.1, a, 3, u, 1, 1, work, 1);
    cblas_daxpy(3, -cblas_ddot(3, u, 1, work, 1) / 4, work, 1, u, 1);
}
double in_the_steps(double *x)
{
    double work[3], scale[2] = {3, 4};
    for (int t = 0; t < 9; t++) step(x, x + 3, work), cblas_dscal(2, 1.1, scale, 1);
    return x[0] * cblas_dnrm2(2, scale, 1);
}

double stretch(const int *n, double by, double *v, const double *shift);
#pragma polyad derivative(stretch) adjoint(stretch_b) tangent(stretch_d) extent(v = *n)
static double repeat(int n, double *v, double shift)
{
    if (!n) return shift;
    double first = stretch(&n, v[n], v, &shift);
    return repeat(n - 1, v, first);
}
double by_a_pragma(double *x) { return repeat(3, x, x[7]); }

double stretch(const int *n, double by, double *v, const double *shift)
{
    for (int k = 0; k < *n; k++) v[k] = v[k] * by + *shift;
    return sin(by);
}
double stretch_b(const int *n, double by, double *byb, double *v, double *vb, const double *shift, double *shiftb, double seed)
{
    for (int k = 0; k < *n; k++) *byb += vb[k] * v[k], *shiftb += vb[k], vb[k] *= by;
    *byb += seed * cos(by);
    return stretch(n, by, v, shift);
}
double stretch_d(const int *n, double by, double byd, double *v, double *vd, const double *shift, const double *shiftd, double *value)
{
    for (int k = 0; k < *n; k++) vd[k] = vd[k] * by + v[k] * byd + *shiftd;
    *value = stretch(n, by, v, shift);
    return cos(by) * byd;
}

static double waves(int n, double r) { return n ? yn(n, r) * waves(n - 1, j0(r) + 1) : r; }
double bessel(double *x) { return waves(2, x[0] * x[1]); }
