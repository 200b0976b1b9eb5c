#ifndef CHOSEN_H
#define CHOSEN_H
#include <complex.h>
typedef struct item { double mass, at[2], *load; struct item *next; } item;
typedef struct { double low, high; } range;
typedef struct { double *now, *next; } buffers;
typedef struct model model;
extern double gravity, *field, history[2];
extern range limits;
model *model_new(double stiffness, int kind);
void model_free(model *m);
double model_force(const model *m, double t);
#endif
