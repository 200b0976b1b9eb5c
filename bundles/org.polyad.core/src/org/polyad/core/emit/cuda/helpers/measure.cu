struct polyad_range {
  long first, last;
};

inline __host__ __device__ polyad_range polyad_hull(polyad_range a, polyad_range b) {
  return {a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
}

/* Stores, as a block's part of one measure, the range that holds those of its threads. */
inline __device__ void polyad_report(polyad_range *ranges, int measure, long first, long last) {
  __shared__ polyad_range tree[POLYAD_BLOCK_SIZE];
  tree[POLYAD_LANE] = {first, last};
  __syncthreads();
  for (int half = POLYAD_LANES / 2; half > 0; half /= 2) {
    if (POLYAD_LANE < half) tree[POLYAD_LANE] = polyad_hull(tree[POLYAD_LANE], tree[POLYAD_LANE + half]);
    __syncthreads();
  }
  if (POLYAD_LANE == 0) ranges[measure * POLYAD_BLOCKS(x) + POLYAD_BLOCK(x)] = tree[0];
}

/* Runs a kernel that reports some ranges, waits for it, and joins what its blocks have seen. */
template <int COUNT> struct polyad_measure {
  polyad_range of[COUNT];

  template <class Kernel, class... Arguments>
  polyad_measure(polyad_job &job, Kernel kernel, const Arguments &...arguments) {
    const polyad_grid grid = polyad_threads(262144);
    const ptrdiff_t blocks = grid.blocks.x;
    polyad_buffer<polyad_range> there(job, COUNT * blocks);
    polyad_host_zeros<polyad_range> here(COUNT * blocks);
    polyad_launch(job, kernel, grid, there, arguments...);
    polyad_copy(job, here, there, there.bytes, cudaMemcpyDeviceToHost);
    polyad_check(cudaStreamSynchronize(job.stream));
    for (int at = 0; at < COUNT; at++) {
      of[at] = here.data[at * blocks];
      for (ptrdiff_t k = 1; k < blocks; k++) of[at] = polyad_hull(of[at], here.data[at * blocks + k]);
      if (of[at].last < of[at].first) of[at] = {0, -1};
    }
  }
};
