/* The most bytes that the blocks and threads of one launch keep for themselves. */
#ifndef POLYAD_MAX_SCRATCH
#define POLYAD_MAX_SCRATCH 268435456
#endif

inline void polyad_halve(dim3 &box) {
  unsigned &longest = box.x > box.y && box.x > box.z ? box.x : box.y > box.z ? box.y : box.z;
  longest = (longest + 1) / 2;
}

/* Cuts a grid down to what fills a GPU, and until the bytes of its blocks and threads fit. */
inline polyad_grid polyad_shrink(polyad_grid grid, double per_block, double per_thread) {
  const ptrdiff_t lanes = polyad_size(grid.threads);
  while (polyad_size(grid.blocks) > 1
         && (polyad_size(grid.blocks) * lanes > 524288
             || polyad_size(grid.blocks) * (per_block + lanes * per_thread) > POLYAD_MAX_SCRATCH)) {
    polyad_halve(grid.blocks);
  }
  while (polyad_size(grid.threads) > 1 && polyad_size(grid.threads) * per_thread > POLYAD_MAX_SCRATCH) {
    polyad_halve(grid.threads);
  }
  return grid;
}
