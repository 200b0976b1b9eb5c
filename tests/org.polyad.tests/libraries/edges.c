/* Points at which a careless rule gives NaN, and arguments that share memory. */
#include "edges.h"

double norm(int n, const double *x) { return cblas_dnrm2(n, x, 1); }

/* With alpha at zero the library reads neither factor, and with beta at zero not the target. */
void product(double alpha, double beta, const double *a, const double *b, double *c)
{
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, alpha, a, 1, b, 1, beta, c, 1);
}

void solve(double alpha, const double *a, double *b)
{
    cblas_dtrsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 1, 1, alpha, a, 1, b, 1);
}

/* Where the factorisation fails, only a careful caller has a derivative. */
double root(struct model *m, int careful, double other)
{
    int info;
    dpotrf_("L", &m->n, m->a, &m->n, &info);
    return info != 0 && careful ? other * other : cblas_ddot(1, m->a, 1, m->a + 3, 1);
}

double form(int n, const double *a, const double *b)
{
    double c[n][n];
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c[0], n);
    return c[0][n - 1];
}

/* The copy of x must end with its last element. */
void strided(int n, int stride, double *x)
{
    cblas_dscal(n, cblas_ddot(n, x, stride, x, -stride), x, stride);
}

void image(int n, const double a[n][n], const double x[n], double y[n])
{
    cblas_dgemv(CblasRowMajor, CblasNoTrans, n, n, 2, &a[0][0], n, x, 1, 0, y, 1);
}
