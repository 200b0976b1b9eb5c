template <class T>
__global__ void polyad_second_pass(T *sum, const T *copies, ptrdiff_t count, ptrdiff_t length) {
  for (ptrdiff_t i = POLYAD_BLOCK(x); i < length; i += POLYAD_BLOCKS(x)) {
    T part = 0;
    for (ptrdiff_t k = POLYAD_LANE; k < count; k += POLYAD_LANES) part += copies[k * length + i];
    part = polyad_block_sum(part);
    if (POLYAD_LANE == 0) sum[i] += part;
  }
}

/* Adds to a scalar or an array what a launch has gathered in copies of it. */
template <class T>
void polyad_add_copies(polyad_job &job, T *sum, const T *copies, ptrdiff_t count, ptrdiff_t length) {
  const polyad_grid grid = polyad_teams(count, count > 0 ? length : 0);
  polyad_launch(job, polyad_second_pass<T>, grid, sum, copies, count, length);
}
