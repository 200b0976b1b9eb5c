/* A thread for each point of a box. Few points get small blocks, to reach more processors. */
inline polyad_grid polyad_threads(ptrdiff_t x, ptrdiff_t y = 1, ptrdiff_t z = 1) {
  const unsigned size = polyad_fit((double)x * y * z < 65536 ? 64 : 1024, POLYAD_BLOCK_SIZE);
  dim3 block(polyad_fit(x, size / polyad_fit(y, 4)));
  block.y = polyad_fit(y, size / block.x);
  block.z = polyad_fit(z < 64 ? z : 64, size / block.x / block.y);
  return {dim3(polyad_cover(x, block.x), polyad_cover(y, block.y), polyad_cover(z, block.z)), block};
}
