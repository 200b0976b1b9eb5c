/* Every routine with options that are known only at run time.
 * SINGLE picks the precision, and FORTRAN the interface. With OVERWRITE, no operand stays intact. */
#include "routines.h"

#ifdef SINGLE
typedef float real;
#define NAME(before, stem, after) before##s##stem##after
#else
typedef double real;
#define NAME(before, stem, after) before##d##stem##after
#endif

#ifdef FORTRAN
#define F(stem) NAME(, stem, _)
real F(dot)(), F(nrm2)();
void F(axpy)(), F(scal)(), F(copy)(), F(swap)(), F(gemv)(), F(ger)(), F(symv)(), F(trmv)(), F(trsv)(), F(symm)(),
    F(syrk)(), F(syr2k)(), F(trmm)(), F(trsm)(), F(potrs)(), F(getrf)(), F(getrs)(), F(gesv)();
int F(potrf)(char *uplo, int *n, real *a, int *lda, int *info);
void F(gemm)(const char *, const char *, const int *, const int *, const int *, const real *, const real *,
             const int *, const real *, const int *, const real *, real *, const int *, unsigned long, unsigned long);

static void call(PARAMETERS, const real *s, const real *a, const real *b, real *c, real *d)
{
    const char *side = right ? "Right" : "left", *transa = ta ? "t" : "N";
    char uplo = upper ? 'u' : 'L', transb = "nC"[tb], diag[] = {unit ? 'U' : 'N', 0};
    int chosen[SIZE], info = 0;
    (void)rows;
    switch (which) {
    case DOT: d[0] = F(dot)(&n, a, &incx, b, &incy); break;
    case NRM2: d[0] = F(nrm2)(&n, a, &incx); break;
    case AXPY: F(axpy)(&n, s, a, &incx, c, &incy); break;
    case SCAL: F(scal)(&n, s, c, &incx); break;
    case COPY: F(copy)(&n, a, &incx, c, &incy); break;
    case SWAP: F(swap)(&n, c, &incx, d, &incy); break;
    case GEMV: F(gemv)(transa, &m, &n, s, a, &ld, b, &incx, s + 1, c, &incy, 1UL); break;
    case GER: F(ger)(&m, &n, s, a, &incx, b, &incy, c, &ld); break;
    case SYMV: F(symv)(&uplo, &n, s, a, &ld, b, &incx, &s[1], c, &incy); break;
    case TRMV: F(trmv)(&uplo, transa, diag, &n, a, &ld, c, &incx); break;
    case TRSV: F(trsv)(&uplo, transa, diag, &n, a, &ld, c, &incx); break;
    case GEMM: F(gemm)(transa, &transb, &m, &n, &k, s, a, &ld, b, &ld, s + 1, c, &ld, 1, 1); break;
    case SYMM: F(symm)(side, &uplo, &m, &n, s, a, &ld, b, &ld, s + 1, c, &ld); break;
    case SYRK: F(syrk)(&uplo, transa, &n, &k, s, a, &ld, s + 1, c, &ld); break;
    case SYR2K: F(syr2k)(&uplo, transa, &n, &k, s, a, &ld, b, &ld, s + 1, c, &ld); break;
    case TRMM: F(trmm)(side, &uplo, transa, diag, &m, &n, s, a, &ld, c, &ld); break;
    case TRSM: F(trsm)(side, &uplo, transa, diag, &m, &n, s, a, &ld, c, &ld); break;
    case POTRF: F(potrf)(&uplo, &n, c, &ld, &info); break;
    case POTRS: F(potrs)(&uplo, &n, &k, a, &ld, c, &ld, &info); break;
    case GETRF: F(getrf)(&m, &n, c, &ld, chosen, &info); break;
    case GETRS: F(getrs)(transa, &n, &k, a, &ld, pivots, c, &ld, &info); break;
    case GESV: F(gesv)(&n, &k, c, &ld, chosen, d, &ld, &info); break;
    }
}
#else
#include <cblas.h>
#include <lapacke.h>
#define B(stem) NAME(cblas_, stem, )
#define L(stem) NAME(LAPACKE_, stem, )

static void call(PARAMETERS, const real *s, const real *a, const real *b, real *c, real *d)
{
    enum CBLAS_ORDER layout = rows ? CblasRowMajor : CblasColMajor;
    CBLAS_SIDE side = right ? CblasRight : CblasLeft;
    CBLAS_UPLO uplo = upper ? CblasUpper : CblasLower;
    CBLAS_TRANSPOSE transa = ta ? CblasTrans : CblasNoTrans, transb = tb ? CblasConjTrans : CblasNoTrans;
    CBLAS_DIAG diag = unit ? CblasUnit : CblasNonUnit;
    lapack_int chosen[SIZE];
    switch (which) {
    case DOT: d[0] = B(dot)(n, a, incx, b, incy); break;
    case NRM2: d[0] = B(nrm2)(n, a, incx); break;
    case AXPY: B(axpy)(n, s[0], a, incx, c, incy); break;
    case SCAL: B(scal)(n, s[0], c, incx); break;
    case COPY: B(copy)(n, a, incx, c, incy); break;
    case SWAP: B(swap)(n, c, incx, d, incy); break;
    case GEMV: B(gemv)(layout, transa, m, n, s[0], a, ld, b, incx, s[1], c, incy); break;
    case GER: B(ger)(layout, m, n, s[0], a, incx, b, incy, c, ld); break;
    case SYMV: B(symv)(layout, uplo, n, s[0], a, ld, b, incx, s[1], c, incy); break;
    case TRMV: B(trmv)(layout, uplo, transa, diag, n, a, ld, c, incx); break;
    case TRSV: B(trsv)(layout, uplo, transa, diag, n, a, ld, c, incx); break;
    case GEMM: B(gemm)(layout, transa, transb, m, n, k, s[0], a, ld, b, ld, s[1], c, ld); break;
    case SYMM: B(symm)(layout, side, uplo, m, n, s[0], a, ld, b, ld, s[1], c, ld); break;
    case SYRK: B(syrk)(layout, uplo, transa, n, k, s[0], a, ld, s[1], c, ld); break;
    case SYR2K: B(syr2k)(layout, uplo, transa, n, k, s[0], a, ld, b, ld, s[1], c, ld); break;
    case TRMM: B(trmm)(layout, side, uplo, transa, diag, m, n, s[0], a, ld, c, ld); break;
    case TRSM: B(trsm)(layout, side, uplo, transa, diag, m, n, s[0], a, ld, c, ld); break;
    case POTRF: L(potrf)(layout, upper ? 'U' : 'L', n, c, ld); break;
    case POTRS: L(potrs)(layout, upper ? 'U' : 'L', n, k, a, ld, c, ld); break;
    case GETRF: L(getrf)(layout, m, n, c, ld, chosen); break;
    case GETRS: L(getrs)(layout, ta ? 'T' : 'N', n, k, a, ld, pivots, c, ld); break;
    case GESV: L(gesv)(layout, n, k, c, ld, chosen, d, ld); break;
    }
}
#endif

void routines(PARAMETERS, real *s, real *a, real *b, real *c, real *d)
{
    call(ARGUMENTS, s, a, b, c, d);
#ifdef OVERWRITE
    for (int i = 0; i < SIZE; i++) {
        s[i] *= s[i];
        a[i] *= a[i];
        b[i] *= b[i];
        c[i] *= c[i];
        d[i] *= d[i];
    }
#endif
}
