/* An adjoint holds its sum rounded. The exact one is in pages of its own, far from any address, and
   counts for as long as nothing else has changed the adjoint. */
static inline void *polyad_exact(polyad_run *run, const void *adjoint) {
  const uintptr_t key = (uintptr_t)1 << 63 | 2 * (uintptr_t)adjoint;
  return polyad_page_of(run, key)->slopes + key % POLYAD_PAGE;
}

static inline void polyad_sum_float(polyad_run *run, float *adjoint, float term) {
  double *exact = (double *)polyad_exact(run, adjoint);
  *adjoint = (float)(*exact = ((float)*exact == *adjoint ? *exact : *adjoint) + term);
}

static inline void polyad_sum_double(polyad_run *run, double *adjoint, double term) {
  long double *exact = (long double *)polyad_exact(run, adjoint);
  *adjoint = (double)(*exact = ((double)*exact == *adjoint ? *exact : *adjoint) + term);
}
