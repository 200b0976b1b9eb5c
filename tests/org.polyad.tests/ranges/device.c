/* Functions whose ranges the two entry points of CUDA find in different ways. */
#include <math.h>

/* The subscripts are known only while it runs. */
double binned_sum(int n, const double *table, const double *x) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += sin(table[(int)x[i]]) * x[i];
  return sum;
}

/* It counts its size down. */
double countdown(int n, const double *table, const double *x) {
  double sum = 0;
  while (n-- > 0) sum += sin(table[(int)x[n]]);
  return sum;
}

/* Its size is in the device's memory. */
void counted(const int *n, const double *x, double *y) {
  for (int i = 0; i < *n; i++) y[i] = x[i] * x[i];
}

int order[3];
static const int offset[2] = {0, -2};

void permuted(int shift, const double *x, double *y) {
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 2; j++) y[2 * i + j] = x[order[i] + offset[j] + shift] * x[order[i]];
}

/* Callers declare more than they pass. */
void clipped(int n, const double x[1000], double y[1000]) {
  for (int i = 0; i < n; i++)
    if (x[i] > 0.9) y[i] = x[i] * x[i];
}

double lookup_in(int n, const double table[n], double x) { return sin(table[(int)x]); }

struct gain { double factor; };

void amplified(int n, const struct gain *g, double *y) {
  for (int i = 0; i < n; i++) y[i] *= g->factor;
}

/* It only asks whether it is given a flag. */
double optional(int n, const double *flag, const double w[n], const double x[n]) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += (w ? w[i] : 1) * x[i];
  return flag ? 2 * sum : sum;
}

void sparse_ends(double *y) {
  for (int i = 0; i < 2; i++) y[200000 * i] *= y[200000 * i];
}
