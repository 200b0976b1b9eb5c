/* gcc can lose sight of the test, and then warns of a negative count. */
#if defined(__GNUC__) && __GNUC__ >= 7 && !defined(__clang__) && !defined(__CUDACC__)
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
static inline void polyad_clear(void *array, ptrdiff_t count, size_t size) {
  if (count > 0 && (size_t)count < PTRDIFF_MAX / size) memset(array, 0, count * size);
}
