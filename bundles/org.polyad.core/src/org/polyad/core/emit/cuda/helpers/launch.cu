struct polyad_grid {
  dim3 blocks, threads;
};

inline ptrdiff_t polyad_size(dim3 box) { return (ptrdiff_t)box.x * box.y * box.z; }

template <class... Parameters, class... Arguments>
void polyad_launch(polyad_job &job, void (*kernel)(Parameters...), polyad_grid grid,
                   const Arguments &...arguments) {
  if (polyad_size(grid.blocks) == 0) return;
  cudaLaunchConfig_t config = {};
  config.gridDim = grid.blocks;
  config.blockDim = grid.threads;
  config.stream = job.stream;
  polyad_check(cudaLaunchKernelEx(&config, kernel, (Parameters)arguments...));
}
