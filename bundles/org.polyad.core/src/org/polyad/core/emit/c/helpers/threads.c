static inline int polyad_threads(double work) {
  return work >= POLYAD_MIN_PARALLEL_WORK ? POLYAD_MAX_THREADS : 1;
}
