/* The ways in which a set-up hands over the arguments of a kernel.
 * passes: --function misfit --setup stores => slopes: 11 elements
 * passes: --function misfit --setup fills --size n=9 => n=9 | slopes: 19 elements
 * passes: --function misfit --setup sized --size count=4 --wrt x => count=4 | slopes: 4 elements
 * passes: --function misfit --setup from_tables --wrt x,y => slopes: 6 elements
 * passes: --function energy --setup make_grid --size side=3 => slopes: 10 elements
 * passes: --function energy --setup init_grid --wrt g.rows => slopes: 16 elements
 * passes: --function energy --setup borrow --wrt g => slopes: 5 elements
 * passes: --function spread --setup place --size n=4 --wrt atoms.at --of return => slopes: 12 elements
 * fails: --function misfit --setup stores --size n=3 => --size names n, which the set-up gives
 * fails: --function misfit --setup mistyped => takes x as float **, and misfit takes it as double *; declare it as double **
 * fails: --function misfit --setup stranger => takes path, which is no number and no parameter of misfit
 * fails: --function misfit --setup mapped => cannot tell how many elements x leads to
 */
#define _DEFAULT_SOURCE
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Random data would never be sorted. */
double misfit(int n, const double *x, const double *y, double scale)
{
    double sum = 0;
    for (int i = 1; i < n; i++) sum += scale * y[i] * log(x[i] - x[i - 1]);
    return sum;
}

void fills(int n, double *x, double *y)
{
    for (int i = 0; i < n; i++) x[i] = i * i + 1, y[i] = cos(i);
}

/* Both arrays lie in one block. */
void stores(int *n, double **x, double **y, double *scale)
{
    *n = 5, *scale = 0.7;
    *x = realloc(malloc(1), 10 * sizeof **x), *y = *x + 5;
    fills(5, *x, *y);
}

void sized(long count, int *n, double **x, double **y)
{
    *n = count, *x = malloc(count * sizeof **x), *y = aligned_alloc(64, 640);
    fills(count, *x, *y);
}

void from_tables(int *n, const double **x, const double **y)
{
    static const double knots[] = {1, 2, 4};
    static double weights[] = {0.5, 0.25, 2};
    *n = 3, *x = knots, *y = weights;
}

void mistyped(float **x) { *x = 0; }
void stranger(const char *path) { (void)path; }
void mapped(int *n, double **x) { *n = 0, *x = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

typedef struct { int side; double spacing, **rows; } grid;

double energy(const grid *g)
{
    double sum = 0;
    for (int i = 0; i < g->side; i++)
        for (int j = 0; j < g->side; j++) sum += g->spacing * sin(g->rows[i][j] * g->rows[j][i]);
    return sum;
}

static void lay_out(grid *g, int side, double *data)
{
    *g = (grid){side, 0.5, malloc(side * sizeof *g->rows)};
    for (int i = 0; i < side; i++) g->rows[i] = data + i * side;
    for (int k = 0; k < side * side; k++) data[k] = 0.1 * k + 0.2;
}

void init_grid(grid *mesh) { lay_out(mesh, 4, malloc(16 * sizeof(double))); }
void borrow(grid *g) { static double room[4]; lay_out(g, 2, room); }

grid *make_grid(int side)
{
    grid *g = malloc(sizeof *g);
    lay_out(g, side, malloc(side * side * sizeof(double)));
    return g;
}

struct atom { int kind; double at[3], mass; };

double spread(int n, const struct atom *atoms)
{
    double sum = 0;
    for (int i = 0; i < n; i++) sum += atoms[i].mass * atoms[i].at[atoms[i].kind] * atoms[i].at[0];
    return sum;
}

void place(int n, struct atom *atoms)
{
    for (int i = 0; i < n; i++) atoms[i] = (struct atom){i % 3, {i + 1, 2, 3}, 0.5};
}
