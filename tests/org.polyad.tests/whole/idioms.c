/* What ordinary programs do, and an analysis by regions may take for something else. */
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y; } vec;
static vec add(vec a, vec b) { a.x += b.x, a.y += b.y; return a; }
static vec times(double s, vec a) { vec r; r.x = s * a.x, r.y = s * a.y; return r; }
static void normalise(vec *v) { double l = hypot(v->x, v->y); v->x /= l, v->y /= l; }
static vec unit(vec v) { normalise(&v); return v; }
static double dot(vec a, vec b) { return a.x * b.x + a.y * b.y; }
double nested_values(double *x)
{
    vec a = {x[0], x[1]}, b = {x[2], x[3]};
    a = add(times(dot(a, b), unit(a)), times(a.y, unit(add(a, b))));
    return dot(unit(a), unit(b)) + a.x;
}

typedef struct expr { char op; double value; struct expr *kids[2]; } expr;
static expr *leaf(double v) { expr *e = calloc(1, sizeof *e); e->value = v; return e; }
static expr *both(char op, expr *a, expr *b) { expr *e = leaf(0); e->op = op, e->kids[0] = a, e->kids[1] = b; return e; }
static double evaluate(const expr *e) { return !e->op ? e->value : e->op == '+' ? evaluate(e->kids[0]) + evaluate(e->kids[1]) : evaluate(e->kids[0]) * evaluate(e->kids[1]); }
static void discard(expr *e) { if (e) discard(e->kids[0]), discard(e->kids[1]), free(e); }
double built_in_one_expression(double *x)
{
    expr *e = both('*', both('+', leaf(x[0]), leaf(x[1])), both('*', leaf(x[2]), leaf(x[0])));
    double r = evaluate(e);
    discard(e);
    return r;
}

static double determinant(int n, const double *a)
{
    if (n == 1) return *a;
    double *minor = malloc((n - 1) * (n - 1) * sizeof *minor), sum = 0;
    for (int c = 0; c < n; c++) {
        double *to = minor;
        for (int k = n; k < n * n; k++) if (k % n != c) *to++ = a[k];
        sum += (c % 2 ? -1 : 1) * a[c] * determinant(n - 1, minor);
    }
    free(minor);
    return sum;
}
static void fill(int n, double *to, const double *from) { while (n--) to[n] = from[n] * from[n]; }
static double norm(int n, const double *v) { double w[4], s = 0; fill(n, w, v); for (int k = 0; k < n; k++) s += w[k]; return sqrt(s); }
double private_scratch(double *x) { return determinant(3, x) / determinant(2, x + 5) + norm(3, x) * norm(2, x + 4) * x[0]; }

typedef struct { double a, b, c; } parameters;
static const struct { const char *name; size_t offset; } fields[] = {{"a", offsetof(parameters, a)}, {"c", offsetof(parameters, c)}};
double members_by_offset(double *x)
{
    parameters p = {1, x[2], 3}, q;
    for (int k = 0; k < 2; k++) *(double *)((char *)&p + fields[k].offset) = x[k];
    memcpy(&q, x + 3, sizeof q);
    memcpy(x + 6, &p, sizeof p);
    return p.a * p.b * p.c * q.b;
}

static void *allocate(size_t bytes, const char *what)
{
    static size_t total;
    void *block;
    if (bytes == 0) bytes = 1;
    for (int attempt = 0; attempt < 3; attempt++) {
        block = malloc(bytes);
        if (block) break;
        fprintf(stderr, "attempt %d for %s failed\n", attempt, what);
        fflush(stderr);
    }
    if (!block) {
        fprintf(stderr, "out of memory\n");
        fprintf(stderr, "  wanted %zu bytes\n", bytes);
        fprintf(stderr, "  for %s\n", what);
        exit(1);
    }
    if (bytes > 1000000) printf("large block for %s\n", what);
    if (bytes > 100000000) printf("huge block for %s\n", what);
    total += bytes;
    memset(block, 0, bytes);
    return block;
}
static void release(void **block) { free(*block); *block = NULL; }
double long_allocator(double *x)
{
    double *u = allocate(2 * sizeof *u, "u");
    int *k = allocate(sizeof *k, "k");
    float *f = allocate(sizeof *f, "f");
    *k += 1, *f = 2, u[*k] += x[0] * x[1] * *f;
    double r = u[0] + u[1] * u[1];
    release((void **)&u), release((void **)&k), release((void **)&f);
    return r;
}

