/* Asks Linux for huge pages, which are several times as fast to touch for the first time. */
#if defined(__linux__) && defined(__GNUC__)
int polyad_madvise(void *start, size_t bytes, int advice) __asm__("madvise");
static inline void polyad_huge_pages(void *block, size_t bytes) {
  const size_t lead = (uintptr_t)block % 4096;
  if (block && bytes >= 4 << 20) polyad_madvise((void *)((uintptr_t)block - lead), lead + bytes, 14);
}
#else
#define polyad_huge_pages(block, bytes) ((void)0)
#endif
