static inline void polyad_add_copies$N(void *sum, polyad_copies copies) {
  if (copies.count == 0) return;
  #pragma omp parallel if ((double)copies.count * copies.length >= POLYAD_MIN_PARALLEL_WORK)
  for (int k = 0; k < copies.count; k++) {
    const $T *copy = (const $T *)(copies.data + k * copies.stride);
    #pragma omp for schedule(static) nowait
    for (ptrdiff_t i = 0; i < copies.length; i++) {
      if (copy[i] != 0) (($T *)sum)[i] += copy[i];
    }
  }
}
