/* Pointers, the heap, structs, initialisers and constants. */
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y; } point;
struct body { point at; double weight[2]; const double *source; int count; };
struct matrix { int rows, columns; double *data; };

static const point corners[] = {{0, 1}, {.y = 3, .x = 2}, 4, 5};
static const struct { int size; double factor[2]; } settings = {2, {0.5, 0.25}};
static double never_written[2][2] = {1, 2, 3};
static const double low[] = {1, 2}, high[] = {3, 4};
static const double *const rules[] = {low, high};
const int width = 3;

double constants(int n, double *x)
{
    double local[width];
    for (int i = 0; i < width; i++)
        local[i] = corners[i].x * x[i] + corners[i].y + settings.factor[i % settings.size] + never_written[1][i % 2];
    return local[n % 3] + rules[n % 2][1] + sizeof corners / sizeof *corners;
}

double initialisers(int n, double *x)
{
    double a[2][3] = {x[0], n, [1] = {[1] = x[1], 7}, [0][2] = -0.0};
    struct body b = {{1, x[2]}, .weight[1] = 2, x + n};
    point p = b.at, pair[2] = {p, {3}};
    double *list = (double[]){4, 5, n};
    return a[0][0] + a[0][1] + (1 / a[0][2] < 0) + a[1][0] + a[1][1] * a[1][2] + b.weight[1] * b.source[1] + pair[0].y + pair[1].x + list[2];
}

double walking_pointers(int n, double *x)
{
    double *end = x + n, *out = &x[40];
    for (const double *p = x; p != end; ++p)
        *out++ = 2 * *p;
    while (end > x)
        *--end += out[-1];
    double *a = x, *b = x + n;
    for (; a < b; a++, b--) { double t = *a; *a = *b; *b = t; }
    return (out - x) + 2[x] + (a == b);
}

double rows_of_a_flat_array(int n, double *x)
{
    double (*m)[n + 1] = (double (*)[n + 1])x;
    typedef double row[n + 1];
    row *second = m + 1;
    n++;
    for (int i = 0; i < 3; i++)
        m[i][n - 1] += (*second)[0] + sizeof(row);
    return second - m;
}

static double sum(int n, const double *v) { double s = 0; while (n-- > 0) s += *v++; return s; }

double flat_view_of_rows(int n, double *x)
{
    double m[4][3];
    for (int k = 0; k < 12; k++)
        (&m[0][0])[k] = x[k];
    double *p;
    p = m[1];
    return sum(n, m[0]) + sum(3, m[n % 4]) + p[n % 3];
}

static void exchange(double **a, double **b) { double *t = *a; *a = *b; *b = t; }

double rotating_buffers(int n, double *x)
{
    double spare[4] = {0}, *old = x, *now = x + 8, *next = spare;
    for (int t = 0; t < n; t++) {
        for (int i = 0; i < 4; i++)
            next[i] = 0.5 * now[i] - old[3 - i];
        exchange(&old, &now);
        exchange(&now, &next);
    }
    if (now != x)
        memcpy(x, now, 4 * sizeof *x);
    return now[1];
}

double chosen_buffers(int n, double *x)
{
    double a[3] = {1, 2, 3}, b[3] = {4, 5, 6};
    double *both[2] = {a, b};
    for (int t = 0; t < n; t++) {
        double *from = t % 2 ? b : a;
        for (int i = 0; i < 3; i++)
            both[(t + 1) % 2][i] += 0.5 * from[i];
    }
    double *maybe = n > 2 ? x : NULL;
    return a[0] + b[2] + (maybe ? maybe[1] : 0);
}

static void *checked(size_t bytes) { void *p; p = malloc(bytes); if (p == NULL && bytes) abort(); return p; }

static double **table(int rows, int columns)
{
    double **t = checked(rows * sizeof *t);
    for (int i = 0; i < rows; i++)
        t[i] = calloc(columns, sizeof **t);
    return t;
}

double rows_on_the_heap(int n, double *x)
{
    double **a = table(n + 1, 3), **b = table(2, n + 1);
    for (int i = 0; i <= n; i++)
        for (int j = 0; j < 3; j++)
            b[j % 2][i] += a[i][j] = x[3 * i + j];
    double *first = a[0];
    a[0] = a[n];
    a[n] = first;
    return a[0][1] + a[n][2] * b[0][n];
}

double triangle_on_the_heap(int n, double *x)
{
    double *rows[9];
    for (int i = 0; i <= n; i++) {
        rows[i] = malloc((i + 1) * sizeof(double));
        for (int j = 0; j <= i; j++)
            rows[i][j] = x[j] + (j < i ? rows[i - 1][j] : 0);
    }
    return rows[n][0] + rows[n / 2][n / 2];
}

double planes_on_the_heap(int n, double *x)
{
    double ***v = malloc(2 * sizeof *v);
    for (int i = 0; i < 2; i++)
        v[i] = table(n + 1, 2);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j <= n; j++)
            v[i][j][1] = x[i + 2 * j];
    return v[0][n][1] - v[1][0][1] + v[1][n][0];
}

