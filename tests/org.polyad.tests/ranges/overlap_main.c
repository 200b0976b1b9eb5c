/* Overlap fails with a message. Arrays that only lie among each other, or are only read, do not. */
#include "block_b.h"
#include "cube_b.h"
#include "dot_b.h"
#include "dot_bv.h"
#include "dot_h.h"
#include "drain_b.h"
#include "edges_b.h"
#include "frames_b.h"
#include "gather_b.h"
#include "gather_d.h"
#include "gather_j.h"
#include "gather_p.h"
#include "hop_b.h"
#include "masked_b.h"
#include "members_b.h"
#include "points_b.h"
#include "product_b.h"
#include "rows_b.h"
#include "rows_dv.h"
#include "scatter_b.h"
#include "strided_b.h"
#include "trace_b.h"
#include "triangle_b.h"
#include "unneeded_b.h"
#include "with_globals_b.h"
#include "wrapped_b.h"

const char *complaint = "";
extern double field[4], *scale, weight;
double dot(int n, const double *x, const double *y);
double edges(int n, const int *at, const double *x, const double *y);
double trace(int n, double **a, double **b);

enum { N = 64 };
static double u[N], ub[N], v[N], vb[N];

static void reset(void) {
  fill(u, N);
  fill(v, N);
  for (int k = 0; k < N; k++) ub[k] = vb[k] = 0;
}

static void indirect(void) {
  const int next[] = {1, 2, 0}, ghost[] = {0, 1, 3}, before[] = {0, -1, 2}, even[] = {4, 0, 2};
  double jacobian[9];
  reset();
  OVERLAPS(gather_b(3, next, u, ub, u + 2, vb));
  OVERLAPS(gather_b(3, next, u, ub, v, ub + 2));
  OVERLAPS(gather_d(3, next, u, ub, u + 2, vb));
  OVERLAPS(gather_p(3, next, u, u + 2));
  OVERLAPS(gather_j(3, next, u, u + 2, jacobian));
  OVERLAPS(gather_b(3, ghost, u, ub, u + 3, vb));
  OVERLAPS(gather_b(3, before, u + 3, ub + 3, u, vb));
  OVERLAPS(scatter_b(3, even, u, ub, u + 2, vb));
  reset();
  ub[3] = 1;
  RUNS(gather_b(3, next, u, ub, u + 3, ub + 3));
  NEAR(ub[1], 2 * v[1]);
  reset();
  ub[5] = 1;
  RUNS(scatter_b(3, even, u, ub, u + 1, ub + 1));
  NEAR(ub[4], 2 * v[4]);
}

static void interleaved(void) {
  reset();
  OVERLAPS(strided_b(4, 2, u, ub, u + 2, vb));
  OVERLAPS(block_b(3, 8, u, ub, u + 2, vb));
  OVERLAPS(frames_b(3, 2, 4, u, ub, u + 7, vb));
  RUNS(frames_b(3, 2, 4, u, ub, u + 8, vb));
  reset();
  ub[3] = 1;
  RUNS(strided_b(4, 2, u, ub, u + 1, ub + 1));
  NEAR(ub[2], 2 * v[2]);
  reset();
  ub[3] = 1;
  RUNS(block_b(3, 8, u, ub, u + 3, ub + 3));
  NEAR(ub[0], 2 * v[0]);
}

static void steered_by_values(void) {
  const double mask[] = {1, 1, 0};
  reset();
  OVERLAPS(hop_b(3, u, ub, u + 2, vb));
  vb[0] = 1;
  OVERLAPS(masked_b(3, mask, u, ub, u + 2, vb));
  /* No spoilt value has steered a reverse sweep through a tape. */
  NEAR(vb[0], 1);
  reset();
  ub[1] = 1;
  RUNS(hop_b(3, u, ub, u + 1, ub + 1));
  NEAR(ub[4], v[1] + 1);
  reset();
  ub[3] = 1;
  RUNS(masked_b(3, mask, u, ub, u + 3, ub + 3));
  NEAR(ub[0], v[1]);
  reset();
  ub[0] = 1;
  RUNS(wrapped_b(3, 3, u + 3, ub + 3, u, ub));
  NEAR(ub[3], 2 * v[3]);
}

