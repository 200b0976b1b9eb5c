/* Nests whose arrays must be copied to a GPU with care. */
#include <math.h>
#include <stdlib.h>

enum { SIDE = 8, CELLS = SIDE * SIDE };
static void spread(const double *x, double *u, int n) { for (int i = 0; i < n; i++) u[i] = x[i % 12] * sin(i + x[i % 7]); }
static double total(const double *u, int n) { double s = 0; for (int i = 0; i < n; i++) s += u[i] * cos(i); return s; }

/* Its ranges start and end within a row, and have gaps. */
static void relax(int n, double to[n][n], double from[n][n], double rate)
{
    for (int i = 1; i < n - 1; i++) {
        for (int j = 1; j < n - 1; j++) to[i][j] += rate * sin(from[i - 1][j] * from[i][j + 1]);
    }
}
double swapped_in_time(double *x)
{
    double *u = malloc(CELLS * sizeof *u), *v = calloc(CELLS, sizeof *v);
    spread(x, u, CELLS);
    spread(x, v, CELLS - SIDE);
    for (int t = 0; t < 5; t++) {
        double *old = u;
        relax(SIDE, (double (*)[SIDE])v, (double (*)[SIDE])u, 0.3 * x[2]);
        u = v, v = old;
    }
    const double sum = total(u, CELLS);
    free(u), free(v);
    return sum;
}

double steps_in_one_nest(double *x)
{
    double u[CELLS], v[CELLS] = {0};
    spread(x, u, CELLS);
    for (int t = 0; t < 6; t++) {
        for (int i = 1; i < CELLS - 1; i++) v[i] = sin(u[i - 1]) * u[i + 1];
        for (int i = 1; i < CELLS - 1; i++) u[i] += 0.1 * x[4] * v[i];
    }
    return total(u, CELLS);
}

static void product(int n, double *to, const double *a, const double *b) { for (int i = -n; i < n; i += 2) to[i] = a[i] * b[-1 - i]; }
double backwards_and_aliased(double *x)
{
    double u[CELLS], v[CELLS] = {0};
    spread(x, u, CELLS);
    product(CELLS / 2, v + CELLS / 2, u + CELLS / 2, u + CELLS / 2);
    product(CELLS / 2, v + CELLS / 2, v + CELLS / 2, u + CELLS / 2);
    product(0, NULL, NULL, NULL);
    return total(v, CELLS);
}

struct rows { int count, *start, *column; double *value; };
static void multiply(const struct rows *a, const double *u, double *v)
{
    for (int i = 0; i < a->count; i++) {
        double sum = 1;
        for (int k = a->start[i]; k < a->start[i + 1]; k++) sum = 0.5 * sum * a->value[k] + u[a->column[k]];
        v[i] = sum;
    }
}
double compressed_rows(double *x)
{
    int start[CELLS / 2 + 1], column[CELLS];
    double value[CELLS], v[CELLS / 2];
    for (int k = 0; k < CELLS; k++) column[k] = 3 + k * k % 9, start[k / 2 + 1] = k + 1 - k % 3 / 2;
    start[0] = 0;
    spread(x, value, CELLS);
    multiply(&(struct rows){CELLS / 2, start, column, value}, x, v);
    return total(v, CELLS / 2);
}

double table_of_rows(double *x)
{
    double *rows[3], sum = 0;
    for (int i = 0; i < 3; i++) rows[i] = malloc(CELLS * sizeof **rows), spread(x, rows[i], CELLS);
    for (int i = 1; i < 3; i++) {
        for (int j = 0; j < CELLS; j++) rows[i][j] *= cos(rows[i - 1][j]);
    }
    for (int i = 0; i < 3; i++) sum += total(rows[i], CELLS), free(rows[i]);
    return sum;
}

double in_float(double *x)
{
    float u[CELLS], sum = 0;
    for (int i = 0; i < CELLS; i++) u[i] = (float)x[i % 12] * 0.25f;
    for (int i = 1; i < CELLS; i++) sum += u[i] * u[i - 1];
    return sum;
}

double left_on_the_host(double *x)
{
    long double wide[CELLS];
    double u[CELLS];
    for (int i = 0; i < CELLS; i++) wide[i] = sinl(x[i % 12] * (long double)i);
    for (int i = 0; i < CELLS; i++) u[i] = (double)(wide[i] * wide[i]);
    for (int i = 1; i < CELLS; i++) u[i] += 0.5 * sin(u[i - 1]);
    return total(u, CELLS);
}
