/* The routines that routines.c calls by number, and the size of its arrays. */
enum {
    DOT, NRM2, AXPY, SCAL, COPY, SWAP, GEMV, GER, SYMV, TRMV, TRSV,
    GEMM, SYMM, SYRK, SYR2K, TRMM, TRSM, POTRF, POTRS, GETRF, GETRS, GESV, ROUTINES
};
#define SIZE 30

/* Options are 0 or 1. s holds alpha and beta. */
#define PARAMETERS \
    int which, int rows, int right, int upper, int ta, int tb, int unit, int m, int n, int k, \
    int ld, int incx, int incy, const int *pivots
#define ARGUMENTS which, rows, right, upper, ta, tb, unit, m, n, k, ld, incx, incy, pivots
