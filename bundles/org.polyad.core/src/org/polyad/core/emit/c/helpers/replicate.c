/* Zeroed copies of an array for several threads, far enough apart to share no cache line. */
typedef struct {
  char *data; /* NULL if memory has run out */
  int count;
  ptrdiff_t length, stride;
} polyad_copies;

static inline polyad_copies polyad_replicate(int count, ptrdiff_t length, size_t size) {
  const ptrdiff_t gap = 128, lines = polyad_count(length, size) / gap + 2;
  void *data = polyad_zeros(polyad_count(count, lines), gap);
  const polyad_copies copies = {data, count, length, polyad_count(lines, gap)};
  return copies;
}
