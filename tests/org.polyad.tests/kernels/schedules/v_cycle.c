/* Jacobi sweeps on each level of a multigrid, with a stride that changes.
 * level: general
 * sizes: levels=3 | levels=1
 * extent: u=((1<<levels)+1)*((1<<levels)+1) t=((1<<levels)+1)*((1<<levels)+1) f=((1<<levels)+1)*((1<<levels)+1)
 * expect: no-atomics
 */
static void sweep(int n, const double *from, const double *f, double *to)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            to[i * n + j] = 0.25 * (from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] + from[i * n + j + 1] + f[i * n + j]);
}

void v_cycle(int levels, double *u, double *t, const double *f)
{
    for (int level = levels; level >= 1; level--) {
        int n = (1 << level) + 1;
        sweep(n, u, f, t);
        sweep(n, t, f, u);
    }
}
