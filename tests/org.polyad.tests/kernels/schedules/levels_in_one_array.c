/* Smoothing and restriction over the levels of a multigrid, whose grids lie in one array.
 * level: general
 * sizes: levels=3 | levels=1 | levels=2
 * extent: work=2*((1<<levels)+1)*((1<<levels)+1)+9*levels
 * expect: no-atomics
 */
void levels_in_one_array(int levels, double *work)
{
    int at = 0;
    for (int level = levels; level > 1; level--) {
        int n = (1 << level) + 1, m = (1 << (level - 1)) + 1;
        double *fine = work + at, *coarse = fine + n * n;
        for (int i = 1; i < m - 1; i++)
            for (int j = 1; j < m - 1; j++)
                coarse[i * m + j] = 0.5 * fine[2 * i * n + 2 * j] * fine[2 * i * n + 2 * j] +
                                    0.125 * (fine[(2 * i - 1) * n + 2 * j] + fine[(2 * i + 1) * n + 2 * j] +
                                             fine[2 * i * n + 2 * j - 1] + fine[2 * i * n + 2 * j + 1]);
        at += n * n;
    }
}
