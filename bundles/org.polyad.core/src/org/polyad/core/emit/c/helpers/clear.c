static inline void polyad_clear(void *array, ptrdiff_t count, size_t size) {
  if (count > 0 && (size_t)count < PTRDIFF_MAX / size) memset(array, 0, count * size);
}
