/* Functions that leave the extents that they declare, as C lets them. */
#include <math.h>

double ghosts(int n, int m, const int at[m], const double u[n]) {
  double sum = 0;
  for (int e = 0; e < m; e++) sum += sin(u[at[e]]);
  return sum;
}

/* The sweep of u stays inside its extent, and its last term need not. */
double sweep(int n, int m, const double u[n]) {
  double sum = 0;
  for (int i = 0; i < m; i++) {
    for (int j = 0; j < n; j++) sum += sin(u[j] + i);
    sum += u[n + i] * u[n + i];
  }
  return sum;
}

double work(int n, const int at[n], const double x[1], double w[1]) {
  double sum = 0;
  for (int i = 0; i < n; i++) w[at[i]] = x[i] * x[i];
  for (int i = 1; i < n; i++) sum += w[at[i]] * w[at[i - 1]];
  return sum;
}

double halo(int n, const double x[n], double w[n]) {
  double sum = 0;
  for (int i = 0; i < n; i++) w[i] = x[i] * x[i];
  w[-1] = w[n - 1];
  w[n] = w[0];
  for (int i = 0; i < n; i++) sum += w[i - 1] * w[i + 1];
  return sum;
}

/* The subscripts of w depend on values, so its stated extent must serve. */
double binned(int n, int bins, const double x[n], double w[bins]) {
  for (int b = 0; b < bins; b++) w[b] = 0;
  for (int i = 0; i < n; i++) w[(int)(2.01 * x[i])] += x[i];
  return w[1] * w[2];
}

double steps(int n, int count, const int at[n], double u[1]) {
  for (int t = 0; t < count; t++)
    for (int i = 1; i < n; i++) u[at[i]] += 0.3 * sin(u[at[i - 1]] * u[at[i]]);
  return u[at[n - 1]];
}

double upwind(int n, int count, double u[n]) {
  for (int t = 0; t < count; t++) {
    u[-1] = u[n - 1];
    u[n] = u[0];
    for (int i = 0; i < n; i++) u[i] += 0.2 * sin(u[i] > 1.03 ? u[i - 1] : u[i + 1]);
  }
  return u[n / 2];
}

/* Its writes cannot be measured, so they must keep to the extent. Its reads need not. */
double spread(int n, int count, double u[n]) {
  for (int t = 0; t < count; t++)
    for (int i = 0; i < n; i++) u[1 + (u[i] > 1.07)] += 0.01 * sin(u[n + i] * u[i]);
  return u[1] * u[2];
}

/* A test of reals guards its writes, which keep to the first m + 1 elements. */
double guarded(int n, int m, int count, double u[n]) {
  for (int t = 0; t < count; t++)
    for (int i = 0; i < m; i++)
      if (u[0] > 0.3) u[i + 1] += 0.1 * sin(u[i] + t);
  return u[0] * u[m];
}

double evens(int n, int count, double u[n]) {
  for (int t = 0; t < count; t++)
    for (int i = 0; i < n / 2; i++) u[2 * (int)u[2 * i]] += 0.01 * sin(u[2 * i] * u[0]);
  return u[0] * u[2];
}

double spaced(int n, int count, double u[n]) { return evens(8, count, u); }

/* Elements join the snapshots late: in later steps, and after the loop. */
double wander(int n, int count, double u[n]) {
  double front = 1;
  if (u[0] > 0)
    for (int t = 0; t < count; t++, front += 0.71 * u[0])
      for (int i = 0; i < 2; i++) u[(int)front] += 0.1 * sin(u[i + 1] * u[3] * u[7]);
  u[6 + (u[0] > -9)] *= u[1];
  return u[1] * u[2] + u[3] * u[7];
}

/* No extent is stated, and a test of reals guards the writes. */
double bare(int m, int count, double *u) {
  for (int t = 0; t < count; t++)
    for (int i = -1; i < m; i++)
      if (u[0] + t > 2) u[i + 1] += 0.1 * sin(u[i] + t);
  return u[0] * u[m];
}

/* Nothing tells in advance that this solver takes a step. */
double settle(int n, const int at[n], const double b[n], double u[n]) {
  double change = fabs(b[0] + 0.3 * sin(u[at[0]]) - u[0]) + b[1];
#pragma polyad fixpoint
  while (change > 1e-14) {
    change = 0;
    for (int i = 0; i < 4; i++) {
      double next = b[i] + 0.3 * sin(u[at[i]]);
      change += fabs(next - u[i]);
      u[i] = next;
    }
  }
  return u[0];
}

double relax(int n, const int at[n], const double b[n], double u[n]) {
  double change = 1;
#pragma polyad fixpoint
  while (change > 1e-14) {
    change = 0;
    for (int i = 0; i < n; i++) {
      double next = b[i] + 0.3 * sin(u[at[i]]);
      change += fabs(next - u[i]);
      u[i] = next;
    }
  }
  return u[0];
}

void chain(int n, int count, const int at[n], double u[n]) {
  for (int t = 0; t < count; t++)
    for (int i = 0; i < n; i++) u[at[i]] = sin(u[at[i]] + u[i]);
}

void pick(int n, const int at[n], const double x[n], double y[n]) {
  for (int i = 0; i < n; i++) y[i] = x[at[i]] * x[i];
}

double lookup(int n, const double table[n], double x) { return table[(int)(x + 0.1)] * table[(int)(x + 0.1)]; }

double unknown(int n, const double x[n], double w[1]) {
  for (int i = 0; i < n; i++) w[(int)x[i]] = x[i];
  return w[0] * w[0];
}
