/* Unions in arrays and in structs, with members that lack names, lists of initial values and copies.
 * sizes: n=4 | n=1
 */
#include <string.h>

struct pair { double re, im; };

typedef union {
    struct { double xx, xy, yx, yy; };
    struct { struct pair top; double rest[2]; } halves;
    double m[2][2], v[4], first;
} matrix;

union number { struct pair c; struct { double length, angle; } polar; };
struct body { int id; matrix inertia; };

static const matrix shear = {{1, 0.5, 0, 1}};

static matrix product(const matrix *a, matrix b)
{
    matrix c;
    memset(&c, 0, sizeof c);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            c.m[i][j] = a->m[i][0] * b.m[0][j] + a->m[i][1] * b.m[1][j];
    return c;
}

static double square(struct pair z) { return z.re * z.re + 2 * z.im * z.im; }

double union_overlays(int n, const double x[n])
{
    struct body all[4];
    double sum = 0;
    for (int i = 0; i < n; i++) {
        matrix own = {{x[i], 2, x[0] * x[i]}};
        own.halves.rest[1] = x[n - 1 - i];
        all[i].inertia = product(&shear, own);
    }
    for (struct body *b = all; b < all + n; b++) {
        union number z;
        z.c = b->inertia.halves.top;
        z.polar.angle *= b->inertia.yx + all[0].inertia.halves.rest[b->inertia.yy > 1];
        sum += square(z.c) * b->inertia.first + shear.xy * sizeof(matrix) / sizeof z;
    }
    return sum;
}
