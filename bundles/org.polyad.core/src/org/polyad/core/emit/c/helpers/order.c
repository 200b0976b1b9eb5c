/* Where each element of the sorted array would come from. Each is sorted with its position behind it.
   Gives 0 without memory. */
static int polyad_order(long *order, const void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
  const size_t stride = (size + sizeof(long) + 15) / 16 * 16;
  char *pairs = order ? (char *)calloc(count + 1, stride) : NULL;
  if (!pairs) return 0;
  for (size_t k = 0; k < count; k++) {
    const long position = (long)k;
    memcpy(pairs + k * stride, (const char *)items + k * size, size);
    memcpy(pairs + k * stride + size, &position, sizeof position);
  }
  qsort(pairs, count, stride, compare);
  for (size_t k = 0; k < count; k++) memcpy(order + k, pairs + k * stride + size, sizeof *order);
  free(pairs);
  return 1;
}
