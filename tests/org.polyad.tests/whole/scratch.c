/* Globals, and statics of which generated code may have its own. */
#include <math.h>
#include <stdlib.h>

static double factorial(int n)
{
    static double table[8];
    static int filled;
    if (!filled) {
        table[0] = 1;
        for (int k = 1; k < 8; k++) table[k] = k * table[k - 1];
        filled = 1;
    }
    return table[n];
}
double table_on_first_call(double *x) { return pow(x[0], 3) / factorial(3) + x[1] * factorial(4) * factorial(2); }

static double memo(int n)
{
    static double known[16];
    if (n < 2) return 1;
    if (known[n] == 0) known[n] = memo(n - 1) + memo(n - 2);
    return known[n];
}
double memoised(double *x) { return x[0] * x[1] * memo(7); }

static double *doubled(const double *v) { static double out[2]; out[0] = 2 * v[0] * v[1], out[1] = v[1]; return out; }
double static_result(double *x) { double a = doubled(x)[0]; return a * doubled(x + 2)[0]; }

static double square_;
#define SQUARE(a) ((square_ = (a)) == 0 ? 0 : square_ * square_)
double macro_temporary(double *x) { double a = SQUARE(x[0] * x[1]); return a * SQUARE(x[2]); }

static double horner(const double *c, double t) { static double sum; static int k; sum = 0; for (k = 0; k < 3; k++) sum = sum * t + c[k]; return sum; }
double static_locals(double *x) { return horner(x, x[4]) * horner(x + 5, horner(x, x[9])); }

struct { double gain, *input; int count; } common;
double *cursor, field[2][3];
static void load(void) { for (int k = 0; k < common.count; k++) field[k / 3][k % 3] = common.gain * *cursor++; }
double through_globals(double *x)
{
    common.gain = x[0], common.input = cursor = x + 1, common.count = 6;
    load();
    common.input[2] *= field[1][1];
    return field[0][2] * *cursor;
}

static double *lazy(void) { static double *w; if (!w) w = malloc(3 * sizeof *w); return w; }
double allocated_once(double *x)
{
    double *w = lazy();
    for (int k = 0; k < 3; k++) w[k] = x[k] * x[k + 1];
    return w[0] * w[2];
}

static const struct { const char *name; double (*f)(double); double weight[2]; } terms[] = {{"sin", sin, {1, 2}}, {"exp", exp, {[1] = 3}}};
double constant_table(double *x) { return terms[0].f(x[0]) * terms[0].weight[1] + terms[1].f(x[1]) * terms[1].weight[1] * terms[1].name[0]; }

double carried_total = 0.25;
double carried_global(double *x) { carried_total = carried_total * x[0] + x[1]; return carried_total * x[2]; }

static void prepare(double *nodes)
{
    for (int k = 0; k < 3; k++) nodes[k] = cos(k);
}
static const double *nodes(void)
{
    static double table[3];
    static int ready;
    if (ready) return table;
    prepare(table);
    ready = 1;
    return table;
}
double early_return(double *x) { return x[0] * x[1] * nodes()[1] + nodes()[2]; }

static double damping(double h)
{
    static double key = -1, value;
    if (h != key) key = h, value = exp(-h);
    return value;
}
double keyed_cache(double *x) { return x[0] * x[1] * damping(floor(64 * x[2]) / 64) + damping(2); }

static void outer(const double *a, const double *b, double *c) { c[0] = a[0] * b[1], c[1] = a[1] * b[0]; }
double translated_from_fortran(double *x)
{
    static double v[2], seconds, *work;
    static int i, room, calls;
    int n = 3 + (x[0] > 1.17);
    if (n > room) work = realloc(work, (room = n) * sizeof *work);
    outer(x, x + 2, v);
    for (i = 0; i < n; i++) work[i] = x[i] * v[i % 2];
    calls++, seconds += 0.5;
    return work[n - 1] * v[0];
}

double flag_set_after_the_branch(double *x)
{
    static double first_table[2], second_table[2];
    static int first = 1, ready;
    if (first) first_table[0] = log(2), first_table[1] = log(3);
    first = 0;
    if (!ready) second_table[0] = log(5), second_table[1] = log(7);
    ready = 1;
    return x[0] * first_table[1] * x[1] + second_table[0] * x[2];
}
