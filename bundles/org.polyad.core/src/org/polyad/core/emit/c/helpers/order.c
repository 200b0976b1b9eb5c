/* Where each element of the sorted array would come from. Each is sorted with its position behind it. */
static long *polyad_order(const void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  const size_t stride = (size + sizeof(long) + 15) / 16 * 16;
  char *pairs = (char *)calloc(count + 1, stride);
  long *order = pairs ? (long *)calloc(count + 1, sizeof *order) : NULL;
  for (size_t k = 0; order && k < count; k++) {
    const long position = (long)k;
    memcpy(pairs + k * stride, (const char *)items + k * size, size);
    memcpy(pairs + k * stride + size, &position, sizeof position);
  }
  if (order) qsort(pairs, count, stride, compare);
  for (size_t k = 0; order && k < count; k++) memcpy(order + k, pairs + k * stride + size, sizeof *order);
  free(pairs);
  return order;
}
