/* Derivatives are right beyond a declared extent, or fail where a layout rests on it. */
#include "bare_b.h"
#include "binned_b.h"
#include "chain_d.h"
#include "chain_dv.h"
#include "evens_b.h"
#include "ghosts_b.h"
#include "ghosts_bv.h"
#include "guarded_b.h"
#include "halo_b.h"
#include "halo_h.h"
#include "pick_j.h"
#include "pick_js.h"
#include "relax_b.h"
#include "settle_b.h"
#include "spaced_b.h"
#include "spread_b.h"
#include "steps_b.h"
#include "sweep_b.h"
#include "upwind_b.h"
#include "wander_b.h"
#include "wander_h.h"
#include "work_b.h"
#include "work_d.h"

const char *complaint = "";
double ghosts(int n, int m, const int *at, const double *u);
double sweep(int n, int m, const double *u);
double work(int n, const int *at, const double *x, double *w);
double halo(int n, const double *x, double *w);
double binned(int n, int bins, const double *x, double *w);
double steps(int n, int count, const int *at, double *u);
double spread(int n, int count, double *u);
double guarded(int n, int m, int count, double *u);
double evens(int n, int count, double *u);
double wander(int n, int count, double *u);
double bare(int m, int count, double *u);
double spaced(int n, int count, double *u);
double upwind(int n, int count, double *u);
double relax(int n, const int *at, const double *b, double *u);

enum { N = 8, DIRECTIONS = 40 };
static double u[N], ub[N], w[N];

static void reset(void) {
  fill(u, N);
  memset(ub, 0, sizeof ub);
}

static void copies_of_threads(void) {
  int at[10 * N];
  const double seed = 1;
  for (int e = 0; e < 10 * N; e++) at[e] = e % N - 2;
  reset();
  RUNS(ghosts_b(N - 4, 10 * N, at, u + 2, ub + 2, 1));
  GRADIENT(ghosts(N - 4, 10 * N, at, u + 2), u, N, ub);
  reset();
  RUNS(ghosts_bv(N - 4, 10 * N, at, u + 2, ub + 2, &seed, 1));
  GRADIENT(ghosts(N - 4, 10 * N, at, u + 2), u, N, ub);
  reset();
  RUNS(sweep_b(2, N - 2, u, ub, 1));
  GRADIENT(sweep(2, N - 2, u), u, N, ub);
}

static void work_arrays(void) {
  const int at[] = {3, -4, 0, -1};
  double direction[N] = {0, 1}, product[N] = {0}, value, slope = 0;
  reset();
  RUNS(work_b(4, at, u, ub, w + 4, 1));
  RUNS(slope = work_d(4, at, u, direction, w + 4, &value));
  NEAR(slope, ub[1]);
  GRADIENT(work(4, at, u, w + 4), u, 4, ub);
  reset();
  RUNS(halo_b(6, u, ub, w + 1, 1));
  GRADIENT(halo(6, u, w + 1), u, 6, ub);
  reset();
  RUNS(halo_h(6, u, direction, ub, product, w + 1, 1));
  NEAR(product[5], 4 * u[1] * u[5]);
  reset();
  RUNS(binned_b(N, 4, u, ub, w, 1));
  GRADIENT(binned(N, 4, u, w), u, N, ub);
  FAILS(binned_b(N, 3, u, ub, w, 1), "w is used outside its extent");
}

static void snapshots(void) {
  const int at[] = {3, -4, 0, -1}, even[] = {4, 0, 6, 2}, next[] = {1, 2, 3, 0}, ghost[] = {1, 2, 4, 0};
  reset();
  RUNS(steps_b(4, 7, at, u + 4, ub + 4, 1));
  GRADIENT(steps(4, 7, at, u + 4), u, N, ub);
  /* The derivative lies in the gaps of the state, which a snapshot must not put back. */
  reset();
  for (int k = 1; k < N; k += 2) u[k] = 0;
  RUNS(steps_b(4, 7, even, u, u + 1, 1));
  for (int k = 0; k < N; k += 2) ub[k] = u[k + 1];
  GRADIENT(steps(4, 7, even, u), u, N, ub);
  reset();
  RUNS(upwind_b(N - 2, 7, u + 1, ub + 1, 1));
  GRADIENT(upwind(N - 2, 7, u + 1), u, N, ub);
  reset();
  RUNS(relax_b(4, next, u, ub, w, 1));
  GRADIENT(relax(4, next, u, w), u, 4, ub);
  reset();
  RUNS(relax_b(4, ghost, u, ub, w, 1));
  GRADIENT(relax(4, ghost, u, w), u, 4, ub);
  reset();
  RUNS(spread_b(4, 7, u, ub, 1));
  GRADIENT(spread(4, 7, u), u, N, ub);
  FAILS(spread_b(1, 7, u, ub, 1), "u is used outside its extent");
  /* What a snapshot puts back under --extent counts as used. */
  reset();
  RUNS(evens_b(N, 7, u, ub, 1));
  GRADIENT(evens(N, 7, u), u, N, ub);
  reset();
  OVERLAPS(evens_b(N - 1, 7, u, u + 1, 1));
  reset();
  memset(u + 4, 0, 4 * sizeof *u);
  RUNS(guarded_b(1000, 3, 7, u, u + 4, 1));
  memcpy(ub, u + 4, 4 * sizeof *u);
  GRADIENT(guarded(1000, 3, 7, u), u, 4, ub);
}

