#include "gain.h"
double cube(double x);
double loss(int n, const double *x, double w) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += GAIN * w * cube(x[i]);
  return sum;
}
