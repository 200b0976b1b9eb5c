/* Gives every thread of a block the sum of their values, added up as a tree. */
template <class T> __device__ T polyad_block_sum(T value) {
  __shared__ T tree[POLYAD_BLOCK_SIZE];
  tree[POLYAD_LANE] = value;
  __syncthreads();
  for (int half = POLYAD_LANES / 2; half > 0; half /= 2) {
    if (POLYAD_LANE < half) tree[POLYAD_LANE] += tree[POLYAD_LANE + half];
    __syncthreads();
  }
  value = tree[0];
  __syncthreads();
  return value;
}
