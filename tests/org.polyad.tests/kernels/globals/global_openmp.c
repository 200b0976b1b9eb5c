/* OpenMP's clauses take globals and statics.
 * sizes: n=7 | n=1
 * globals: spread norm part
 * options: --cflags=-fopenmp
 * expect: parallel
 */
double spread[8], norm, part;

static double global_norm(void) { return norm; }
static double scaled(double norm) { return norm * global_norm(); }

double global_openmp(int n, const double x[n])
{
    static int i;
    static double square;
    norm = 0;
#pragma omp parallel for private(square, part) reduction(+ : norm)
    for (i = 0; i < n; i++) {
        square = x[i] * x[i];
        part = square * x[i];
        spread[n - 1 - i] = part;
        norm += square;
    }
    return scaled(spread[0]);
}
