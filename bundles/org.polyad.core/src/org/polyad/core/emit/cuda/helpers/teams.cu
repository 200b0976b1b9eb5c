/* Too few to fill a GPU with a thread for each. */
#define POLYAD_FEW_ITERATIONS (64 * POLYAD_BLOCK_SIZE)

/* A block for each point of a box, whose threads share loops of up to width iterations. */
inline polyad_grid polyad_teams(ptrdiff_t width, ptrdiff_t x, ptrdiff_t y = 1, ptrdiff_t z = 1) {
  const ptrdiff_t lanes = (double)x * y * z < 4096 ? width : width / 8;
  return {dim3(polyad_cover(x, 1), polyad_cover(y, 1), polyad_cover(z, 1)),
          dim3(polyad_fit(lanes > 32 ? lanes : 32, POLYAD_BLOCK_SIZE))};
}
