/* The most threads in a block, and the most blocks along one axis of a grid. */
#ifndef POLYAD_BLOCK_SIZE
#define POLYAD_BLOCK_SIZE 256
#endif
#ifndef POLYAD_MAX_BLOCKS
#define POLYAD_MAX_BLOCKS 65535
#endif
static_assert((POLYAD_BLOCK_SIZE & (POLYAD_BLOCK_SIZE - 1)) == 0, "not a power of two");

#define POLYAD_BLOCK(axis) ((ptrdiff_t)blockIdx.axis)
#define POLYAD_BLOCKS(axis) ((ptrdiff_t)gridDim.axis)
#define POLYAD_THREAD(axis) (POLYAD_BLOCK(axis) * blockDim.axis + threadIdx.axis)
#define POLYAD_THREADS(axis) (POLYAD_BLOCKS(axis) * blockDim.axis)
/* A block's number in the grid, and a thread's in its block. */
#define POLYAD_TEAM ((POLYAD_BLOCK(z) * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x)
#define POLYAD_LANE ((int)((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x))
#define POLYAD_LANES ((int)(blockDim.x * blockDim.y * blockDim.z))

/* The least power of two that reaches count, but no more than most. */
inline unsigned polyad_fit(ptrdiff_t count, unsigned most) {
  unsigned size = 1;
  while (size < count && size < most) size *= 2;
  return size;
}

inline unsigned polyad_cover(ptrdiff_t count, ptrdiff_t size) {
  if (count <= 0) return 0;
  return (count - 1) / size < POLYAD_MAX_BLOCKS ? (count - 1) / size + 1 : POLYAD_MAX_BLOCKS;
}