static bool split(double t, double *whole, double *rest) { if (t < 0) return false; *whole = floor(t), *rest = t - *whole; return true; }
static double *larger(double *a, double *b) { return *a > *b ? a : b; }
static double next(const double **at) { return *(*at)++; }
double places_from_calls(double *x)
{
    double whole, rest, t, old;
    const double *at = x;
    int k = 0;
    *larger(x, x + 1) *= x[2];
    while (k < 3 && split(t = next(&at), &whole, &rest)) x[5 + k++] *= rest * t;
    old = x[9]++;
    x[10] = x[11] = old * --t;
    do t *= x[k]; while (k--);
    return t + (t > 0 ? next(&at) : 0);
}

enum { ROWS = 2 };
typedef double row[3];
static row *second(row *m) { return m + 1; }
static double trace(int n, const double m[static n][n]) { double s = 0; for (int i = 0; i < n; i++) s += m[i][i] * m[0][i]; return s; }
static double sum(const double *restrict v, size_t n) { register double s = 0; for (const double *end = v + n; v != end; ++v) s += *v * *v; return s; }
double shapes(double *x)
{
    row m[ROWS] = {[1] = {x[0], x[1]}};
    int n = x[0] > 0 ? 2 : 3;
    double (*square)[n] = malloc(sizeof(double[n][n]));
    memcpy(square, x + 2, n * sizeof *square);
    (*second(m))[2] = trace(n, (const double (*)[n])square);
    free(square);
    return sum(m[1], sizeof m[1] / sizeof **m) * sum((double[]){x[7], x[8]}, 2);
}

double names_of_the_run_time(double *x)
{
    double run = x[0], runb = x[1], x_root = x[2], seed = run * runb, trips = 0, result = 1, xb = x[3], xd = x[4];
    struct { double value, link; } call = {xb, xd};
    for (int trip = 0, taken = 0; trip < 3; trip++, taken = !taken) {
        double memcpy = seed * x_root;
        if (taken) result *= memcpy; else { double result = call.value; trips += result * call.link; }
    }
    return result * trips;
}

typedef struct { int kind; union { double real; long whole; } as; } number;
static void exchange(void *a, void *b, size_t size) { char t[16]; memcpy(t, a, size), memcpy(a, b, size), memcpy(b, t, size); }
double overwritten(double *x)
{
    vec v[2] = {{x[0], x[1]}, {x[2], x[3]}};
    double w[3] = {x[4], x[5], x[6]};
    exchange(v, v + 1, sizeof *v);
    memset(w, 0, 2 * sizeof *w);
    memset(&v[1], 0, sizeof(double));
    v[0] = (vec){v[0].y, v[0].x * w[2]};
    return v[0].x * v[0].y + v[1].y + v[1].x + w[0];
}

static void weigh(int n, const double *by, const double *x, double *y) { for (int k = 0; k < n; k++) y[k] = by[k] * x[k]; }
static void stretch(int n, double by, const double *x, double *y) { for (int k = 0; k < n; k++) y[k] = by * x[k]; }
static void divide(int n, const double *x, double *y) { for (int k = 0; k < n; k++) y[k] = x[k] / k; }
double infinities_that_nests_leave_unused(double *x)
{
    double wide[60], by[60], weighed[60], stretched[60], divided[60];
    for (int k = 0; k < 60; k++) wide[k] = x[k % 12], by[k] = k ? 0.5 : INFINITY;
    weigh(60, by, wide, weighed);
    stretch(60, by[0], wide, stretched);
    divide(60, wide, divided);
    return weighed[1] * divided[2] + (x[0] > 9 ? stretched[3] : 0);
}

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
static double idle(double unread, double *p, int k) { unread = p[0]; p = p; return p[LESSER(k, k)]; }
double what_compilers_warn_of(double *x)
{
    const char *flag = &"NT"[x[0] > 0];
    return idle(x[1], x, 2) * (*flag == 'T' ? x[3] : x[4]);
}
