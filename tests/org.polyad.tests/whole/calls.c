/* Recursion, pointers to functions, jumps, and aggregates as values. */
#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double odd(int n, double *x, double t);
static double even(int n, double *x, double t) { return n ? sin(odd(n - 1, x, t * x[n])) + t : t; }
static double odd(int n, double *x, double t)
{
    double kept[2] = {t, x[n]};
    x[n] *= t;
    if (n == 0) return t * t;
    t = even(n - 1, x, cos(t));
    return t * kept[0] + kept[1];
}
double mutual(double *x) { return even(6, x, x[7]); }

static double simpson(double (*f)(double, void *), void *data, double a, double b, int depth)
{
    double m = (a + b) / 2;
    if (!depth) return (b - a) * (f(a, data) + 4 * f(m, data) + f(b, data)) / 6;
    return simpson(f, data, a, m, depth - 1) + simpson(f, data, m, b, depth - 1);
}
struct bell { double centre, width; int calls; };
static double gauss(double t, void *data) { struct bell *b = data; b->calls++; return exp(-pow((t - b->centre) / b->width, 2)); }
static double line(double t, void *data) { return t * ((double *)data)[0] + ((double *)data)[1]; }
static double nested(double t, void *data) { return t * simpson(line, data, 0, t, 1); }
double quadrature(double *x)
{
    struct bell b = {x[0], x[1], 0};
    double first = simpson(gauss, &b, -x[2], x[3], 2);
    first *= simpson(nested, x + 4, 0, x[6], 1);
    return first + b.calls;
}

typedef struct shape shape;
typedef struct { double (*area)(const shape *); void (*grow)(shape *, double); } methods;
struct shape { const methods *is; double density; };
typedef struct { shape base; double r; } disc;
typedef struct { shape base; int sides; double w, h; } box;
static double disc_area(const shape *s) { return 3 * ((const disc *)s)->r * ((const disc *)s)->r; }
static double box_area(const shape *s) { const box *b = (const box *)s; return b->w * b->h; }
static void disc_grow(disc *d, double by) { d->r *= by; }
static void box_grow(shape *s, double by) { ((box *)s)->w += by * s->density; }
static const methods discs = {disc_area, (void (*)(shape *, double))disc_grow}, boxes = {box_area, box_grow};
double virtuals(double *x)
{
    disc d = {{&discs, x[0]}, x[1]};
    box b = {{&boxes, x[2]}, 4, x[3], x[4]};
    shape *all[] = {&d.base, (shape *)&b, NULL};
    double mass = 0;
    for (shape **s = all; *s; s++) {
        (*s)->is->grow(*s, x[5]);
        mass += (*s)->density * (*s)->is->area(*s);
    }
    return mass;
}

typedef double unary(double);
static double cube(double t) { return t * t * t; }
static unary *pick(int k) { static unary *const table[] = {sin, cube, sqrt, fabs}; return table[k % 4]; }
double chosen_function(double *x)
{
    double (*binary)(double, double) = x[0] > 1 ? pow : atan2;
    for (int k = 0; k < 6; k++) x[k] = (*pick(k))(x[k + 1]) * binary(x[k], x[8]);
    return x[0];
}

static double old_power();
static void old_scale(v, n, by) double v[]; int n; float by; { while (n--) *v++ *= by; }
static old_count(n) int n; { return n + 1; }
static double old_apply(f, t) double (*f)(), t; { return (*f)(t, 3); }
double old_style_float(double *x)
{
    old_scale(x, old_count(2), x[4]);
    return old_power(x[0], 2) + old_apply(old_power, x[1]);
}
static double old_power(t, n) double t; int n; { return n ? t * old_power(t, n - 1) : 1; }

static int machine(const char *code, double *x, double *out)
{
    double stack[8], *top = stack, *spare = malloc(sizeof *spare);
    int status = 1;
    *spare = 1;
again:
    switch (*code++) {
    case 'x': *top++ = *x++; goto again;
    case 's': top[-1] = sin(top[-1]); /* fall through */
    case 'k': *spare *= top[-1]; goto again;
    case '*': top--; top[-1] *= *top; goto again;
    case 0: break;
    default: goto done;
    }
    *out = *--top + *spare;
    status = 0;
done:
    free(spare);
    return status;
}
double jumps(double *x)
{
    double r = 0, s = 0;
    if (machine("xxs*xk*", x, &r) || !machine("x?", x, &s)) return -1;
    for (int i = 0; i < 4; i++)
        for (int j = 0;; j++) {
            if (j > i) break;
            if (j == 1) continue;
            if (i + j == 5) goto out;
            r = r * x[i] + x[j];
        }
out:
    return r + s;
}

