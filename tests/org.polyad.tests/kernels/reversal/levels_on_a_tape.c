/* Each level stores as much as it is long, at an offset that the reverse sweep does not have.
 * level: general
 * sizes: levels=3 sweeps=2 | levels=1 sweeps=1 | levels=2 sweeps=0
 * extent: u=(2<<levels)+levels+1
 */
void levels_on_a_tape(int levels, int sweeps, double *u)
{
    double work[(1 << levels) + 1];
    int at = 0;
    for (int level = levels; level > 0; level--) {
        int n = 1 << level;
        for (int sweep = 0; sweep < sweeps; sweep++) {
            for (int i = 1; i < n; i++)
                work[i] = (u[at + i - 1] + u[at + i + 1]) / (2 + u[at + i] * u[at + i]);
            for (int i = 1; i < n; i++)
                u[at + i] = work[i];
        }
        u[at + n + 1] += u[at + 1];
        at += n + 1;
    }
}
