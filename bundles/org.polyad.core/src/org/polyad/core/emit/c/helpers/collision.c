/* The complaint of a written array that shares a byte with another, or in two of its rows.
 * The first few arrays count with their whole ranges. */
static inline const char *polyad_collision(const polyad_array *arrays, polyad_spans *used,
    int count, int ranged, int *shared, const char *no_memory) {
  const char *complaint = NULL;
  for (int i = 0; i < count; i++) {
    const uintptr_t start = (uintptr_t)arrays[i].address, size = arrays[i].size;
    if (i < ranged && start && arrays[i].begin < arrays[i].end) {
      polyad_add(&used[i], (polyad_span){start + arrays[i].begin * size, start + arrays[i].end * size, 0});
    }
    if (used[i].failed) complaint = no_memory;
    polyad_sort(&used[i]);
    used[i].next = used[i].furthest.high = 0;
  }
  while (!complaint) {
    int i = -1; /* the array whose next span begins lowest */
    for (int j = 0; j < count; j++) {
      if (used[j].next == used[j].length) continue;
      if (i < 0 || used[j].spans[used[j].next].low < used[i].spans[used[i].next].low) i = j;
    }
    if (i < 0) break;
    const polyad_span span = used[i].spans[used[i].next++];
    for (int j = 0; j < count && !complaint; j++) {
      if (used[j].furthest.high <= span.low || (j == i && used[j].furthest.row == span.row)) continue;
      if (!arrays[i].sum || arrays[i].sum != arrays[j].sum) {
        complaint = arrays[i].complaint ? arrays[i].complaint : arrays[j].complaint;
      } else if (shared) {
        *shared = 1;
      }
    }
    if (span.high > used[i].furthest.high) used[i].furthest = span;
  }
  for (int i = 0; i < ranged; i++) used[i].length = 0;
  return complaint;
}
