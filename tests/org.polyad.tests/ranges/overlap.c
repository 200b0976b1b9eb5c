/* Functions whose arguments overlap_main.c lays over each other. */
#include <math.h>

void gather(int n, const int at[n], const double x[n], double y[n]) {
  for (int i = 0; i < n; i++) y[i] = x[at[i]] * x[at[i]];
}

void scatter(int n, const int *at, const double *x, double *y) {
  for (int i = 0; i < n; i++) {
    int k = at[i];
    y[k] += x[k] * x[k];
  }
}

void strided(int n, int step, const double *x, double *y) {
  for (int i = 0; i < n; i++) y[i * step] = x[i * step] * x[i * step];
}

void block(int n, int lda, const double *a, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) c[i * lda + j] += a[j * lda + i] * a[i * lda + j];
}

/* A frame may be longer than the step from one to the next. */
void frames(int n, int step, int width, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < width; j++) y[i] += x[i * step + j] * x[i * step + j];
}

/* The subscripts are known only while it runs. */
void hop(int n, const double *table, double *x) {
  for (int i = 0; i < n; i++) {
    x[2 * i] += 1;
    x[2 * i] *= table[2 * (int)x[2 * i]];
  }
}

void masked(int n, const double *mask, const double *x, double *y) {
  for (int i = 0; i < n; i++)
    if (mask[i] > 0) {
      /* The mask steers the reverse sweep through this loop's tape. */
      double product = x[i + 1];
      for (int k = 1; k < 2; k *= 2) product *= x[i];
      y[i] = product;
    }
}

/* Interval arithmetic cannot tell that these remainders are not negative. */
void wrapped(int n, int count, const double x[n], double y[n]) {
  for (int i = 0; i < count; i++) y[i] = x[(int)y[i] % n] * x[i * i % n];
}

void rows(int m, int n, double **in, double **out) {
  for (int r = 0; r < m; r++)
    for (int i = 0; i < n; i++) out[r][i] = in[r][i] * in[m][i];
}

void triangle(int n, double **a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      if (a[i][j] < 0) return;
      a[i][j] *= a[j][j];
    }
}

void cube(int n, double ***u) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) u[i][j][0] *= u[i][j][1];
}

double field[4], *scale, weight;

void with_globals(int n, double *u) {
  for (int i = 0; i < n; i++) u[i] *= field[i] * scale[i] * weight;
}

struct mesh { int n; const int *at; const double *x; double *y; };

void members(const struct mesh *s) {
  for (int i = 0; i < s->n; i++) s->y[i] = s->x[s->at[i]] * s->x[s->at[i]];
}

struct queue { int length; const double *x; };

double drain(const struct queue *from, int *left) {
  double sum = 0;
  for (int i = 0; i < from->length; i++) sum += from->x[i];
  *left = 0;
  return sum * sum;
}

struct point { double x, y; };

void points(int n, const struct point *p, struct point *q) {
  for (int i = 0; i < n; i++) q[i].x = p[i].x * p[i].y;
}

/* With --gradient-only, nothing needs the writes to copy. */
double unneeded(int n, const double *x, double *copy) {
  double sum = 0;
  for (int i = 0; i < n; i++) {
    if (x[i] > 0) copy[i] = 2;
    sum += x[i] * x[i];
  }
  return sum;
}

double dot(int n, const double *x, const double *y) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += x[i] * sin(y[n - 1 - i]);
  return sum;
}

double edges(int n, const int *at, const double *x, const double *y) {
  double sum = 0;
  for (int i = 0; i < n; i++) sum += x[at[i]] * sin(y[at[n - 1 - i]]);
  return sum;
}

double trace(int n, double **a, double **b) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) sum += a[i][j] * sin(b[j][i]);
  return sum;
}

double product(double a, double b) { return a * a * b; }

void with_field(double u[4]) {
  for (int i = 0; i < 4; i++) u[i] *= field[i];
}
