/* V-cycles of multigrid with Jacobi sweeps, for a nonlinear equation on a line. All levels share their arrays.
 * level: general
 * sizes: cycles=2 levels=3 | cycles=1 levels=1
 * extent: u=(2<<levels)+levels+1 rhs=(2<<levels)+levels+1
 * fill: u=0.1*r rhs=0.1*r
 * bench: cycles=12 levels=17
 */
#include <stdlib.h>

static void smooth(int n, double c, double *u, const double *rhs, double *work)
{
    for (int sweep = 0; sweep < 2; sweep++) {
        for (int i = 1; i < n; i++)
            work[i] = (rhs[i] + u[i - 1] + u[i + 1]) / (2 + c * u[i] * u[i]);
        for (int i = 1; i < n; i++)
            u[i] += 0.7 * (work[i] - u[i]);
    }
}

void v_cycle(int cycles, int levels, double c, double *u, double *rhs)
{
    double *work = malloc(((1 << levels) + 1) * sizeof(double));
    for (int cycle = 0; cycle < cycles; cycle++) {
        int at = 0;
        for (int level = levels; level > 1; level--) {
            int n = 1 << level, coarse = at + n + 1;
            smooth(n, c, u + at, rhs + at, work);
            for (int i = 1; i < n / 2; i++) {
                rhs[coarse + i] = 0.3 * (rhs[at + 2 * i] + u[at + 2 * i - 1] + u[at + 2 * i + 1] - 2 * u[at + 2 * i]);
                u[coarse + i] = 0;
            }
            at = coarse;
        }
        for (int level = 2; level <= levels; level++) {
            int n = 1 << level, coarse = at;
            at -= n + 1;
            for (int i = 1; i < n / 2; i++) {
                u[at + 2 * i] += u[coarse + i];
                u[at + 2 * i + 1] += 0.5 * (u[coarse + i] + u[coarse + i + 1]);
            }
            smooth(n, c, u + at, rhs + at, work);
        }
    }
    free(work);
}
