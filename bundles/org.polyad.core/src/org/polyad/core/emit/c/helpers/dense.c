/* The same, for an array of which all parts get written. */
static inline void *polyad_dense(ptrdiff_t count, size_t size) {
  void *array = polyad_zeros(count, size);
  if (count > 0) polyad_huge_pages(array, count * size);
  return array;
}
