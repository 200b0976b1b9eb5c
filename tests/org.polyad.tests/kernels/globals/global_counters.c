/* Loops count with globals. A helper sees one of them, and another is reached through its address.
 * sizes: n=5 | n=1 | n=0
 * globals: row column seen moved product
 * expect: parallel
 */
int row, column, seen, moved;
double product;

static double weight(void) { return 1.0 + seen; }
static void skip(int *counter) { *counter += *counter % 2; }

double global_counters(int n, const double a[n][n], double y[n])
{
    int *counter = &moved;
    for (row = 0; row < n; row++) {
        product = 0;
        for (column = 0; column < n; column++)
            product += a[row][column] * a[column][row];
        y[row] *= product;
    }
    for (seen = 0; seen < n; seen++)
        y[seen] *= weight() * y[n - 1 - seen];
    for (moved = 0; moved < n; moved++) {
        y[moved] *= y[0];
        skip(counter);
    }
    return n > 0 ? y[0] * (row + 2 * column + 3 * seen + 4 * moved) + product : 0;
}
