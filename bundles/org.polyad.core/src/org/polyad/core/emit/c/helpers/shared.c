/* Whether one derivative serves two inputs. Loops that add to both must then run in order. */
static inline int polyad_shared(const polyad_array *arrays, int count) {
  for (int i = 0; i < count; i++) {
    for (int j = 0; j < i && arrays[i].sum; j++) {
      if (arrays[i].sum == arrays[j].sum && polyad_meet(&arrays[i], &arrays[j])) return 1;
    }
  }
  return 0;
}
