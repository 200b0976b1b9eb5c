/* The same rules hold for CUDA, through both entry points. */
#include "dot_b_cuda.h"
#include "gather_b_cuda.h"
#include "ghosts_b_cuda.h"
#include "lookup_b_cuda.h"
#include "with_field_b_cuda.h"

const char *complaint = "";
extern double field[4];
double dot(int n, const double *x, const double *y);
double ghosts(int n, int m, const int *at, const double *u);

enum { N = 8 };
static double u[N], ub[N], vb[N];

static void reset(void) {
  fill(u, N);
  memset(ub, 0, sizeof ub);
}

int main(void) {
  const int at[] = {-2, 5, 0, 5}, ghost[] = {0, 1, 3};
  reset();
  RUNS(ghosts_b(4, 4, at, u + 2, ub + 2, 1));
  GRADIENT(ghosts(4, 4, at, u + 2), u, N, ub);
  OVERLAPS(gather_b(3, ghost, u, ub, u + 3, vb));
  OVERLAPS(with_field_b(field, ub));
  reset();
  RUNS(lookup_b(4, u, ub, 2.5, 1));
  NEAR(ub[2], 2 * u[2]);
  FAILS(lookup_b(4, u, ub, 4.5, 1), "table is used outside its extent");
  reset();
  RUNS(dot_b(N - 1, u, ub, u + 1, ub + 1, 1));
  GRADIENT(dot(N - 1, u, u + 1), u, N, ub);

  double *on_device;
  reset();
  cudaMallocAsync((void **)&on_device, 2 * sizeof u + sizeof *u, 0);
  cudaMemcpyAsync(on_device, u, sizeof u, cudaMemcpyHostToDevice, 0);
  cudaMemcpyAsync(on_device + N, ub, sizeof u, cudaMemcpyHostToDevice, 0);
  EXPECT(dot_b_device(N, on_device, on_device + N, on_device, on_device + N, 1, on_device + 2 * N, 0) == cudaSuccess);
  cudaMemcpyAsync(ub, on_device + N, sizeof u, cudaMemcpyDeviceToHost, 0);
  cudaFreeAsync(on_device, 0);
  cudaStreamSynchronize(0);
  GRADIENT(dot(N, u, u), u, N, ub);
  return 0;
}