/* The sanitizer sees any access behind u. */
static void snapshots_of_less_than_is_declared(void) {
  const int next[] = {1, 2, 3, 0};
  double final[N], direction[N] = {0, 0, 0, 1}, product[N] = {0}, ahead[N] = {0};
  for (int count = 9; count >= 0; count -= 3) {
    reset();
    RUNS(wander_b(1000, count, u, ub, 1));
    fill(final, N);
    wander(1000, count, final);
    for (int k = 0; k < N; k++) NEAR(u[k], final[k]);
    GRADIENT(wander(1000, count, u), u, N, ub);
  }
  reset();
  u[0] = -1;
  RUNS(wander_b(1000, 0, u, ub, 1));
  NEAR(ub[2], u[1]);
  reset();
  u[3] += 1e-7;
  RUNS(wander_b(1000, 9, u, ahead, 1));
  reset();
  RUNS(wander_h(1000, 9, u, direction, ub, product, 1));
  for (int k = 0; k < N; k++) NEAR(product[k], (ahead[k] - ub[k]) / 1e-7);
  reset();
  RUNS(bare_b(N - 2, 7, u + 1, ub + 1, 1));
  GRADIENT(bare(N - 2, 7, u + 1), u, N, ub);
  reset();
  RUNS(settle_b(1000, next, u, ub, w, 1));
  GRADIENT(relax(4, next, u, w), u, 4, ub);
  /* The derivative lies in the gaps of the state. */
  reset();
  for (int k = 1; k < N; k += 2) u[k] = 0;
  RUNS(spaced_b(1000, 7, u, u + 1, 1));
  for (int k = 0; k < N; k += 2) ub[k] = u[k + 1];
  GRADIENT(spaced(1000, 7, u), u, N, ub);
}

static void many_directions(void) {
  const int ghost[] = {1, 5, 4, 0}, before[] = {1, -1, 3, 0}, next[] = {1, 2, 3, 0};
  static double wide[N * DIRECTIONS];
  double jacobian[16];
  for (int round = 0; round < 2; round++) {
    const int *at = round ? before : ghost;
    reset();
    fill(ub, N);
    for (int k = 0; k < N * DIRECTIONS; k++) wide[k] = ub[k / DIRECTIONS];
    RUNS(chain_dv(4, 5, at, u + 1, wide + DIRECTIONS, DIRECTIONS));
    fill(u, N);
    RUNS(chain_d(4, 5, at, u + 1, ub + 1));
    for (int k = 0; k < N * DIRECTIONS; k++) NEAR(wide[k], ub[k / DIRECTIONS]);
  }
  RUNS(pick_j(4, next, u, w, jacobian));
  NEAR(jacobian[1], u[0]);
  FAILS(pick_j(4, ghost, u, w, jacobian), "x is used outside its extent");
  FAILS(pick_j(4, before, u + 1, w, jacobian), "x is used outside its extent");
  int row_start[5], column[16], colour[4], colours = 0;
  FAILS(pick_js(4, ghost, u, w, 16, row_start, column, jacobian, colour, &colours), "x is used outside");
  colours = 0;
  RUNS(pick_js(4, next, u, w, 16, row_start, column, jacobian, colour, &colours));
  FAILS(pick_js(4, ghost, u, w, 16, row_start, column, jacobian, colour, &colours), "x is used outside");
}

int main(void) {
  copies_of_threads();
  work_arrays();
  snapshots();
  snapshots_of_less_than_is_declared();
  many_directions();
  return 0;
}
