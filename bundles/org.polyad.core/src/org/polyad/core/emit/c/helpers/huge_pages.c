/* Asks Linux for huge pages, which are several times as fast to touch for the first time. */
#if defined(__linux__) && defined(__GNUC__)
int polyad_madvise(void *start, size_t bytes, int advice) __asm__("madvise");
#endif
static inline void polyad_huge_pages(void *block, size_t bytes) {
#if defined(__linux__) && defined(__GNUC__)
  const size_t page = (size_t)1 << 21, lead = -(uintptr_t)block % page;
  if (block && bytes >= 2 * page) polyad_madvise((char *)block + lead, (bytes - lead) / page * page, 14);
#else
  (void)block, (void)bytes;
#endif
}
