/* The first thread adds to the sum itself, and each other to its copy. Writing the zeros
 * again maps each fresh page once, where reading it first would map it twice. */
static inline void *polyad_own_sum(void *sum, polyad_copies copies) {
  if (POLYAD_THREAD == 0) return sum;
  return memset(copies.data + (POLYAD_THREAD - 1) * copies.stride, 0, copies.stride);
}
