/* A zeroed array, or NULL if memory has run out. */
static inline void *polyad_zeros(ptrdiff_t count, size_t size) {
  const size_t length = count > 0 ? (size_t)count : 1;
  return length < PTRDIFF_MAX / size ? calloc(length, size) : NULL;
}
