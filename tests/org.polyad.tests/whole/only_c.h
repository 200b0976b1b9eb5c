/* A header that only C takes. */
#ifndef ONLY_C_H
#define ONLY_C_H
#include <stdlib.h>

typedef enum { SOFT, HARD } stiffness;
typedef struct class { stiffness private; _Bool new; double this[12]; struct class *template; } spring;
static inline double *zeros(int n) { return calloc(n, sizeof(double)); }
double norm(int n, const double a[restrict n]);
extern int warpSize;
#endif
