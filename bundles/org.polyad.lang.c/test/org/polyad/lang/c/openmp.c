/* Each has one result, whatever the number of threads. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

double firstprivate_array_keeps_original(int n, double *x)
{
    double w[2] = {x[0], 1};
#pragma omp parallel for firstprivate(w)
    for (int i = 0; i < n; i++) {
        w[1] = i + 2;
        x[8 + i] = w[0] * w[1];
    }
    return w[1];
}

double firstprivate_of_region(int n, double *x)
{
    struct { double scale, *data; } s = {x[1], x + 8};
    double t = x[2], *p = x;
#pragma omp parallel firstprivate(s, t, p)
    {
        s.scale *= 2;
        t += 1;
        p += 20;
#pragma omp for
        for (int i = 0; i < n; i++)
            p[i] = s.scale * t * s.data[i];
    }
    return s.scale + t + *p;
}

double private_array_keeps_original(int n, double *x)
{
    double w[3] = {1, 2, 3};
#pragma omp parallel for private(w) schedule(dynamic, 2)
    for (int i = 0; i < n; i++) {
        for (int k = 0; k < 3; k++)
            w[k] = x[i + k];
        x[20 + i] = w[0] * w[1] + w[2];
    }
    return w[0] + w[1] * w[2];
}

double default_firstprivate(int n, double *x)
{
    double t = x[0], s = 0;
#pragma omp parallel default(firstprivate) shared(s)
    {
        t *= 3;
#pragma omp single
        s = t + n;
    }
    return s + t;
}

double tasks_copy_what_is_not_shared(int n, double *x)
{
    double shared = x[3];
#pragma omp parallel
#pragma omp single
    {
        double scale = x[0], w[2] = {1, 2}, kept = 0;
        for (int i = 0; i < n; i++) {
#pragma omp task
            {
                scale *= x[i];
                w[0] += scale;
                x[10 + i] = scale * w[0];
            }
        }
#pragma omp task shared(kept)
        kept = shared *= 2;
#pragma omp taskwait
        x[30] = scale + w[0] + kept;
    }
    return shared;
}

static double in_a_task(double a)
{
    double b = a;
#pragma omp task
    a = b = 7;
#pragma omp taskwait
    return a + b;
}

double orphaned_tasks_copy_all_locals(int n, double *x)
{
    return in_a_task(x[n]);
}

double task_inside_private(int n, double *x)
{
    double t = x[0];
#pragma omp parallel firstprivate(t)
#pragma omp single
    {
#pragma omp task
        t = 5;
#pragma omp taskwait
        x[n] = t;
    }
    return t;
}

double task_reductions(int n, double *x)
{
    double s = 1, p = 2, t = 3;
#pragma omp parallel
#pragma omp single
    {
#pragma omp taskgroup task_reduction(+ : s)
        for (int i = 0; i < n; i++) {
#pragma omp task in_reduction(+ : s)
            s += x[i];
        }
        double u = t;
#pragma omp taskloop reduction(* : p) grainsize(2)
        for (int i = 0; i < n; i++) {
            u = x[i];
            p *= 1 + u;
        }
        t = u;
    }
    return s + 2 * p + 3 * t;
}

double reduction_copies_start_neutral(int n, double *x)
{
    double s = x[0], h[2] = {1, 2};
#pragma omp parallel reduction(+ : s, h)
    {
        double mine = 0;
        h[0] = h[1] = 0;
#pragma omp for nowait
        for (int i = 0; i < n; i++) {
            mine += x[i];
            h[i % 2] += x[i] * x[i];
        }
        s = 0.5 * mine;
    }
    return s + h[0] * h[1];
}

static double larger(double a, double b)
{
    if (a > b)
        return a;
    return b;
}

double all_operators(int n, double *x)
{
    double top = x[40], low = x[41], other = 0, debt = 1;
    float small = 0;
    int all = 5, any = 0, bits = 2, mask = 255, parity = 9, bad = 2;
#pragma omp parallel for reduction(max : top, other, bad) reduction(min : low) reduction(&& : all) \
    reduction(|| : any) reduction(| : bits) reduction(& : mask) reduction(^ : parity) reduction(- : debt) \
    reduction(+ : small)
    for (int i = 0; i < n; i++) {
        if (x[i] > top)
            top = x[i];
        other = larger(other, x[i + 1]);
        low = fmin(low, x[i]);
        all = all && x[i] < 9;
        if (x[i] > 1)
            any = bad = 1;
        bits |= 1 << i;
        mask &= ~(1 << i);
        parity ^= i;
        debt = debt - x[i];
        small += x[i];
    }
    return top + 2 * low + 3 * other + debt + small + all + 2 * any + bits + mask + parity + 7 * bad;
}

double sections_behind_pointers(int n, double *x)
{
    double *h = n > 2 ? x + 20 : x + 30, (*rows)[2] = (double (*)[2])(x + 40);
#pragma omp parallel reduction(+ : h[0:3])
    {
#pragma omp for
        for (int i = 0; i < n; i++)
            h[i % 3] += i;
    }
#pragma omp parallel for reduction(max : rows[0:2][0:2])
    for (int i = 0; i < n; i++)
        rows[i % 2][1] = fmax(rows[i % 2][1], 0.25 * i);
    return 0;
}

double merges_by_hand(int n, double *x)
{
    double total = 1, best = -9, product = 2, bins[3] = {0};
    int where = -1, count = 0, failed = 0;
#pragma omp parallel
    {
        double mine = 0, top = -9, part = 1;
        double *own = calloc(3, sizeof *own);
        int at = -1, seen = 0, flag = 0;
#pragma omp for
        for (int i = 0; i < n; i++) {
            mine += x[i];
            part *= 1 + x[i];
            own[i % 3] += x[i];
            seen++;
            if (x[i] > 1)
                flag = 1;
            if (x[i] <= top)
                continue;
            top = x[i];
            at = i;
        }
        mine /= 4;
#pragma omp critical
        {
            if (seen > 0)
                total = total + mine;
            product *= part;
            count += seen;
            failed |= flag;
            if (top > best) {
                best = top;
                where = at;
            }
        }
        for (int k = 0; k < 3; k++) {
#pragma omp atomic
            bins[k] += own[k];
        }
        free(own);
    }
    return total + best + product + where + count + failed + bins[0] * bins[1] + bins[2];
}

double time_loop_in_region(int n, double *x)
{
    double *u = x, *v = x + 16, *work, norm = 0, t = 0;
#pragma omp parallel firstprivate(u, v) private(work)
    {
        work = malloc(2 * sizeof *work);
        for (int step = 0; step < 3; step++) {
            double mine = 0, dt;
#pragma omp single copyprivate(dt)
            dt = 0.125 * (step + 1);
#pragma omp for
            for (int i = 0; i < n; i++) {
                memset(work, 0, 2 * sizeof *work);
                for (int k = 0; k < 4; k++)
                    work[k % 2] += u[i + k];
                v[i] = dt * work[0] * work[1];
                mine += v[i];
            }
#pragma omp atomic
            norm += mine;
#pragma omp master
            t += dt;
            double *old = u;
            u = v;
            v = old;
        }
        free(work);
    }
    return norm + t;
}

double block_from_one_thread_is_shared(int n, double *x)
{
    double *shared;
#pragma omp parallel
    {
#pragma omp single
        shared = malloc((n + 1) * sizeof *shared);
#pragma omp for
        for (int i = 0; i <= n; i++)
            shared[i] = x[i] * x[i];
#pragma omp for
        for (int i = 0; i < n; i++)
            x[i] = shared[i] - shared[i + 1];
    }
    free(shared);
    return 0;
}

double scratch_that_is_cleared_again(int n, double *x)
{
#pragma omp parallel
    {
        double row[4] = {0};
#pragma omp for
        for (int i = 0; i < n; i++) {
            row[i % 4] += x[i];
            x[20 + i] = row[0] + 2 * row[i % 4];
            row[i % 4] = 0;
        }
    }
    return 0;
}

double last_and_linear(int n, double *x)
{
    int i = -1, j = 3, k = 1;
    double last = 4, hit = 5, *p = x + 40;
#pragma omp parallel for lastprivate(i) firstprivate(last) lastprivate(last) lastprivate(conditional : hit) linear(j, p : 2)
    for (i = 0; i < n + 1; i++) {
        last = x[i];
        if (i % 3 == 0)
            hit = x[i];
        x[14 + j] = *p = last;
        j += 2;
        p += 2;
    }
#pragma omp simd linear(k)
    for (int m = 0; m < n; m++)
        x[10 + k++] = m;
    return i + j + k + last + hit + *p;
}

double carried_where_one_thread_runs(int n, double *x)
{
    double t = 1;
#pragma omp parallel for firstprivate(t) num_threads(1)
    for (int i = 0; i < n; i++)
        x[i] = t = t * x[i];
#pragma omp parallel for if (n < 0)
    for (int i = 0; i < n; i++)
        x[i + 1] += x[i];
#pragma omp parallel for schedule(static, 2)
    for (int i = 0; i < 2 * n; i++)
        x[20 + i / 2] = 0.5 * x[20 + i / 2] + i;
    return t;
}

double sections_order_and_scans(int n, double *x)
{
    double t = 2, s = 1, chain = 0;
    int i, j;
#pragma omp parallel sections firstprivate(t)
    {
        x[20] = t;
#pragma omp section
        x[21] = t * t;
    }
#pragma omp parallel for ordered collapse(2)
    for (i = 0; i < n; i++)
        for (j = 0; j < 2; j++) {
#pragma omp ordered
            chain = 0.5 * chain + x[i + j];
        }
#pragma omp parallel for reduction(inscan, + : s)
    for (int k = 0; k < n; k++) {
        s += x[k];
#pragma omp scan inclusive(s)
        x[30 + k] = s;
    }
    return s + chain;
}

static void shared_out(int n, double *x, double *sum)
{
    double mine = 0;
#pragma omp for
    for (int i = 0; i < n; i++)
        mine += x[i] *= 2;
#pragma omp atomic
    *sum += mine;
}

double constructs_bind_through_calls(int n, double *x)
{
    double sum = 0;
#pragma omp parallel
    shared_out(n, x, &sum);
    shared_out(n, x, &sum);
    return sum;
}

typedef struct { double x, y; } Pair;

static Pair add(Pair a, Pair b)
{
    Pair sum = {a.x + b.x, a.y + b.y};
    return sum;
}

double merge_through_temporaries(int n, double *x)
{
    Pair total = {1, 2};
    int round = 0;
#pragma omp parallel
    while (round < 2) {
        Pair mine = {0, 0};
#pragma omp for
        for (int i = 0; i < n; i++)
            mine = add(mine, (Pair){x[i], round * x[i + 1]});
#pragma omp critical
        total = add(total, mine);
#pragma omp barrier
#pragma omp single
        round++;
    }
    return total.x * total.y;
}

double private_array_under_a_static_schedule(int n, double *x)
{
    double old[8];
#pragma omp parallel private(old)
    for (int step = 0; step < 3; step++) {
#pragma omp for schedule(static)
        for (int i = 0; i < n; i++) {
            double now = x[i];
            if (step > 0)
                x[i] += now * old[i];
            old[i] = now;
        }
    }
    return 0;
}
