static inline void polyad_unshare(polyad_array *arrays, int count) {
  for (int i = 0; i < count; i++) arrays[i].sum = 0;
}
