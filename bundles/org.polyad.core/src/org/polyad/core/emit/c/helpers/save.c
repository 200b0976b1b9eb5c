static inline void polyad_save$N(polyad_run *run, $T value) {
  memcpy(polyad_put(run, sizeof value), &value, sizeof value);
}