static void tables(void) {
  double *in[] = {u, u + 4, u + 8}, *inb[] = {ub, ub + 4, ub + 8};
  double *out[] = {u + 2, u + 6}, *outb[] = {ub + 2, ub + 6};
  double *twice[] = {v, v}, *apart[] = {vb, vb + 8}, *wide[] = {ub, ub + 4, ub + 8};
  reset();
  ub[6] = 1;
  RUNS(rows_b(2, 2, in, inb, out, outb));
  NEAR(ub[4], v[8]);
  OVERLAPS(rows_b(2, 3, in, inb, out, apart));
  OVERLAPS(rows_b(2, 2, in, inb, twice, apart));
  OVERLAPS(rows_dv(2, 2, in, wide, out, outb, 2));
  RUNS(rows_dv(2, 2, in, wide, out, apart, 2));

  double *packed[] = {u, u + 1, u + 3}, *packedb[] = {ub, ub + 1, ub + 3}, *tight[] = {u, u + 1, u + 2};
  reset();
  ub[0] = 1;
  RUNS(triangle_b(3, packed, packedb));
  NEAR(ub[0], 2 * v[0]);
  OVERLAPS(triangle_b(3, tight, packedb));

  double *one[] = {u, u + 2}, *two[] = {u + 4, u + 6}, *oneb[] = {ub, ub + 2}, *twob[] = {ub + 4, ub + 6};
  double **planes[] = {one, two}, **same[] = {one, one}, **planesb[] = {oneb, twob};
  RUNS(cube_b(2, planes, planesb));
  OVERLAPS(cube_b(2, same, planesb));
}

static void globals_and_structs(void) {
  const int next[] = {1, 2, 0};
  reset();
  scale = v;
  RUNS(with_globals_b(2, u, ub));
  RUNS(with_globals_b(2, field + 2, ub));
  OVERLAPS(with_globals_b(2, field + 1, ub));
  OVERLAPS(with_globals_b(2, v + 1, ub));
  OVERLAPS(with_globals_b(1, &weight, ub));
  struct mesh s = {3, next, u, u + 3}, sb = {0, NULL, ub, vb};
  RUNS(members_b(&s, &sb));
  s.y = u + 2;
  OVERLAPS(members_b(&s, &sb));
  struct queue queue = {3, u}, queueb = {0, ub};
  int left;
  RUNS(drain_b(&queue, &queueb, &left, 1));
  OVERLAPS(drain_b(&queue, &queueb, &queue.length, 1));
  struct point p[4] = {{0, 0}}, pb[4] = {{0, 0}};
  RUNS(points_b(2, p, pb, p + 2, pb + 2));
  OVERLAPS(points_b(2, p, pb, p + 1, pb + 2));
  reset();
  OVERLAPS(unneeded_b(3, u, ub, u + 1, 1));
  RUNS(unneeded_b(3, u, ub, u + 3, 1));
}

static void shared_derivatives(void) {
  int at[N];
  for (int k = 0; k < N; k++) at[k] = k * k % (N - 1);
  reset();
  RUNS(dot_b(N, u, ub, u, ub, 1));
  GRADIENT(dot(N, u, u), u, N, ub);
  reset();
  RUNS(dot_b(N - 1, u, ub, u + 1, ub + 1, 1));
  GRADIENT(dot(N - 1, u, u + 1), u, N, ub);
  reset();
  RUNS(edges_b(N, at, u, ub, u + 1, ub + 1, 1));
  GRADIENT(edges(N, at, u, u + 1), u, N, ub);
  OVERLAPS(dot_b(N, u, ub, ub, vb, 1));

  const double seed = 1;
  reset();
  RUNS(dot_bv(N, u, ub, u, ub, &seed, 1));
  GRADIENT(dot(N, u, u), u, N, ub);
  reset();
  RUNS(dot_h(1, u, v, ub, vb, u, v, ub, vb, 1));
  NEAR(vb[0], v[0] * (2 * cos(u[0]) - u[0] * sin(u[0])));
  OVERLAPS(dot_h(1, u, v, ub, vb, u, v, vb, ub, 1));

  double *a[] = {u, u + 4, u + 8, u}, *ab[] = {ub, ub + 4, ub + 8, ub};
  reset();
  RUNS(trace_b(4, a, ab, a, ab, 1));
  GRADIENT(trace(4, a, a), u, 12, ub);

  double both = 0;
  RUNS(product_b(2, &both, 2, &both, 1));
  NEAR(both, 12);
}

int main(void) {
  indirect();
  interleaved();
  steered_by_values();
  tables();
  globals_and_structs();
  shared_derivatives();
  return 0;
}
