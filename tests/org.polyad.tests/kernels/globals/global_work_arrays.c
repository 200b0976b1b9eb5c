/* Helpers that talk through file-scope work arrays and a size, which every call fills before it reads them.
 * sizes: n=7 | n=2
 * extent: cars=n change=n
 * globals: segments pace throughput
 * expect: parallel no-tape
 * modes: dv bv h hv j js
 * options: --extent cars=n --extent change=n
 */
int segments;
double pace[64], throughput[64];

static void find_pace(const double *cars)
{
    for (int i = 0; i < segments; i++)
        pace[i] = 1.0 / (1.0 + cars[i] * cars[i]);
}

static void find_throughput(const double *cars)
{
    for (int i = 0; i < segments; i++)
        throughput[i] = cars[i] * pace[(i + 1) % segments];
}

void global_work_arrays(int n, const double *cars, double *change)
{
    segments = n;
    find_pace(cars);
    find_throughput(cars);
    for (int i = 0; i < n; i++)
        change[i] = throughput[(i + n - 1) % n] - throughput[i];
}
