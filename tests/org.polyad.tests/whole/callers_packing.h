#include "callers.h"

static layer *pack_layer(double *x)
{
    layer *l = malloc(3 * sizeof *l);
    for (int k = 0; k < 3; k++) l[k] = (layer){3, x[4 * k], x + 4 * k + 1, k < 2 ? l + k + 1 : NULL};
    return l;
}

static void unpack_layer(layer *l, double *x)
{
    for (int k = 0; k < 3; k++) x[4 * k] = l[k].bias;
    free(l);
}

static solver *pack_solver(double *x)
{
    solver *s = malloc(sizeof *s);
    *s = (solver){x, x + 4, NULL, NULL, x[8], 4, burgers};
    return s;
}

static void unpack_solver(solver *s, double *x) { x[8] = s->dt, free(s->work), free(s); }

static mesh *pack_mesh(double *x)
{
    mesh *m = malloc(sizeof *m);
    *m = (mesh){malloc(2 * sizeof(double *)), x + 6, {{{x[8], x[9]}}, {{x[10], x[11]}}}};
    m->rows[0] = x + 3, m->rows[1] = x;
    return m;
}

static void unpack_mesh(mesh *m, double *x) { memcpy(x + 8, m->springs, sizeof m->springs), free(m->rows), free(m); }
