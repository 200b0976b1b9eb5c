#ifndef CUBIC
#define CUBIC 0
#endif
double f(int n, const double *x) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += CUBIC ? x[i] * x[i] * x[i] : x[i] * x[i];
  return sum;
}
