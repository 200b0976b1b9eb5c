/* Each has one result, with OpenMP and without, although its private variables are used again. */

static void fill(int m, double *w, double from)
{
    for (int k = 0; k < m; k++)
        w[k] = from + k;
}

double scratch_is_filled_anew(int n, double *x)
{
    int i, k, m = n % 4 + 1;
    double t, w[8], u[2][3], sum = 0;
    for (int step = 0; step < 2; step++) {
#pragma omp parallel for private(k, t, w, u)
        for (i = 0; i < n; i++) {
            fill(m, w, x[i]);
            u[1][2] = t = 0;
            for (k = 0; k < m; k++)
                t += w[k] * w[k];
            x[10 + i] = t + u[1][2];
        }
        for (i = 0; i < n; i++) {
            if (x[i] < 0)
                continue;
            fill(m, w, x[10 + i]);
            for (k = 1; k < m; k++)
                sum += w[k - 1] * w[k];
            for (int row = 0; row < 2; row++)
                fill(3, u[row], sum);
            if (i % 2)
                t = u[n % 2][i % 3];
            else
                t = 1;
            sum += 0.01 * t;
        }
    }
    return sum;
}

double copies_that_are_only_read(int n, double *x)
{
    double w[2] = {x[0], x[1]}, *p = x + 20;
    struct { double scale, *data; } s = {x[2], x};
#pragma omp parallel for firstprivate(w, p, s)
    for (int i = 0; i < n; i++)
        p[i] = w[i % 2] * s.scale * s.data[i];
    return w[0] + *p + s.scale * s.data[1];
}

double private_pointers(int n, double *x)
{
    double *p, *rows[2];
    for (int step = 0; step < 2; step++) {
#pragma omp parallel for private(p, rows)
        for (int i = 0; i < n; i++) {
            p = x + i;
            rows[0] = p + 10;
            rows[1] = p + 20;
            *rows[step] = *p * *p;
        }
    }
    p = x + 10;
    return *p;
}

double tasks_with_scratch(int n, double *x)
{
#pragma omp parallel
#pragma omp single
    {
        int k;
        double t = 0, w[2] = {0, 0};
        for (int i = 0; i < n; i++) {
#pragma omp task
            {
                for (k = 0; k < 2; k++)
                    w[k] = x[i + k];
                t = w[0] * w[1];
                x[20 + i] = t * t;
            }
        }
    }
    return x[20];
}

double linear_as_the_loop_steps(int n, double *x)
{
    int j = 3, k = 1, stride = 2;
#pragma omp parallel for linear(j : stride) linear(k)
    for (int i = 0; i < n; i++) {
        x[20 + j] = x[k++];
        j += stride;
    }
    return j + k;
}

static double plus(double sum, double term) { return sum + term; }

double sums_that_are_cleared_twice_or_passed_on(int n, double *x)
{
    double cleared = 0, passed = x[0], product = x[1], bins[2] = {x[2], x[3]};
#pragma omp parallel reduction(+ : cleared, passed, bins) reduction(* : product)
    {
        cleared = 0;
#pragma omp for
        for (int i = 0; i < n; i++) {
            cleared += x[i];
            passed = plus(passed, x[i] * x[i]);
            product *= x[i];
            bins[i % 2] += x[i];
        }
    }
    return cleared + 2 * passed + 3 * product + bins[0] - bins[1];
}
