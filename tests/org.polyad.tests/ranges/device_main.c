/* The same rules hold for CUDA, through both entry points. */
#include <sys/mman.h>
#include <unistd.h>

#include "amplified_b_cuda.h"
#include "clipped_b_cuda.h"
#include "countdown_b_cuda.h"
#include "counted_b_cuda.h"
#include "dot_b_cuda.h"
#include "edges_b_cuda.h"
#include "gather_b_cuda.h"
#include "ghosts_b_cuda.h"
#include "lookup_b_cuda.h"
#include "lookup_in_b_cuda.h"
#include "optional_b_cuda.h"
#include "permuted_b_cuda.h"
#include "binned_sum_b_cuda.h"
#include "sparse_ends_b_cuda.h"
#include "strided_b_cuda.h"
#include "sweep_b_cuda.h"
#include "unneeded_b_cuda.h"
#include "with_field_b_cuda.h"

const char *complaint = "";
extern double field[4];
extern int order[3];
double dot(int n, const double *x, const double *y);
double edges(int n, const int *at, const double *x, const double *y);
double ghosts(int n, int m, const int *at, const double *u);
double sweep(int n, int m, const double *u);
double binned_sum(int n, const double *table, const double *x);
double countdown(int n, const double *table, const double *x);

enum { N = 8 };
static double u[N], ub[N], v[N], vb[N];
static const int at[] = {-2, 5, 0, 5}, ghost[] = {0, 1, 3};

/* Copies of those on the device, and room for a result. */
static double *du, *dub, *dv, *dvb, *dresult;

#define REFUSED(call) EXPECT((call) == cudaErrorInvalidValue)
#define QUEUED(call) EXPECT((call) == cudaSuccess)

static void *on_device(const void *data, size_t bytes) {
  void *copy;
  QUEUED(cudaMallocAsync(&copy, bytes, 0));
  QUEUED(cudaMemcpyAsync(copy, data, bytes, cudaMemcpyHostToDevice, 0));
  return copy;
}

static void fetch_ub(void) {
  QUEUED(cudaMemcpyAsync(ub, dub, sizeof ub, cudaMemcpyDeviceToHost, 0));
  QUEUED(cudaStreamSynchronize(0));
}

static void reset(void) {
  fill(u, N);
  fill(v, N);
  memset(ub, 0, sizeof ub);
  memset(vb, 0, sizeof vb);
  du = on_device(u, sizeof u), dub = on_device(ub, sizeof ub);
  dv = on_device(v, sizeof v), dvb = on_device(vb, sizeof vb);
  dresult = on_device(u, sizeof *u);
}

static void ghost_cells(void) {
  reset();
  RUNS(ghosts_b(4, 4, at, u + 2, ub + 2, 1));
  GRADIENT(ghosts(4, 4, at, u + 2), u, N, ub);
  QUEUED(ghosts_b_device(4, 4, on_device(at, sizeof at), du + 2, dub + 2, 1, dresult, 0));
  fetch_ub();
  GRADIENT(ghosts(4, 4, at, u + 2), u, N, ub);
  reset();
  RUNS(sweep_b(2, N - 2, u, ub, 1));
  GRADIENT(sweep(2, N - 2, u), u, N, ub);
}

static void overlap(void) {
  const int *dghost = on_device(ghost, sizeof ghost), three = 3, *dthree = on_device(&three, sizeof three);
  reset();
  OVERLAPS(gather_b(3, ghost, u, ub, u + 3, vb));
  REFUSED(gather_b_device(3, dghost, du, dub, du + 3, dvb, 0));
  QUEUED(gather_b_device(3, dghost, du, dub, du + 4, dvb, 0));
  QUEUED(gather_b_device(0, NULL, du, du, du, du, 0));
  REFUSED(counted_b_device(dthree, du, dub, du + 2, dvb, 0));
  QUEUED(counted_b_device(dthree, du, dub, du + 3, dvb, 0));
  /* Its reads go from x[-1] to x[2]. */
  order[0] = order[1] = 1, order[2] = 2;
  REFUSED(permuted_b_device(0, du + 5, dub + 1, du - 1, dvb, 0));
  REFUSED(permuted_b_device(0, du, dub + 1, du + 2, dvb, 0));
  QUEUED(permuted_b_device(0, du + 1, dub + 1, dv, dvb, 0));
  OVERLAPS(with_field_b(field, ub));
  OVERLAPS(unneeded_b(4, u, ub, u + 2, 1));
  REFUSED(unneeded_b_device(4, du, dub, du + 2, 1, 0));
  struct gain gain = {2};
  OVERLAPS(amplified_b(1, &gain, &gain.factor, vb));
}