double rows_into_one_block(int n, double *x)
{
    double **a = malloc(3 * sizeof(double *));
    a[0] = malloc(3 * (n + 1) * sizeof(double));
    for (int i = 1; i < 3; i++)
        a[i] = a[i - 1] + n + 1;
    memcpy(a[0], x, 3 * (n + 1) * sizeof(double));
    return a[2][n] + a[1][0];
}

double new_block_each_step(int n, double *x)
{
    double *state = calloc(2, sizeof *state);
    for (int t = 0; t < n; t++) {
        double *fresh = malloc(2 * sizeof *fresh);
        fresh[0] = state[1] + x[t];
        fresh[1] = state[0] * 0.5;
        free(state);
        state = fresh;
    }
    return state[0] + state[1];
}

double resized(int n, double *x)
{
    double *v = NULL;
    v = realloc(v, 2 * sizeof *v);
    v[0] = x[0];
    v[1] = x[1];
    if (n > 1) {
        v = realloc(v, (n + 1) * sizeof *v);
        v[n] = 5;
    }
    double *cut = realloc(v, sizeof(double) * (n > 1 ? n + 1 : 1));
    return cut[0] + (n > 1 ? cut[1] + cut[n] : 0);
}

double blocks_of_bytes(int n, double *x)
{
    double grid[3][4], one;
    int marks[4];
    memcpy(grid, x, sizeof grid);
    memset(grid[1], 0, sizeof grid[1]);
    memmove(x + 2, x, n * sizeof(double));
    memmove(x + 20, x + 21, sizeof(double) * n);
    memset(marks, 0xff, sizeof marks);
    memcpy(&one, &x[n], sizeof one);
    memcpy((void *)(x + 40), &grid[0][2], 8 * sizeof(double));
    point p[2];
    memset(p, 0, sizeof p);
    return one + marks[3] + p[1].y;
}

static point turned(point p) { p = (point){-p.y, p.x}; return p; }
static point nearer(point a, point b) { if (a.x < b.x) return a; return b; }
static void move(struct body *b, double by) { b->at.x += by * b->source[b->count++]; b->weight[1] += by; }

double structs(int n, double *x)
{
    struct body bodies[3];
    for (int i = 0; i < 3; i++)
        bodies[i] = (struct body){{x[i], i}, {1, 2}, x + 4 * i, 0};
    for (struct body *b = bodies; b < bodies + 3; b++)
        for (int i = 0; i < n; i++)
            move(b, 0.5);
    point p = nearer(turned(bodies[1].at), bodies[2].at);
    point q = n > 2 ? p : turned(p);
    double *inside = &bodies[n % 3].weight[1];
    return p.x + 2 * q.y + *inside + bodies[0].count + turned(q).x;
}

static struct matrix *new_matrix(int rows, int columns)
{
    struct matrix *m = malloc(sizeof *m);
    if (!m) return NULL;
    m->rows = rows;
    m->columns = columns;
    m->data = calloc((size_t)rows * columns, sizeof(double));
    return m;
}

static double *entry(const struct matrix *m, int i, int j) { return &m->data[i * m->columns + j]; }

double structs_on_the_heap(int n, double *x)
{
    struct matrix *m = new_matrix(n + 1, 2), view = {2, n + 1, x};
    for (int i = 0; i < m->rows; i++)
        for (int j = 0; j < m->columns; j++)
            *entry(m, i, j) = *entry(&view, j, i);
    point *cloud = calloc(n + 1, sizeof(point));
    cloud[n].y = m->data[2 * n + 1];
    return cloud[n].y + cloud->x;
}

double grown_in_each_iteration(int n, double *x)
{
    double *v = NULL, s = 0;
    for (int i = 0; i < n; i++) {
        v = realloc(v, (i + 1) * sizeof *v);
        v[i] = x[i];
    }
    for (int i = 0; i < n; i++)
        s = 0.5 * s + v[i];
    free((char *)v);
    return s;
}

static double *from_one(long count)
{
    double *v;
    v = (double *)malloc((size_t)((count + 1) * sizeof(double)));
    return v - 1;
}

double vector_that_starts_at_one(int n, double *x)
{
    char label[] = "unused";
    double *v = from_one(n);
    for (int i = 1; i <= n + 1; i++)
        v[i] = x[i];
    return v[n + 1];
}

double buffers_by_parity(int n, double *x)
{
    enum { LENGTH = sizeof(double) / 2, SECOND = LENGTH > 2 ? 8 : 0, AFTER };
    double other[LENGTH] = {0}, *buffers[2] = {x + AFTER, other};
    int now = 0;
    for (int t = 0; t < n; t++, now = 1 - now)
        for (int i = 1; i < LENGTH; i++)
            buffers[1 - now][i] = buffers[now][i] + buffers[now][i - 1];
    for (int i = n; i < 1; i++)
        x[0] = buffers[n + 1][1];
    return buffers[now][2];
}

double blocks_of_two_rounds_differ(int n, double *x)
{
    double s = 0, *last = x;
    for (int i = 0; i < n; i++) {
        double *now = malloc(sizeof(double));
        *now = x[i];
        if (now != last)
            s += *now * *now;
        if (last != x)
            free(last);
        last = now;
    }
    if (last != x)
        free(last);
    return s;
}
