static inline void polyad_forget(polyad_spans *used, int count) {
  for (int i = 0; i < count; i++) {
    free(used[i].spans);
    free(used[i].latest);
  }
}
