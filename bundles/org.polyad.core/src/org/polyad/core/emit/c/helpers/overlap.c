/* The complaint of the first written array that overlaps another, or NULL. */
static inline const char *polyad_overlap(const polyad_array *arrays, int count) {
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < count && arrays[i].complaint; j++) {
      if (j == i || !polyad_meet(&arrays[i], &arrays[j])) continue;
      if (!arrays[i].sum || arrays[i].sum != arrays[j].sum) return arrays[i].complaint;
    }
  }
  return NULL;
}
