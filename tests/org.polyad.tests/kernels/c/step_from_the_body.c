/* The last statement of a while moves its variable by a local of the body.
 * sizes: n=9 | n=0
 * extent: x=n y=n
 */
void step_from_the_body(int n, const double *x, double *y)
{
    int i = 0;
    while (i < n) {
        int gap = 1 + i % 3;
        y[i] = x[i] * x[i] * gap;
        i += gap;
    }
}
