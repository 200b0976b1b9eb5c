/* A table without const that nothing writes: its address is only kept in a static descriptor, which is only read.
 * sizes: n=4 | n=1
 * extent: volts=n kelvin=n
 * expect: parallel
 */
typedef struct {
    double *terms;
    int count;
    double origin;
} curve;

static double probe_terms[4] = {273.0, 25.5, -0.75, 0.125};
static curve probe = {probe_terms, 4, 0.25};

static double look_up(const curve *c, double v)
{
    double t = 0.0;
    for (int k = c->count - 1; k >= 0; k--)
        t = t * (v - c->origin) + c->terms[k];
    return t;
}

void static_table_in_descriptor(int n, const double *volts, double *kelvin)
{
    for (int i = 0; i < n; i++)
        kelvin[i] = look_up(&probe, volts[i]);
}
