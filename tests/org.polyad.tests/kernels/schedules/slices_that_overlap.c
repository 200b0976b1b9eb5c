/* Two grids in one array that overlap on some levels, and rows that overlap on others.
 * level: general
 * sizes: levels=3 gap=2 wide=0 | levels=3 gap=90 wide=0 | levels=3 gap=200 wide=3
 * extent: work=400
 */
void slices_that_overlap(int levels, int gap, int wide, double *work)
{
    for (int level = 1; level <= levels; level++) {
        int n = (1 << level) + 1;
        const double *from = work + level;
        double *to = work + gap * level / 2;
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1 + wide; j++)
                to[i * n + j] = 0.3 * to[i * n + j] + 0.2 * from[(i - 1) * n + j] * from[i * n + j + 1];
    }
}