typedef struct { double x, y, z; } vec;
typedef union { vec v; double e[3]; } either;
typedef struct { vec rows[2]; int tag; const double *scale; } frame;
static vec cross(vec a, vec b) { return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
static frame turned(frame f) { vec t = f.rows[0]; f.rows[0] = cross(t, f.rows[1]); f.rows[1] = t; f.tag++; t.x *= *f.scale; f.rows[1].y += t.x; return f; }
double values(double *x)
{
    frame f = {{{x[0], x[1], x[2]}, {.z = x[3], .x = 1}}, 0, x + 4}, g;
    either u;
    for (int k = 0; k < 2; k++) g = f = turned(f);
    f.rows[0] = cross(f.rows[0], x[0] > 0 ? f.rows[1] : g.rows[0]);
    u.v = f.rows[0];
    ((vec *)x)[2] = cross(u.v, *(vec *)(x + 9));
    return u.e[1] * turned(g).rows[1].y * g.tag + (&u.v.x)[2];
}

static void fft(double complex *a, int n)
{
    if (n < 2) return;
    double complex e[n / 2], o[n / 2];
    for (int k = 0; k < n / 2; k++) e[k] = a[2 * k], o[k] = a[2 * k + 1];
    fft(e, n / 2), fft(o, n / 2);
    for (int k = 0; k < n / 2; k++) {
        double complex t = cexp(-6.283 * I * k / n) * o[k];
        a[k] = e[k] + t, a[k + n / 2] = e[k] - t;
    }
}
static double complex mobius(double complex z, double complex c) { z *= z; z /= c + conj(z); return z; }
double complex_numbers(double *x)
{
    static const double complex shift[] = {1 + 2 * I, 3, I};
    double complex *a = (double complex *)x, z = x[8] + x[9] * I;
    fft(a, 4);
    for (int k = 0; k < 3; k++) z = csqrt(mobius(z, shift[k])) + cpow(a[k], z / 9) - clog(z);
    return cabs(z) + carg(ctanh(z)) + cimag(csin(a[1]));
}

static void product(int n, int m, double a[n][m], double b[m][n], double (*c)[n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i][j] = 0;
            for (int k = 0; k < m; k++) c[i][j] += a[i][k] * b[k][j];
        }
}
static void swap(double *a, double *b) { double t = *a; *a = *b; *b = t; }
static void axpy(int n, double a, const double *u, double *v) { for (int i = 0; i < n; i++) v[i] += a * u[i]; }
static double twice(double a, double b) { a *= b; swap(&a, &b); return a - b * b; }
double aliases(double *x)
{
    int n = 2;
    double c[n][n], t = x[0];
    product(n, 3, (double (*)[3])x, (double (*)[2])(x + 3), c);
    swap(x, x), swap(&t, &c[1][0]);
    axpy(5, x[2], x, x + 1), axpy(3, t, x, x);
    t = twice(t, t);
    t += t * t;
    x[3] -= x[3] * x[4];
    x[(int)(x[11] > 0)] = x[1] * t;
    return c[0][1] * c[1][0];
}

static float squash(float t, long double *sum) { *sum += t * (long double)t; return tanhf(t); }
double mixed_floats(double *x)
{
    long double sum = 0;
    float v[3] = {0}, w = x[5];
    int e;
    double whole, part = modf(3 * x[6], &whole) * frexp(x[7], &e);
    for (int k = 0; k < 3; k++) v[k] += squash(x[k] * w, &sum), w = squash(w, &sum);
    return v[0] * v[2] + sum + part * whole + e + fmax(x[8], v[1]);
}

static double guarded(double t) { return t > 0 ? sqrt(t) : 0; }
static double root(double t) { return sqrt(t); }
double discarded(double *x)
{
    double w[2], t = root(x[0] - x[0]);
    w[0] = log(x[1] - x[1]), w[1] = 1 / (x[2] - x[2]);
    w[0] = x[3], t = x[0] > 9 ? t : x[4];
    return w[0] * t + guarded(-x[5]);
}

/* A library may call through a table that this program never fills. */
struct joint { void (*solve)(struct joint *, double *); };
double unused_table(double *x)
{
    typedef struct { int at; double weight; } term;
    static const term terms[] = {{1, 0.5}, {2, 0.25}};
    struct joint *joints[1] = {0};
    for (int k = 0; joints[k]; k++) joints[k]->solve(joints[k], x);
    return x[terms[0].at] * x[terms[1].at] * terms[1].weight;
}
