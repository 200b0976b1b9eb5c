/* Data that the caller has built. */
#ifndef CALLERS_H
#define CALLERS_H
typedef struct layer { int width; double bias, *weights; struct layer *next; } layer;
typedef struct { double *now, *next, *work, *cursor, dt; int n; double (*flux)(double); } solver;
typedef struct { double **rows; void *extra; struct { double k[2]; } springs[2]; } mesh;
double burgers(double u);
#endif