static void shared_derivatives(void) {
  const int inside[] = {1, 5, 0, 5};
  reset();
  RUNS(dot_b(N - 1, u, ub, u + 1, ub + 1, 1));
  GRADIENT(dot(N - 1, u, u + 1), u, N, ub);
  QUEUED(dot_b_device(N, du, dub, du, dub, 1, dresult, 0));
  fetch_ub();
  GRADIENT(dot(N, u, u), u, N, ub);
  reset();
  QUEUED(edges_b_device(4, on_device(inside, sizeof inside), du, dub, du + 1, dub + 1, 1, dresult, 0));
  fetch_ub();
  GRADIENT(edges(4, inside, u, u + 1), u, N, ub);
}

static void small_extents(void) {
  const double within[] = {1.5, 0.5, 1.25}, beyond[] = {3.5, 0.5, 4.5};
  reset();
  RUNS(lookup_b(4, u, ub, 2.5, 1));
  NEAR(ub[2], 2 * u[2]);
  FAILS(lookup_b(4, u, ub, 4.5, 1), "table is used outside its extent");
  reset();
  RUNS(binned_sum_b(3, u, ub, within, 1));
  GRADIENT(binned_sum(3, u, within), u, N, ub);
  FAILS(binned_sum_b(3, u, ub, beyond, 1), "table is used outside its extent");
  REFUSED(binned_sum_b_device(3, du, dub, on_device(beyond, sizeof beyond), 1, dresult, 0));
  reset();
  RUNS(countdown_b(3, u, ub, within, 1));
  GRADIENT(countdown(3, u, within), u, N, ub);
  FAILS(countdown_b(3, u, ub, beyond, 1), "table is used outside its extent");
}

/* An array that ends at a page which has only some rights. */
static double *before_page(int rights) {
  const long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(mprotect(pages + page, page, rights) == 0);
  return (double *)(pages + page) - N;
}

static void large_declarations(void) {
  double *x = before_page(PROT_NONE), *xb = before_page(PROT_NONE);
  double *y = before_page(PROT_NONE), *yb = before_page(PROT_NONE);
  fill(x, N);
  yb[1] = 1;
  RUNS(clipped_b(N, x, xb, y, yb));
  NEAR(xb[1], 2 * x[1]);
  double *table = before_page(PROT_READ), *tableb = before_page(PROT_READ);
  RUNS(lookup_in_b(2 * N, table, tableb, 2.5, 1));
  NEAR(tableb[2], 1);
}

static void null_pointers(void) {
  for (int given = 0; given < 4; given++) {
    const double slope = (given & 1 ? 2 : 1) * (given & 2 ? 1.2 : 1);
    reset();
    RUNS(optional_b(N, given & 1 ? vb : NULL, given & 2 ? v : NULL, u, ub, 1));
    NEAR(ub[1], slope);
    QUEUED(optional_b_device(N, given & 1 ? dvb : NULL, given & 2 ? dv : NULL, du, dub, 1, dresult, 0));
    fetch_ub();
    NEAR(ub[1], slope);
  }
}

/* Two elements with nothing between them that may be written, as if it were another thread's. */
static double *far_apart(int step) {
  const long page = sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, step * sizeof(double) + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  EXPECT(mprotect(pages + page, page, PROT_READ) == 0);
  double *array = (double *)pages;
  array[0] = array[step] = 3;
  return array;
}

static void gaps(void) {
  const int step = 200000;
  double *x = far_apart(step), *xb = far_apart(step), *y = far_apart(step), *yb = far_apart(step);
  RUNS(sparse_ends_b(y, yb));
  EXPECT(y[0] == 9 && y[step] == 9 && yb[0] == 18 && yb[step] == 18);
  RUNS(strided_b(2, step, x, xb, y, yb));
  EXPECT(xb[0] == 111 && xb[step] == 111 && yb[step] == 0);
}

int main(void) {
  gaps();
  null_pointers();
  ghost_cells();
  overlap();
  shared_derivatives();
  small_extents();
  large_declarations();
  return 0;
}
